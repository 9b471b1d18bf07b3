"""Ways to host the app."""
