"""Opens and decodes one file. This is what a reader is given."""
