"""Reads the small files that options name."""

import os


def read_text(path: str | os.PathLike[str]) -> str:
    """A file's text, decoded as a transcript would be."""
    from polywer.inputs.source import Source

    return Source(os.fspath(path)).text()
