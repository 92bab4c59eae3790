"""A posable figure in three dimensions, and its rendering as pixel art."""
