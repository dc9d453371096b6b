"""Chinese words, by jieba."""

import importlib.util
import io
import sys
import warnings
from bisect import bisect_left
from functools import cache
from pathlib import Path
from types import ModuleType

from polywer.plugin import Library, Settings, Tokenizer, fork_safe_lock
from polywer_plugins.tokenizers.dictionaries import Cut, by_dictionary

_LOCK = fork_safe_lock()


def _private_jieba() -> ModuleType:
    """A copy of the module, so that the words which a program adds or deletes change no score."""
    installed = importlib.util.find_spec("jieba")
    assert installed is not None, "jieba is a dependency"
    spec = importlib.util.spec_from_file_location("_polywer_jieba", installed.origin)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Newer Pythons and setuptools warn about its escapes and its use of pkg_resources.
    with warnings.catch_warnings(action="ignore"):
        spec.loader.exec_module(module)
    return module


class _Segmenter:
    """jieba's tokenizer, which is given the words that start with a character when it meets one.

    Its own `initialize` is slow, and trusts a cache that any user can write to the temp folder.
    """

    def __init__(self) -> None:
        jieba = _private_jieba()
        # Each line holds a word, its frequency and its part of speech.
        dictionary = Path(str(jieba.__file__)).with_name(jieba.DEFAULT_DICT_NAME).read_bytes()
        self._lines = sorted(dictionary.splitlines(keepends=True))
        self._met: set[str] = set()
        self._tokenizer = jieba.Tokenizer()
        self._tokenizer.total = sum(map(int, dictionary.split()[1::3]))
        self._tokenizer.initialized = True

    def cut(self, text: str) -> list[str]:
        if not self._met.issuperset(text):
            with _LOCK:
                for character in set(text) - self._met:
                    self._load(character)
        return list(self._tokenizer.cut(text))

    def _load(self, character: str) -> None:
        first = character.encode()
        start, end = (bisect_left(self._lines, key) for key in (first, first + b"\xff"))
        frequencies, _ = self._tokenizer.gen_pfdict(io.BytesIO(b"".join(self._lines[start:end])))
        self._tokenizer.FREQ.update(frequencies)
        self._met.add(character)


_segmenter = cache(_Segmenter)


def _words(settings: Settings) -> Cut:
    with _LOCK:
        return by_dictionary(r"\p{Han}", _segmenter().cut)


JIEBA = Tokenizer(
    name="jieba",
    summary="Chinese words",
    libraries=[Library("jieba", ["jieba/dict.txt", "jieba/finalseg/prob_*.py"])],
    build=_words,
)
