"""Reads the small files that options name."""

import os


def read_text(path: str | os.PathLike[str]) -> str:
    """Returns the text of the file at `path`, decoded as a transcript would be.

    Raises `InputError` if it cannot be read, or is too large to hold in memory.
    """
    # Every standard profile has a step that imports this function, and few runs call it.
    from polywer.sources.source import Source

    return Source(os.fspath(path)).text()
