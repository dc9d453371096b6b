"""Punctuation as it was written, compared at the places where the two texts line up."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from polywer.plugin import (
    Figure,
    Metric,
    Observation,
    Option,
    PairView,
    Settings,
    SettingsError,
    Side,
    Sums,
    align,
    compile_pattern,
    tally,
)
from polywer_plugins.metrics import counts
from polywer_plugins.schemas import (
    Character,
)

_NOT_PUNCTUATION = r"""(?x)
    (?<=\d)[.,:](?=\d)  # as in the time of a dropped tag, [inaudible 0:42]
    | (?<=\b\p{Cased})\.(?=\p{Cased}\b)  # within p.m.
    | (?<=\b\p{Cased}\.\p{Cased})\.(?!\s*$|\s+\p{Lu})  # after it, where the sentence goes on
"""
_WORD_CHARACTER = re.compile(r"\w")


class _Mark(NamedTuple):
    mark: str
    token: int  # the one that it follows, or -1

    @property
    def tokens(self) -> range:
        return range(max(self.token, 0), self.token + 1)


class _Punctuation:
    def __init__(self, settings: Settings) -> None:
        forms = settings["forms"]
        self._plain = {ord(form): mark for mark in forms for form in forms[mark]}
        self._marks = "".join(settings["marks"].translate(self._plain).split())
        if not self._marks or any(map(str.isalnum, self._marks)):
            raise SettingsError("punctuation.marks must be the marks themselves, such as '?.,'.")
        spellings = [chr(form) for form, mark in self._plain.items() if mark in self._marks]
        self._any = re.compile(f"[{re.escape(self._marks + ''.join(spellings))}]")

    def __call__(self, view: PairView) -> Iterator[Observation]:
        left, right = self._found(view.reference), self._found(view.hypothesis)
        if not left and not right:
            return
        # Where words were lost or added, nothing says which of them a mark belongs to.
        partners = view.partners(re.sub("[^C]+", _unpaired_if_uneven, view.path))
        anchors = [-1, *partners], [-1, *partners.values()]
        # Each side's marks, by the last pair of tokens before them.
        after: dict[int, tuple[list[_Mark], list[_Mark]]] = defaultdict(lambda: ([], []))
        for side, marks in enumerate([left, right]):
            for mark in marks:
                after[bisect_right(anchors[side], mark.token) - 1][side].append(mark)
        for at in sorted(after):
            yield from _compared(view, *after[at], (anchors[0][at], anchors[1][at]))

    def _found(self, side: Side) -> list[_Mark]:
        """The mark after each word. Of several, the one that comes first in `marks`."""
        by_word: dict[int, str] = defaultdict(str)
        word = done = -1
        for written, token in sorted(self._following(side), key=lambda mark: mark.token):
            back = (at for at in range(token, done, -1) if _WORD_CHARACTER.search(side.tokens[at]))
            word, done = next(back, word), token
            if word >= 0:
                by_word[word] += written.translate(self._plain)
        return [
            _Mark(mark, word)
            for word, own in by_word.items()
            if (mark := next((mark for mark in self._marks if mark in own), None))
        ]

    def _following(self, side: Side) -> list[_Mark]:
        """Every mark that ends a token or stands between two, as it was written."""
        found = []
        if self._any.search(side.given):
            given = compile_pattern(_NOT_PUNCTUATION).sub(" ", side.given)
            for mark in self._any.finditer(given):
                token = bisect_left(side.sources, (mark.start(), inf)) - 1
                if token >= 0 and side.sources[token][1] <= mark.start():
                    found.append(_Mark(mark[0], token))
        # A profile may leave marks in its tokens, or make tokens of them.
        if self._any.search(side.text):
            for token, scored in enumerate(side.tokens):
                tail = _WORD_CHARACTER.split(scored)[-1]
                found += [_Mark(mark, token) for mark in self._any.findall(tail)]
        return found


def _unpaired_if_uneven(errors: re.Match[str]) -> str:
    return errors[0].replace("S", "DI") if errors[0].strip("S") else errors[0]


def _compared(
    view: PairView, expected: list[_Mark], heard: list[_Mark], before: tuple[int, int]
) -> Iterator[Observation]:
    path = align([each.mark for each in expected], [each.mark for each in heard])
    for operation, ones, others in view.steps(path):
        one = expected[ones.start] if ones else _Mark("", before[0])
        other = heard[others.start] if others else _Mark("", before[1])
        sums, label = _verdict(operation, one.mark, other.mark)
        yield Observation(sums, view, one.tokens, other.tokens, label)


@lru_cache(maxsize=1024)
def _verdict(operation: str, expected: str, heard: str) -> tuple[Sums, str]:
    marks = {"expected": expected, "heard": heard, "hit": expected * (operation == "C")}
    sums = {f"{name}:{mark}": 1 for name, mark in marks.items() if mark}
    labels = {
        "S": f"“{expected}” as “{heard}”",
        "D": f"missed “{expected}”",
        "I": f"added “{heard}”",
    }
    return {counts.NAMES[operation]: 1, **sums}, labels.get(operation, "")


def _figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    yield from counts.overall_retrieval(sums)
    hits, expected, heard = (tally(sums, name) for name in ("hit", "expected", "heard"))
    for mark in sorted({*expected, *heard}, key=lambda mark: (-expected.get(mark, 0), mark)):
        yield Figure("count", expected.get(mark, 0), "", mark)
        yield from counts.retrieval(
            hits.get(mark, 0), expected.get(mark, 0), heard.get(mark, 0), mark
        )


PUNCTUATION = Metric(
    name="punctuation",
    summary="punctuation error rate: with precision, recall and F1 for each mark",
    options={"marks": Option("?!.;:,", "the marks to count, the strongest first")},
    data={"forms": {}},
    schema={"forms": dict[Character, str]},
    unit="main",
    observe=_Punctuation,
    sums=counts.COUNTS,
    details=("hit", "expected", "heard"),
    rate=counts.defined_error_rate,
    undefined="the reference has no punctuation",
    figures=_figures,
)
