"""The built-in locales."""
