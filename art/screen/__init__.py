"""What is shown over every fight: hit effects, lifebars and fonts."""
