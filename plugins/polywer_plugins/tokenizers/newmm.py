"""Thai words, by the dictionary and the maximal matching (newmm) of PyThaiNLP."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial

from polywer.plugin import Settings, Tokenizer

Segment = Callable[[str], list[str]]

# newmm takes quadratic time, so it is given a window at a time. The words in a window's margin may
# depend on what follows, and are cut again with the next window.
_WINDOW = 2000
_MARGIN = 200
_LOADING = threading.Lock()


@contextmanager
def _read_only() -> Iterator[None]:
    """Keeps PyThaiNLP from making its data folder, which it does when it is imported."""
    # It refuses to have the switch set under both its name and its older name.
    names = ("PYTHAINLP_READ_ONLY", "PYTHAINLP_READ_MODE")
    before = {name: os.environ.pop(name) for name in names if name in os.environ}
    os.environ[names[0]] = "1"
    try:
        yield
    finally:
        del os.environ[names[0]]
        os.environ.update(before)


@cache
def _segmenter() -> Segment:
    with _read_only():
        from pythainlp.corpus import thai_words
        from pythainlp.tokenize.newmm import segment
        from pythainlp.util import Trie

    # The library's own trie is shared, and other code in the process may add words to it.
    return partial(segment, custom_dict=Trie(thai_words()))


def _thai_words(run: str) -> Iterator[str]:
    with _LOADING:
        segment = _segmenter()
    start = 0
    while len(run) - start > _WINDOW:
        enough = start + _WINDOW - _MARGIN
        for word in segment(run[start : start + _WINDOW]):
            yield word
            start += len(word)
            if start >= enough:
                break
    yield from segment(run[start:])


def _build(_: Settings) -> Segment:
    import regex

    # newmm would cut a word of another script at its first accent or apostrophe.
    runs = regex.compile(r"(\p{Thai}+)|([^\s\p{Thai}]+)").findall

    def split(text: str) -> list[str]:
        return [
            word for thai, other in runs(text) for word in (_thai_words(thai) if thai else [other])
        ]

    return split


NEWMM = Tokenizer(
    name="newmm",
    summary="Thai words by PyThaiNLP's dictionary, and runs of non-space characters elsewhere",
    libraries=["pythainlp", "regex"],
    build=_build,
)
