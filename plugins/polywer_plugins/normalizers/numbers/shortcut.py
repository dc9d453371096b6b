"""Reads a number that stands among ordinary words without trying every form on it each time.

The engine tries each form at each number, and remembers only the one that matches. These patterns
come before the forms, and match a number with the word after it. If no form or table names that
word, the forms are tried on the number alone, once for the whole run. The results are the same.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from polywer.plugin import Pattern, Replacement

from .forms import Form
from .patterns import first_word

if TYPE_CHECKING:
    from regex import Match

_STARTS = "[0-9$€£]"
# A number that follows a round one may be read otherwise: "20 5" is not 25.
_NUMBER = r"(?<![0-9]|0,? )[$€£]?[0-9]{1,20}+(?:[.,][0-9]{1,20}+){0,6}+"
_AFTER = r"(?=(?P<rest>[^\s0-9]{0,12}+) (?P<next>\S{1,20}))"


class Shortcut:
    def __init__(self, forms: list[Form]) -> None:
        self._forms = forms
        self._first_form = lru_cache(8192)(self._try_forms)
        self._starting = lru_cache(None)(self._forms_starting)

    def rules(self) -> Iterable[Pattern]:
        for more in ("", " [a-z]{1,20}+"):
            yield Pattern(f"(?P<text>{_NUMBER}{more}){_AFTER}", self._read, _STARTS)

    def _read(self, match: Match[str]) -> Replacement | None:
        text, rest, following = match.groups()
        word = first_word(following).lower()
        if not word or word in self._named_words:
            return None
        length, replacement = self._first_form(text + rest)
        return replacement if length == len(text) else None

    def _try_forms(self, text: str) -> tuple[int, Replacement | None]:
        for form in self._starting(text[0]):
            match = form.compiled.match(text)
            if match and (replacement := form.read(match)) is not None:
                return match.end(), replacement
        return 0, None

    def _forms_starting(self, character: str) -> list[Form]:
        import regex

        return [
            form
            for form in self._forms
            if form.starts and regex.match(form.starts, character, flags=regex.V1)
        ]

    @cached_property
    def _named_words(self) -> frozenset[str]:
        """Every word that a form which starts at a number could match or look at."""
        sources = {form.source for start in "0$€£" for form in self._starting(start)}
        return frozenset(re.findall(r"[^\W\d_]+", " ".join(sources).lower()))
