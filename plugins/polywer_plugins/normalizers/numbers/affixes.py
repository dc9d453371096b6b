"""What is joined to a number's words: an ending in place of theirs, or a prefix before them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from polywer.plugin import Either, Loose, Numeral, Replacement, Wording

from .choices import either, loosely

Edit = tuple[int, int, Replacement]

# How far before a number its prefix can start.
_PREFIX_REACH = 12


class Endings:
    """A speller's `endings`. The longest that a text ends in is replaced."""

    def __init__(self, table: Mapping[str, str | Sequence[str]]) -> None:
        self._table = {
            old: [table[old]] if isinstance(table[old], str) else table[old]
            for old in sorted(table, key=len, reverse=True)
        }

    def forms(self, text: str | None) -> list[str]:
        """The text with each new ending. There are none if it has no listed ending."""
        for old, new in self._table.items():
            if text and text.endswith(old):
                return [f"{text.removesuffix(old)}{ending}" for ending in new]
        return []

    def inflect(self, wording: Wording | None) -> Wording | None:
        """Changes the end of each way through a wording."""
        if wording is None or isinstance(wording, str):
            return either([*self.forms(wording)])
        if isinstance(wording, Either):
            return either([self.inflect(option) for option in wording.options])
        if isinstance(wording, Loose):
            return loosely(self.inflect(wording.wording))
        if isinstance(wording, Numeral):
            # With another ending, these are no longer the words of that value.
            return self.inflect(wording.wording)
        parts = [part for part in wording if part != ""]
        last = self.inflect(parts[-1]) if parts else None
        return None if last is None else (*parts[:-1], last)


def joining_prefixes(
    find: Callable[[str], list[Edit]], prefixes: Collection[str]
) -> Callable[[str], list[Edit]]:
    """Makes `find` join a number's first word to a prefix before it, as in Hebrew ב-5."""
    listed = "|".join(map(re.escape, prefixes))
    prefix_before = re.compile(rf"(?<!\w)(?:{listed})(- ?|)$").search

    def joined(text: str, start: int, end: int, replacement: Replacement) -> Edit:
        prefix = prefix_before(text, max(start - _PREFIX_REACH, 0), start)
        if prefix and isinstance(replacement, tuple):
            # The first part is the space that sets the number off.
            return prefix.start(1), end, replacement[1:]
        return start, end, replacement

    return lambda text: [joined(text, *edit) for edit in find(text)]
