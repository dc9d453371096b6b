"""Reads the small files that options name."""

import os

from polywer.sources.source import Source


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, decoded as a transcript would be."""
    return Source(os.fspath(path)).text()
