"""From files to pairs of texts. The formats themselves are plugins."""
