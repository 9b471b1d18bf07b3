"""The workshop page's own dialogs."""
