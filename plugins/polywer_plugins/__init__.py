"""The built-in normalizers, tokenizers, metrics and readers."""
