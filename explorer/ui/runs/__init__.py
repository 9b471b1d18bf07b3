"""The runs page's own dialog."""
