"""Synthesised sound effects, voices and music."""
