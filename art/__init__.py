"""Draws and synthesises the bundled content."""
