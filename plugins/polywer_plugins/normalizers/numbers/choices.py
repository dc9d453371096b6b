"""Builds wordings that offer a choice."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from polywer.plugin import Either, Loose, Wording

from .data import compiled, switched_on, texts

# The span of a text, and what else may stand there.
Found = tuple[tuple[int, int], list[str]]


def either(options: list[Wording | None]) -> Wording | None:
    if len(options) == 1:
        return options[0]
    found = [option for option in options if option is not None]
    return Either(*found) if len(found) > 1 else found[0] if found else None


def loosely(wording: Wording | None) -> Wording | None:
    return None if wording is None else Loose(wording)


class Variants:
    """A speller's `variants` and `loose_variants`."""

    def __init__(self, key: str, data: Mapping[str, Any]) -> None:
        self._exact, self._loose = (
            [
                (compiled(f"{key}.{name}", pattern), texts(options) or [""])
                for pattern, options in switched_on(data.get(name, {})).items()
            ]
            for name in ("variants", "loose_variants")
        )

    def of(self, text: str) -> Wording:
        """The text, with a choice wherever a variant's pattern is found in it."""
        exact, loose = _found(self._exact, text), _found(self._loose, text)
        varied = _with_choices(text, exact)
        return Either(varied, Loose(_with_choices(text, exact + loose))) if loose else varied


def _found(variants: list[tuple[re.Pattern[str], list[str]]], text: str) -> list[Found]:
    return [
        # `expand` is slow, and few options refer to a group.
        (match.span(), [match.expand(each) if "\\" in each else each for each in options])
        for pattern, options in variants
        for match in pattern.finditer(text)
    ]


def _with_choices(text: str, found: list[Found]) -> Wording:
    if not found:
        return text
    choices: dict[tuple[int, int], list[str]] = {}
    for span, options in found:
        choices.setdefault(span, []).extend(options)
    parts: list[Wording] = []
    done = 0
    for (start, end), options in sorted(choices.items()):
        if start >= done:
            parts += [text[done:start], Either(text[start:end], *options)]
            done = end
    return *parts, text[done:]
