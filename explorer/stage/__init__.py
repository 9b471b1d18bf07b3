"""Edits in, views out. Nothing here knows which host carries the messages."""
