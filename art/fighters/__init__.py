"""The fighters: their bodies, poses and animations."""
