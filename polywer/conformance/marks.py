"""Vowel marks, tone marks and accents tell words apart."""

import random
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any, NamedTuple

import regex
import unicodedata2

from polywer.conformance.subject import Subject
from polywer.errors import SettingsError

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_MARK = regex.compile(r"[\p{M}--\p{Default_Ignorable_Code_Point}]", regex.V1)
_ACCENTED_LATIN = regex.compile(r"[\p{Latin}--a-z]", regex.V1)
_TRIES_A_TEXT = 3


class MarkChange(NamedTuple):
    text: str
    changed_text: str
    word: str
    changed_word: str
    mark: str

    @property
    def texts(self) -> tuple[str, str]:
        return self.text, self.changed_text

    @property
    def composed_words(self) -> list[str]:
        return [unicodedata2.normalize("NFC", each) for each in (self.word, self.changed_word)]


def marks_survive(subject: Subject) -> Iterator[str]:
    """a lost or changed vowel mark, tone mark or accent counts, unless it is listed as optional"""
    changes = list(_changes(subject))
    in_texts = set(subject.hidden(change.texts for change in changes))
    suspects = [change for change in changes if change.texts in in_texts]
    suspects = [change for change in suspects if not _is_exempt(change, subject)]
    # Each word is tried doubled, since a locale may equate or drop the single word on purpose.
    doubled = {(f"{c.word}{c.word}", f"{c.changed_word}{c.word}"): c for c in suspects}
    for pair in subject.hidden(doubled):
        change = doubled[pair]
        word, other = change.composed_words
        yield (
            f"{word!r} matches {other!r}. If writers use U+{ord(change.mark):04X} there at will, "
            "list it in check.optional_marks."
        )


def _is_exempt(change: MarkChange, subject: Subject) -> bool:
    """Whether the locale lists both spellings, or lets the word's foreign letters be plain."""
    steps = subject.locale.data.get("steps", {})
    word, other = map(str.lower, change.composed_words)
    swapped = len(change.word) == len(change.changed_word)
    if swapped and _folded(word, steps) == _folded(other, steps):
        return True
    for group in steps.get("variants", {}).get("words", "").split():
        spellings = permutations(group.split("="), 2)
        if any(old in word and new in other for old, new in spellings):
            return True
    foreign = steps.get("foreign_letters", {})
    accented = set(_ACCENTED_LATIN.findall(word + other))
    return bool(foreign.get("match") and accented - set(foreign.get("own", "")))


def _folded(word: str, steps: Mapping[str, Any]) -> str:
    """A word in the letter forms that the locale prefers, such as ș for ş."""
    for step, key in ("unicode", "sequences"), ("unicode", "fold"), ("orthography", "fold"):
        for old, new in steps.get(step, {}).get(key, {}).items():
            word = word.replace(old, new)
    return str(unicodedata2.normalize("NFC", word))


def _changes(subject: Subject) -> Iterator[MarkChange]:
    """Each sample text with one mark dropped, or swapped for another that its letter can take."""
    draw, optional = random.Random(0), _optional(subject)
    texts = [unicodedata2.normalize("NFD", text) for text in _decoded(subject)]
    places = {text: list(_places(text, optional)) for text in texts}
    taken: dict[str, set[str]] = {}
    for text, found in places.items():
        for _, at in found:
            taken.setdefault(text[at - 1], set()).add(text[at])
    tried: set[str] = set()
    for text, found in places.items():
        chosen = draw.sample(found, min(_TRIES_A_TEXT, len(found)))
        for word, at in found:
            # Every mark is tried at least once on every letter.
            if (word, at) not in chosen and text[at - 1 : at + 1] in tried:
                continue
            tried.add(text[at - 1 : at + 1])
            others = sorted(taken[text[at - 1]] - {text[at]})
            for mark in "", *draw.sample(others, min(1, len(others))):
                changed = text[:at] + mark + text[at + 1 :]
                end = word.end() + len(mark) - 1
                yield MarkChange(text, changed, word[0], changed[word.start() : end], text[at])


def _decoded(subject: Subject) -> Iterator[str]:
    """The sample texts after the steps that come before `unicode`, which repair their encoding."""
    pipeline = subject.scorer.pipeline
    names = [step.entry.component.name for step in pipeline.steps]
    stage = pipeline.normalizations[names.index("unicode") if "unicode" in names else 0]
    return map(stage.chain.normalize, subject.texts)


def _places(text: str, optional: regex.Pattern[str]) -> Iterator[tuple[regex.Match[str], int]]:
    for word in _WORD.finditer(text):
        for mark in _MARK.finditer(text, *word.span()):
            if not optional.match(text, mark.start()):
                yield word, mark.start()


def _optional(subject: Subject) -> regex.Pattern[str]:
    """Where a mark may come and go: the marks that the locale drops, and any others it lists."""
    locale = subject.locale
    dropped = locale.data.get("steps", {}).get("orthography", {}).get("optional")
    listed = locale.data.get("check", {}).get("optional_marks")
    try:
        return regex.compile(f"(?:{dropped or '(?!)'})|(?:{listed or '(?!)'})", regex.V1)
    except regex.error as error:
        where = locale.where("check", "optional_marks")
        raise SettingsError(f"{where}: cannot read the pattern {listed!r}: {error}.") from None
