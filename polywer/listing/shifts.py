"""Where two systems' errors differ in one pair."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import NamedTuple

from polywer.explanation.marked import Marked


class Heard(NamedTuple):
    """The hypothesis at a span of the reference.

    operations: a letter for each step of the path there.
    tokens: as they were scored.
    start, end: offsets into the original hypothesis.
    """

    operations: str
    tokens: tuple[str, ...]
    start: int
    end: int

    @property
    def errors(self) -> int:
        return len(self.operations) - self.operations.count("C")


class Shift(NamedTuple):
    """A span of the original reference that two systems heard differently.

    words: the reference's tokens there, as they were scored.
    """

    start: int
    end: int
    words: list[str]
    old: Heard
    new: Heard

    @property
    def kind(self) -> str:
        if self.new.errors == self.old.errors:
            return "changed"
        return "introduced" if self.new.errors > self.old.errors else "fixed"

    def moved_terms(self, by_character: bool) -> list[tuple[str, bool]]:
        """The words that just one of the two got wrong, each with whether that was the old one."""
        if by_character:
            # One character is too little to list as a term, so the whole span is the term.
            terms = ["".join(self.words).strip()]
            wrong = [[heard.errors > 0] for heard in (self.old, self.new)]
        else:
            terms = self.words
            paths = (heard.operations.replace("I", "") for heard in (self.old, self.new))
            wrong = [[step != "C" for step in path] for path in paths]
        if len(wrong[0]) != len(wrong[1]):
            # With alternations, the two systems may have been held to different words.
            return []
        moves = zip(terms, *wrong, strict=True)
        return [(term, was) for term, was, now in moves if term and was != now]


class _Point(NamedTuple):
    """A place on a path: its step, and the tokens before it on each side."""

    step: int
    reference: int
    hypothesis: int


def shifts(old: Marked, new: Marked) -> list[Shift]:
    """In the order of the text. Their differences in errors add up to the pair's.

    Both paths are cut wherever neither is in a run of errors, and the parts are compared.
    """
    same_tokens = old.reference.tokens == new.reference.tokens
    before, after = _cut_points(old, same_tokens), _cut_points(new, same_tokens)
    common = ((before[key], point) for key, point in after.items() if key in before)
    found = []
    for (old_first, first), (old_last, last) in pairwise(common):
        steps = old.path[old_first.step : old_last.step] + new.path[first.step : last.step]
        if steps.strip("C"):
            was, now = _heard(old, old_first, old_last), _heard(new, first, last)
            if was.tokens != now.tokens or was.errors != now.errors:
                span = new.reference.span(first.reference, last.reference)
                words = new.reference.tokens[first.reference : last.reference]
                found.append(Shift(*span, words, was, now))
    return found


def _cut_points(marked: Marked, by_index: bool) -> dict[tuple[str, int], _Point]:
    """Each goes by the reference token that it is after or before. Insertions lie between the two.

    by_index: name a token by its index, not its offset. Alternations can shift the indices.
    """
    path, reference, hypothesis = marked.path, marked.reference, marked.hypothesis
    edges = list(accumulate((len(piece.operations) for piece in marked.pieces), initial=0))
    inside = {
        at for run in marked.wrong_runs for at in range(edges[run.start] + 1, edges[run.stop])
    }
    points = {("start", 0): _Point(0, 0, 0)}
    left = right = 0
    for at, (previous, step) in enumerate(zip(f"I{path}", f"{path}I", strict=True)):
        if not (at in inside or reference.splits_source(left) or hypothesis.splits_source(right)):
            point = _Point(at, left, right)
            if previous != "I":
                points.setdefault(("after", left if by_index else reference.ends[left - 1]), point)
            if step != "I":
                points.setdefault(("before", left if by_index else reference.starts[left]), point)
        left, right = left + (step != "I"), right + (step != "D")
    points["end", 0] = _Point(len(path), len(reference.tokens), len(hypothesis.tokens))
    return points


def _heard(marked: Marked, first: _Point, last: _Point) -> Heard:
    side = marked.hypothesis
    return Heard(
        marked.path[first.step : last.step],
        tuple(side.tokens[first.hypothesis : last.hypothesis]),
        *side.span(first.hypothesis, last.hypothesis),
    )
