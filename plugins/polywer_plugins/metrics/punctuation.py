"""Punctuation as it was written, compared at the places where the two texts line up."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import inf
from typing import Any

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
from polywer_plugins.metrics.memo import PerReference
from polywer_plugins.schemas import Character

_NOT_PUNCTUATION = r"""(?x)
    (?<=\d)[.,:](?=\d)  # as in the time of a dropped tag, [inaudible 0:42]
    | (?<=\b\p{Cased})\.(?=\p{Cased}\b)  # within p.m.
    | (?<=\b\p{Cased}\.\p{Cased})\.(?!\s*$|\s+\p{Lu})  # after it, where the sentence goes on
"""
_WORD_CHARACTER = re.compile(r"\w")
_UNEVEN_ERRORS = re.compile("(?<![^C])S*+[DI][^C]*")


class _Punctuation:
    def __init__(self, settings: Settings) -> None:
        forms = settings["forms"]
        self._plain = {ord(form): mark for mark in forms for form in forms[mark]}
        self._marks = "".join(settings["marks"].translate(self._plain).split())
        if not self._marks or any(map(str.isalnum, self._marks)):
            raise SettingsError("punctuation.marks must be the marks themselves, such as '?.,'.")
        spellings = [chr(form) for form, mark in self._plain.items() if mark in self._marks]
        self._any = re.compile(f"[{re.escape(self._marks + ''.join(spellings))}]")
        self._is_no_punctuation = compile_pattern(_NOT_PUNCTUATION).match
        self._in_reference = PerReference(self._marks_by_token)

    def __call__(self, view: PairView) -> Iterator[Observation]:
        reference, hypothesis = view.reference, view.hypothesis
        left = self._in_reference(reference)
        right = left if hypothesis.given == reference.given else self._marks_by_token(hypothesis)
        if not left and not right:
            return
        path = view.path
        if "D" not in path and "I" not in path:
            for token in left | right:
                sums, label = _compare(left.get(token, ""), right.get(token, ""))
                tokens = range(token, token + 1)
                yield Observation(sums, view, tokens, tokens, label)
            return
        # Where words were lost or added, nothing says which of them a mark belongs to.
        partners = view.partners(_UNEVEN_ERRORS.sub(_unpaired, path))
        anchors = [-1, *partners], [-1, *partners.values()]
        # Each side's tokens that have a mark, grouped by the last aligned pair up to them.
        after: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, marks in enumerate([left, right]):
            for token in marks:
                after[bisect_right(anchors[side], token) - 1][side].append(token)
        for at, (ours, theirs) in after.items():
            steps = align([left[token] for token in ours], [right[token] for token in theirs])
            for _, ones, others in view.steps(steps):
                one = ours[ones.start] if ones else anchors[0][at]
                other = theirs[others.start] if others else anchors[1][at]
                sums, label = _compare(left[one] if ones else "", right[other] if others else "")
                tokens, heard = range(max(one, 0), one + 1), range(max(other, 0), other + 1)
                yield Observation(sums, view, tokens, heard, label)

    def _marks_by_token(self, side: Side) -> dict[int, str]:
        """The mark after each word that has one. Of several, the first in `marks`."""
        found: dict[int, str] = {}
        tokens, word, done = side.tokens, -1, -1
        for token, written in self._written_marks(side):
            # A profile may make tokens of marks. They go with the word before them.
            at = token
            while at > done and not _WORD_CHARACTER.search(tokens[at]):
                at -= 1
            word, done = at if at > done else word, token
            mark = written.translate(self._plain)
            if word >= 0 and mark in self._marks:
                found[word] = min(found.get(word, mark), mark, key=self._marks.index)
        return found

    def _written_marks(self, side: Side) -> list[tuple[int, str]]:
        """In order, each token that a mark ends or follows, and the mark as it was written."""
        found = []
        for mark in self._any.finditer(side.given):
            at = mark.start()
            if self._is_no_punctuation(side.given, at):
                continue
            token = bisect_left(side.sources, (at, inf)) - 1
            if token >= 0 and side.sources[token][1] <= at:
                found.append((token, mark[0]))
        # A profile may leave marks in its tokens.
        if self._any.search(side.text):
            for token, scored in enumerate(side.tokens):
                tail = _WORD_CHARACTER.split(scored)[-1]
                found += [(token, mark) for mark in self._any.findall(tail)]
            found.sort()
        return found


def _unpaired(errors: re.Match[str]) -> str:
    return errors[0].replace("S", "DI")


@lru_cache(maxsize=1024)
def _compare(expected: str, heard: str) -> tuple[Sums, str]:
    """The sums and the label for the marks in one place. An absent one is empty."""
    if expected == heard:
        return {"hits": 1, f"expected:{expected}": 1, f"heard:{heard}": 1, f"hit:{heard}": 1}, ""
    if not heard:
        return {"deletions": 1, f"expected:{expected}": 1}, f"missed “{expected}”"
    if not expected:
        return {"insertions": 1, f"heard:{heard}": 1}, f"added “{heard}”"
    sums = {"substitutions": 1, f"expected:{expected}": 1, f"heard:{heard}": 1}
    return sums, f"“{expected}” as “{heard}”"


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
