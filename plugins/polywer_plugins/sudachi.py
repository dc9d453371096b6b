"""Sudachi's analysis of Japanese, which a tokenizer and a step both use."""

import threading
from functools import cache
from typing import Any

from polywer.plugin import Library

LIBRARIES: list[str | Library] = [Library("sudachipy"), "sudachidict-small"]

_per_thread = threading.local()


@cache
def dictionary() -> Any:
    import sudachipy

    # Named, so that a larger dictionary that happens to be installed changes no score.
    return sudachipy.Dictionary(dict="small")


def morphemes(text: str) -> Any:
    """The words of a text of up to 49,149 bytes. A tokenizer cannot be shared between threads."""
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = dictionary().tokenizer()
    return _per_thread.tokenizer.tokenize(text)
