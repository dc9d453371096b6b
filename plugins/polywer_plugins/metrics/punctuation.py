"""Punctuation as it was written, compared at the places where the two texts line up."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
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
from polywer_plugins.normalizers.shapes import character, shaped, table_of, text

_NOT_PUNCTUATION = r"""(?x)
    (?<=\d)[.,:](?=\d)  # as in the time of a dropped tag, [inaudible 0:42]
    | (?<=\b\p{Cased})\.(?=\p{Cased}\b)  # within p.m.
    | (?<=\b\p{Cased}\.\p{Cased})\.(?!\s*$|\s+\p{Lu})  # after it, where the sentence goes on
"""


class _Mark(NamedTuple):
    mark: str
    token: int  # the one that it follows


class _Punctuation:
    def __init__(self, settings: Settings) -> None:
        forms = settings["forms"]
        self._plain = {ord(form): mark for mark in forms for form in forms[mark]}
        self._marks = "".join(settings["marks"].translate(self._plain).split())
        if not self._marks or any(map(str.isalnum, self._marks)):
            raise SettingsError("punctuation.marks must be the marks themselves, such as '?.,'.")

    def __call__(self, view: PairView) -> Iterator[Observation]:
        left, right = self._found(view.reference), self._found(view.hypothesis)
        expected: list[_Mark] = []
        heard: list[_Mark] = []
        before = -1, -1
        # Where words were lost or added, nothing says which of them a mark belongs to.
        path = re.sub("[^C]+", _unpaired_if_uneven, view.path)
        for operation, reference, hypothesis in view.steps(path):
            if operation in "CS":
                yield from _compared(view, expected, heard, before)
                expected, heard, before = [], [], (reference.start, hypothesis.start)
            expected += [_Mark(left[at], at) for at in reference if at in left]
            heard += [_Mark(right[at], at) for at in hypothesis if at in right]
        yield from _compared(view, expected, heard, before)

    def _found(self, side: Side) -> dict[int, str]:
        """By token, the mark after it. Of several, the one that comes first in `marks`."""
        following: dict[int, str] = {}
        word = None
        given = compile_pattern(_NOT_PUNCTUATION).sub(" ", side.given)
        starts = [*(start for start, _ in side.sources), len(given)]
        for at, token in enumerate(side.tokens):
            # A profile may leave marks in its tokens, or make tokens of them.
            tail = re.split(r"\w", token)[-1]
            word = at if tail != token else word
            if word is not None:
                gap = given[side.sources[at][1] : starts[at + 1]]
                following[word] = following.get(word, "") + tail + gap
        found = {}
        for at, after in following.items():
            if not after.isspace():
                plain = after.translate(self._plain)
                if mark := next((mark for mark in self._marks if mark in plain), None):
                    found[at] = mark
        return found


def _unpaired_if_uneven(errors: re.Match[str]) -> str:
    return errors[0].replace("S", "DI") if errors[0].strip("S") else errors[0]


def _compared(
    view: PairView, expected: list[_Mark], heard: list[_Mark], before: tuple[int, int]
) -> Iterator[Observation]:
    if not expected and not heard:
        return
    path = align([each.mark for each in expected], [each.mark for each in heard])
    for operation, ones, others in view.steps(path):
        one = expected[ones.start] if ones else _Mark("", before[0])
        other = heard[others.start] if others else _Mark("", before[1])
        marks = {"expected": one.mark, "heard": other.mark, "hit": one.mark * (operation == "C")}
        sums = {f"{name}:{mark}": 1 for name, mark in marks.items() if mark}
        label = {
            "C": "",
            "S": f"“{one.mark}” as “{other.mark}”",
            "D": f"missed “{one.mark}”",
            "I": f"added “{other.mark}”",
        }[operation]
        reference, hypothesis = (range(max(each.token, 0), each.token + 1) for each in (one, other))
        yield Observation({counts.NAMES[operation]: 1, **sums}, view, reference, hypothesis, label)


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
    check=shaped("punctuation", forms=table_of(text, character)),
    unit="main",
    observe=_Punctuation,
    sums=counts.COUNTS,
    details=("hit", "expected", "heard"),
    rate=lambda sums: counts.share(counts.errors(sums), counts.length(sums)),
    undefined="the reference has no punctuation",
    figures=_figures,
)
