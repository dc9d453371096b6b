"""Number words from num2words and CLDR. Both are given whole numbers from zero up, and no other."""

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from polywer.plugin import fork_safe_lock

from .data import check_name

Source = Callable[[int | str], str | None]

# Both libraries keep state while they work.
_LOCK = fork_safe_lock()
# unicode-rbnf picks its rules by a float, which is exact up to here.
_CLDR_LIMIT = 2**53
# The name under which num2words is loaded a language at a time.
_COPY = "_polywer_num2words"
_UNSPOKEN = str.maketrans("", "", "\u00ad\u200b,")


def _folder(package: str) -> Path:
    spec = importlib.util.find_spec(package)
    assert spec is not None and spec.origin is not None, f"{package} is a dependency"
    return Path(spec.origin).parent


@cache
def num2words_languages() -> frozenset[str]:
    codes = (path.stem.split("_")[1:] for path in _folder("num2words").glob("lang_*.py"))
    # lang_EU holds what European languages share, and lang_AM never returns for some large numbers.
    return frozenset("_".join([code.lower(), *region]) for code, *region in codes) - {"eu", "am"}


@cache
def _converter(language: str) -> Any:
    """One language of num2words. Importing the package itself would load all of them."""
    with _LOCK:
        if _COPY not in sys.modules:
            package = importlib.machinery.ModuleSpec(_COPY, None, is_package=True)
            package.submodule_search_locations = [str(_folder("num2words"))]
            sys.modules[_COPY] = importlib.util.module_from_spec(package)
        spec = importlib.util.find_spec(f"{_COPY}.lang_{language.upper()}")
        assert spec and spec.loader, "the language has been checked"
        module = importlib.util.module_from_spec(spec)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_from_copy}
        spec.loader.exec_module(module)
        return getattr(module, f"Num2Word_{language.upper()}")()


def _import_from_copy(name: str, *arguments: Any) -> Any:
    """Thai and Tetum import from the package by its name, and not relatively."""
    return __import__(re.sub(r"^num2words(?=\.)", _COPY, name), *arguments)


@cache
def _engine(language: str) -> Any:
    from unicode_rbnf import RbnfEngine

    check_name("cldr", "CLDR language", language, RbnfEngine.get_supported_languages())
    return RbnfEngine.for_language(language)


def _ask(spell: Callable[[Any], str], number: object) -> str | None:
    try:
        with _LOCK:
            text = spell(number)
    except Exception:  # Each language has its own way to say that a number is beyond it.
        return None
    if not isinstance(text, str) or any(map(str.isdigit, text)):
        return None
    return " ".join(unicodedata.normalize("NFC", text.translate(_UNSPOKEN)).split()) or None


def _cldr(language: str, rule_set: str, number: int | str) -> str | None:
    if float(number) >= _CLDR_LIMIT:
        return None
    return _ask(lambda n: "".join(_engine(language).iter_format_number(n, rule_set)), number)


class Libraries:
    """The two libraries in a locale's language. An empty name leaves that library out."""

    def __init__(self, num2words: str, cldr: str) -> None:
        if num2words:
            check_name("num2words", "num2words language", num2words, num2words_languages())
        if cldr and not any(_folder("unicode_rbnf").glob(f"*/{cldr}.xml")):
            _engine(cldr)
        self._num2words = num2words
        self._cldr = cldr
        self._sources: dict[str, Source] = {}

    def num2words(self, key: str, call: str | Mapping[str, Any]) -> list[Source]:
        """`call` is "ordinal", or a table such as {to = "cardinal", gender = "f"}."""
        if not self._num2words:
            return []
        arguments = {"to": call} if isinstance(call, str) else dict(call)
        kind = arguments.pop("to", "cardinal")
        check_name(key, "conversion", kind, ("cardinal", "ordinal", "year"))
        spell = getattr(_converter(self._num2words), f"to_{kind}", None)
        if spell is None:
            return []
        # Several spellers may make one call, and the library is slow.
        source = lru_cache(1024)(partial(_ask, partial(spell, **arguments)))
        return [self._sources.setdefault(repr(call), source)]

    def cldr(self, key: str, wanted: str) -> list[Source]:
        """`wanted` is a rule set's name. With a `*` in it, it may match several or none."""
        if not self._cldr:
            return []
        rule_sets = _engine(self._cldr).rulesets
        names = [name for name, rule_set in rule_sets.items() if not rule_set.is_private]
        if "*" not in wanted:
            check_name(key, "rule set", wanted, names)
        return [partial(_cldr, self._cldr, name) for name in names if fnmatchcase(name, wanted)]

    def words(self, name: str) -> list[str]:
        """The libraries' words for "minus" or "point", where they have one that stands alone."""
        if name not in ("minus", "point"):
            return []
        found = self._cldr_word(name), self._num2words_word(name)
        return list(dict.fromkeys(filter(None, found)))

    def _num2words_word(self, name: str) -> str | None:
        attribute = "negword" if name == "minus" else "pointword"
        word = getattr(_converter(self._num2words), attribute, None) if self._num2words else None
        # A language that has not set the word inherits "(-)" or "(.)".
        return word.strip() if isinstance(word, str) and not word.startswith("(") else None

    def _cldr_word(self, name: str) -> str | None:
        """What is left of -7 or 7.7 without its sevens."""
        for spell in self.cldr("cldr", "spellout-numbering*") + self.cldr("cldr", "*cardinal*"):
            whole, seven = spell(-7 if name == "minus" else "7.7"), spell(7)
            if whole and seven and whole != seven and whole.endswith(seven):
                return whole.removesuffix(seven).removeprefix(seven).strip()
        return None
