"""Score speech recognition in any language."""
