"""Finds and loads locales. Their data is in the package polywer_locales."""
