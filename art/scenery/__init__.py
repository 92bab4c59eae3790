"""The stages' pictures."""
