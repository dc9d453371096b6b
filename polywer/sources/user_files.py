"""Reads the small files that options name."""

import os

from polywer.sources.source import Source


def read_text(path: str | os.PathLike[str]) -> str:
    """Returns the text of the file at `path`, decoded as a transcript would be.

    Raises `InputError` if it cannot be read, or is too large to hold in memory.
    """
    return Source(os.fspath(path)).text()
