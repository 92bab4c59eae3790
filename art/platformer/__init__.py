"""The pictures and sounds of the platformer game."""
