"""Thai words, by the dictionary and the maximal matching (newmm) of PyThaiNLP."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from polywer.plugin import Library, Tokenizer, fork_safe_lock
from polywer_plugins.tokenizers.dictionaries import Cut, by_dictionary

_LOADING = fork_safe_lock()
# Longer words are put in the trie when a text has their first letters. All at once takes long.
_OPENING = 4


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
def _segmenter() -> Cut:
    with _read_only():
        from pythainlp.corpus import thai_words
        from pythainlp.tokenize.newmm import segment
        from pythainlp.util import Trie

    waiting: dict[str, list[str]] = {}
    # The library's own trie is shared, and other code in the process may add words to it.
    trie = Trie([])
    for word in map(str.strip, thai_words()):
        if len(word) < _OPENING:
            trie.add(word)
        else:
            waiting.setdefault(word[:_OPENING], []).append(word)

    def cut(run: str) -> list[str]:
        with _LOADING:
            for at in range(len(run)):
                for word in waiting.pop(run[at : at + _OPENING], ()):
                    trie.add(word)
        words: list[str] = segment(run, custom_dict=trie)
        return words

    return cut


def _thai_words(run: str) -> list[str]:
    with _LOADING:
        segment = _segmenter()
    return segment(run)


NEWMM = Tokenizer(
    name="newmm",
    summary="Thai words by PyThaiNLP's dictionary, and runs of non-space characters elsewhere",
    libraries=[Library("pythainlp", ["pythainlp/corpus/words_th.txt"]), "regex"],
    # newmm would cut a word of another script at its first accent or apostrophe.
    build=lambda _: by_dictionary(r"\p{Thai}", _thai_words),
)
