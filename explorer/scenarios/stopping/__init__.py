"""The stopping page."""
