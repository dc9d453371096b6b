"""Lists of words and phrases: reading them, and finding them in scored text."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from polywer.plugin import Settings, SettingsError, Side, compile_pattern, read_text

# In a script without spaces an entry may start at any letter, but not inside a Latin word.
_SPACED = r"[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*|\S"
_UNSPACED = r"[\p{Latin}\p{Cyrillic}\p{Greek}\d][\p{Latin}\p{Cyrillic}\p{Greek}\p{M}\d]*|\S\p{M}*"


def lines_of(path: str | os.PathLike[str]) -> Iterator[tuple[str, str]]:
    """Each line that is not empty or a comment, with its place for a message."""
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if line and not line.startswith("#"):
            yield line, f"{os.fspath(path)}, line {number}"


def entries_of(given: Any) -> list[str]:
    """Entries from a list, or from files with one on each line. Their order does not count."""
    if isinstance(given, str | os.PathLike):
        entries = [line for line, _ in lines_of(given)]
        if not entries:
            raise SettingsError(f"{os.fspath(given)} has no entries. Write one on each line.")
    elif isinstance(given, list) and all(isinstance(each, os.PathLike) for each in given):
        entries = [entry for path in given for entry in entries_of(path)]
    elif isinstance(given, list | tuple | set) and all(isinstance(each, str) for each in given):
        entries = [entry.strip() for entry in given if entry.strip()]
    else:
        raise SettingsError(f"entries must be a path or a list of strings, not {given!r:.60}.")
    return sorted(set(entries))


class Occurrence(NamedTuple):
    """A span of the scored text, and the entries that it spells."""

    start: int
    end: int
    entries: list[str]


class Phrases:
    """Entries, normalized as the text is.

    Where the locale lets spaces differ, as in "health care" and "healthcare", either is found.
    """

    def __init__(self, entries: Iterable[str], settings: Settings) -> None:
        self._pieces = compile_pattern(_SPACED if settings.spaced else _UNSPACED)
        self._spaced = settings.spaced
        self._same = lru_cache(maxsize=10_000)(settings.same)
        # By its text without spaces: each entry, and its pieces.
        self._entries: dict[str, list[tuple[str, list[str]]]] = {}
        for entry in entries:
            if pieces := self._pieces.findall(_folded(settings.normalize(entry))):
                self._entries.setdefault("".join(pieces), []).append((entry, pieces))
        self._prefixes = {prefix for key in self._entries for prefix in accumulate(key)}

    def items(self, side: Side) -> list[range]:
        """The tokens of each occurrence, without overlaps."""
        return tokens_of(side, longest(self.every(side.text)))

    def every(self, text: str) -> list[Occurrence]:
        """Every occurrence, from left to right and the shorter first. They may overlap."""
        if not self._entries:
            return []
        # Most scored texts are plain words, which need no pattern to cut them up.
        is_plain = self._spaced and text.replace(" ", "").isalpha()
        written = text.split() if is_plain else self._pieces.findall(text)
        pieces = _folded(" ".join(written)).split(" ")
        if self._prefixes.isdisjoint(pieces):
            return []
        found = []
        starts: list[int] = []
        for first in [at for at, piece in enumerate(pieces) if piece in self._prefixes]:
            key = ""
            for last in range(first, len(pieces)):
                key += pieces[last]
                if key not in self._prefixes:
                    break
                if key not in self._entries:
                    continue
                # Only spaces lie between the pieces, so a search finds their offsets. This is done
                # lazily, as far as the last match.
                for at in range(len(starts), last + 1):
                    done = starts[-1] + len(written[at - 1]) if at else 0
                    starts.append(text.index(written[at], done))
                start, end = starts[first], starts[last] + len(written[last])
                if entries := [
                    entry
                    for entry, own in self._entries[key]
                    if own == pieces[first : last + 1] or self._same(text[start:end], entry)
                ]:
                    found.append(Occurrence(start, end, entries))
        return found


def _folded(text: str) -> str:
    """For profiles that keep case and curly apostrophes."""
    return text.lower().replace("’", "'")


def longest(found: Iterable[Occurrence]) -> Iterator[Occurrence]:
    """Of those that overlap, the one that starts first, and then the longest."""
    done = 0
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if each.start >= done:
            done = each.end
            yield each


def tokens_of(side: Side, spans: Iterable[Occurrence | tuple[int, int]]) -> list[range]:
    """A range of tokens for each span. A token that holds two of them goes to the first."""
    items, done = [], 0
    for span in spans:
        tokens = side.covering(span[0], span[1])
        if tokens.start < done:
            tokens = range(done, tokens.stop)
        if tokens:
            items.append(tokens)
            done = tokens.stop
    return items
