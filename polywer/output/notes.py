"""Folds notes that say the same thing of many systems, files or languages into one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from polywer.support.messages import shortened

# Quotations and numbers, which may differ between notes that are otherwise the same.
_PARTICULARS = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*")(?!\w)|\d[\d,.]*""")
_SIMILAR = 0.8
_FEWEST_FOLDED = 3
_SUBJECTS_SHOWN = 8


def folded_notes(notes: Iterable[str]) -> list[str]:
    """The notes in order. Of three or more alike, the first stands for the rest and names them."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for note in dict.fromkeys(notes):
        words = tuple(_PARTICULARS.sub("#", note.removeprefix(_subject(note))).split())
        if words not in groups:
            words = next((known for known in groups if _are_alike(known, words)), words)
        groups.setdefault(words, []).append(note)
    return [line for group in groups.values() for line in _as_one(group)]


def _are_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    return matcher.quick_ratio() >= _SIMILAR and matcher.ratio() >= _SIMILAR


def _subject(note: str) -> str:
    """What stands before an early colon, as in "whisper: ...", or else the first word."""
    before, colon, _ = note.partition(": ")
    is_label = colon and all(word.endswith(",") for word in before.split()[:-1])
    return before if is_label else note.partition(" ")[0]


def _as_one(group: list[str]) -> list[str]:
    if len(group) < _FEWEST_FOLDED:
        return group
    first, *others = group
    names = dict.fromkeys(name for note in others for name in _subject(note).split(", "))
    subjects = [name for name in names if name != _subject(first)]
    whose = f", on {shortened(subjects, _SUBJECTS_SHOWN)}" if subjects else ""
    return [f"{first} ({len(others):,} more like this{whose}; the JSON has them all.)"]
