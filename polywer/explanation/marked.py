"""A pair's two original texts, cut into pieces that correspond to each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from unicodedata import normalize

import regex

from polywer.align import Split
from polywer.explanation.differences import Side, find_forgiven
from polywer.explanation.forgiven import Forgiven, join_loose_ends
from polywer.measuring.batch import Batch
from polywer.measuring.grouping import Group, group_errors
from polywer.measuring.spans import Piece, cut_path
from polywer.measuring.unit import Unit
from polywer.normalize.trace import Traced
from polywer.scoring.results import Result
from polywer.scoring.utterances import Utterance
from polywer.values.segments import Segment
from polywer.values.sums import UNMEASURED

CLUSTER = regex.compile(r"\X")
_JOINING = regex.compile(r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}\p{GCB=V}\p{GCB=RI}]")


class Original:
    """One side of a pair. `text` is the given one with spaces for its line feeds.

    parted: the same, but with a line feed left wherever the speaker changes.
    """

    def __init__(
        self, text: str, unit: Unit, traced: Traced, tokens: list[str], segments: Sequence[Segment]
    ) -> None:
        self.text = text.replace("\n", " ")
        self.parted = self.text
        if len(segments) > 1 and len({segment.speaker for segment in segments}) > 1:
            turns = groupby(segments, lambda segment: segment.speaker)
            lines = (" ".join(segment.text for segment in turn) for _, turn in turns)
            self.parted = "\n".join(line.replace("\n", " ") for line in lines)
        self.tokens = tokens
        self.changes = traced.changes
        self.starts, self.ends = unit.sources(traced, tokens)
        if not text.isascii() and _JOINING.search(text):
            self._take_whole_clusters()

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The span of some tokens. With none, it is empty and lies at the end of the one before."""
        end = self.ends[stop - 1] if stop else 0
        return (self.starts[first] if first < stop else end), end

    def splits_source(self, token: int) -> bool:
        """Whether a token and the one before it were written as one, as "25" is for two words."""
        return 0 < token < len(self.starts) and self.starts[token] < self.ends[token - 1]

    def _take_whole_clusters(self) -> None:
        """A tone mark or a vowel sign cannot be shown apart from its letter."""
        sizes = list(map(len, CLUSTER.findall(self.text)))
        edges = [0, *accumulate(sizes)]
        before = [edge for edge, size in zip(edges, [*sizes, 1], strict=True) for _ in range(size)]
        after = [0] + [
            edge for edge, size in zip(edges[1:], sizes, strict=True) for _ in range(size)
        ]
        self.starts = [before[at] for at in self.starts]
        self.ends = [after[at] for at in self.ends]


class Marked:
    """One pair of a batch. `path` has a letter for each step, and `pieces` divide it up.

    position: the pair's index among the result's utterances.
    wrong_runs: the indices of each run of neighbouring pieces that hold errors.
    """

    def __init__(self, batch: Batch, index: int, position: int = 0) -> None:
        self.pair = pair = batch.texts.pairs[index]
        self.position = position
        self.by_character = counts_characters(batch.unit)
        self._texts = batch.texts
        left, right = batch.texts.trace(index)
        ours, theirs = batch.unit.tokenize([left.text, right.text])
        self.path = batch.operations(index, ours, theirs)
        self.reference = one = Original(
            pair.reference, batch.unit, left, ours, pair.reference_segments
        )
        self.hypothesis = other = Original(
            pair.hypothesis, batch.unit, right, theirs, pair.hypothesis_segments
        )
        self.pieces = cut_path(
            self.path, (one.parted, one.starts, one.ends), (other.text, other.starts, other.ends)
        )
        self.wrong_runs = self._wrong_runs() if self.path.strip("C") else []

    def joined(self, tokens: Sequence[str]) -> str:
        return ("" if self.by_character else " ").join(tokens)

    def scored(self, piece: Piece) -> tuple[str, str]:
        """The tokens of a piece that were counted as errors, on each side."""
        left, right = [], []
        for step, ours, theirs in self.steps(piece):
            if step in "SD":
                left.append(ours)
            if step in "SI":
                right.append(theirs)
        return self.joined(left), self.joined(right)

    def scored_otherwise(self, piece: Piece) -> tuple[str, str] | None:
        """As `scored`, but None if the written words already show the tokens. Digits may not."""
        scored = self.scored(piece)
        written = (
            self.reference.text[piece.reference_start : piece.reference_end],
            self.hypothesis.text[piece.hypothesis_start : piece.hypothesis_end],
        )
        if scored == written:
            return None
        sides = zip(map(_letters, scored), map(_letters, written), strict=True)
        # A wrong character is shown with the rest of its cluster, or of its word.
        shows = (
            set(one) <= set(other) if self.by_character else one == other for one, other in sides
        )
        return None if all(shows) else scored

    def steps(self, piece: Piece) -> Iterator[tuple[str, str, str]]:
        """Each step's letter and its two tokens, of which an absent one is empty."""
        left, right = piece.reference_token, piece.hypothesis_token
        for step in piece.operations:
            ours = "" if step == "I" else self.reference.tokens[left]
            theirs = "" if step == "D" else self.hypothesis.tokens[right]
            yield step, ours, theirs
            left, right = left + (step != "I"), right + (step != "D")

    def _wrong_runs(self) -> list[range]:
        runs: list[range] = []
        for at, piece in enumerate(self.pieces):
            if is_wrong(piece):
                first = runs.pop().start if runs and runs[-1].stop == at else at
                runs.append(range(first, at + 1))
        return runs

    def merged(self, run: range) -> Piece:
        return merge(self.pieces[run.start : run.stop])

    def groups(self, piece: Piece) -> list[Group]:
        """The wrong tokens of a piece, grouped by spelling. The ranges index each side's tokens."""
        steps, left, right = piece.operations, piece.reference_token, piece.hypothesis_token
        found = group_errors(
            steps,
            self.reference.tokens[left : left + len(steps) - steps.count("I")],
            self.hypothesis.tokens[right : right + len(steps) - steps.count("D")],
        )
        return [Group(_moved(ours, left), _moved(theirs, right)) for ours, theirs in found]

    def grouped(self, run: range) -> list[Piece]:
        """One of `wrong_runs`, cut where a reader would: "metformin" goes with "met forming".

        The `operations` of these pieces describe their shapes, and are not what was counted. Where
        the unit is the character, the run stays whole.
        """
        whole = self.merged(run)
        if self.by_character or len(whole.operations) == 1:
            return [whole]
        one, other = self.reference, self.hypothesis
        left, right = whole.reference_token, whole.hypothesis_token
        pieces, steps = [], ""
        for shape in self._shapes(whole):
            steps += shape
            left_end = left + len(steps) - steps.count("I")
            right_end = right + len(steps) - steps.count("D")
            if not (one.splits_source(left_end) or other.splits_source(right_end)):
                spans = *one.span(left, left_end), *other.span(right, right_end)
                pieces.append(Piece(steps, *spans, left, right))
                steps, left, right = "", left_end, right_end
        return pieces

    def _shapes(self, piece: Piece) -> Iterator[str]:
        """The path's letters for a piece, as one string for each hit and each group of errors."""
        done = piece.reference_token
        for ours, theirs in self.groups(piece):
            yield from "C" * (ours.start - done)
            paired = min(len(ours), len(theirs))
            yield "S" * paired + "D" * (len(ours) - paired) + "I" * (len(theirs) - paired)
            done = ours.stop
        yield from piece.operations[len(piece.operations.rstrip("C")) :]

    def forgiven(self) -> list[Forgiven]:
        one, other = self.reference, self.hypothesis
        if one.text == other.text or not self._texts.has_steps:
            return []
        sides = Side(one.text, one.changes), Side(other.text, other.changes)
        found, opaque = find_forgiven(self.pieces, *sides), self._texts.function_steps
        return join_loose_ends(found, sides, opaque) if opaque else found


def forgiven_in(utterance: Utterance, metric: str | None = None) -> list[Forgiven]:
    return Marked(utterance.scored.batch(metric), utterance.index).forgiven()


def _moved(tokens: range, by: int) -> range:
    return range(tokens.start + by, tokens.stop + by)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", text).casefold()))


def merge(pieces: Sequence[Piece]) -> Piece:
    """Joins neighbouring pieces into one."""
    if len(pieces) == 1:
        return pieces[0]
    first, last = pieces[0], pieces[-1]
    left = next((each for each in pieces if each.operations.strip("I")), first)
    right = next((each for each in pieces if each.operations.strip("D")), first)
    return Piece(
        "".join(each.operations for each in pieces),
        left.reference_start,
        last.reference_end,
        right.hypothesis_start,
        last.hypothesis_end,
        first.reference_token,
        first.hypothesis_token,
    )


def is_wrong(piece: Piece) -> bool:
    return bool(piece.operations.strip("C"))


def kind_of(piece: Piece) -> str:
    """S, D or I: what the errors of a piece are, taken together."""
    steps = set(piece.operations) - {"C"}
    return steps.pop() if len(steps) == 1 else "S"


def counts_characters(unit: Unit) -> bool:
    compiled = unit.split in (Split.CHARACTERS, Split.CHARACTERS_NO_SPACE)
    return compiled or unit.name.startswith("grapheme")


def pairs_of(result: Result, metric: str | None = None) -> list[tuple[Batch, int, int]]:
    """The arguments of `Marked` for each pair: its batch, its index there, and its position."""
    name = result[metric or result.main].metric
    found: list[tuple[Batch, int, int]] = []
    for scored in result.kept_batches:
        batch, done = scored.batch(name), len(found)
        found += [(batch, index, done + index) for index in range(len(batch))]
    return found


def observing(result: Result) -> list[str]:
    """The metrics that can say where in a pair they found fault."""
    measures = result.scorer.measures
    return [
        name
        for name, score in result.scores.items()
        if measures[name].observer and UNMEASURED not in score.sums
    ]
