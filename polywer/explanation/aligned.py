"""A pair's two original texts, cut into pieces that correspond to each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from unicodedata import normalize

from polywer.align import Split
from polywer.explanation.differences import EditedText, find_forgiven
from polywer.explanation.forgiven import Forgiven, join_loose_ends
from polywer.explanation.original import OriginalText, Snippet
from polywer.explanation.pieces import hypothesis_length, is_wrong, merge, reference_length
from polywer.measuring.grouping import Group, group_errors
from polywer.measuring.spans import Piece, cut_path
from polywer.measuring.unit import Unit
from polywer.scoring.results import Result
from polywer.scoring.utterances import Utterance
from polywer.values.sums import UNMEASURED


class AlignedPair:
    """One utterance in the unit of a metric. `pieces` divide its `path` up.

    position: its index among the result's utterances.
    wrong_runs: the indices of each run of neighbouring pieces that hold errors.
    """

    def __init__(self, utterance: Utterance, position: int = 0, metric: str | None = None) -> None:
        batch, pair = utterance.scored.batch(metric), utterance.pair
        self.utterance, self.pair, self.position = utterance, pair, position
        self.by_character = counts_characters(batch.unit)
        left, right = batch.texts.trace(utterance.index)
        self.reference = one = OriginalText(
            pair.reference, pair.reference_segments, pair.reference_file, left, batch.unit
        )
        self.hypothesis = other = OriginalText(
            pair.hypothesis, pair.hypothesis_segments, pair.hypothesis_file, right, batch.unit
        )
        self.path = batch.operations(utterance.index, one.tokens, other.tokens)
        self.pieces = cut_path(
            self.path,
            (one.in_turns(), one.starts, one.ends),
            (other.text, other.starts, other.ends),
        )
        self.wrong_runs = self._wrong_runs() if self.path.strip("C") else []

    def _wrong_runs(self) -> list[range]:
        runs: list[range] = []
        for at, piece in enumerate(self.pieces):
            if is_wrong(piece):
                first = runs.pop().start if runs and runs[-1].stop == at else at
                runs.append(range(first, at + 1))
        return runs

    def merged(self, run: range) -> Piece:
        return merge(self.pieces[run.start : run.stop])

    def piece(self, steps: str, left: int, right: int) -> Piece:
        """The piece for some steps that start at the tokens `left` and `right`."""
        ours = self.reference.span(left, left + reference_length(steps))
        theirs = self.hypothesis.span(right, right + hypothesis_length(steps))
        return Piece(steps, *ours, *theirs, left, right)

    def snippets(self, piece: Piece) -> tuple[Snippet, Snippet]:
        return (
            self.reference.snippet(piece.reference_start, piece.reference_end),
            self.hypothesis.snippet(piece.hypothesis_start, piece.hypothesis_end),
        )

    def tokens(self, piece: Piece) -> tuple[list[str], list[str]]:
        steps, left, right = piece.operations, piece.reference_token, piece.hypothesis_token
        return (
            self.reference.tokens[left : left + reference_length(steps)],
            self.hypothesis.tokens[right : right + hypothesis_length(steps)],
        )

    def joined(self, tokens: Sequence[str]) -> str:
        return ("" if self.by_character else " ").join(tokens)

    def scored(self, piece: Piece) -> tuple[str, str]:
        """The tokens of a piece that were counted as errors, on each side."""
        steps, (left, right) = piece.operations, self.tokens(piece)
        if "C" in steps:
            left = _without_hits(left, steps.replace("I", ""))
            right = _without_hits(right, steps.replace("D", ""))
        return self.joined(left), self.joined(right)

    def scored_if_unclear(self, piece: Piece) -> tuple[str, str] | None:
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

    def groups(self, piece: Piece) -> list[Group]:
        """The wrong tokens of a piece, grouped by spelling. The ranges index its `tokens`."""
        return group_errors(piece.operations, *self.tokens(piece))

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
            left_end, right_end = left + reference_length(steps), right + hypothesis_length(steps)
            if not (one.splits_source(left_end) or other.splits_source(right_end)):
                pieces.append(self.piece(steps, left, right))
                steps, left, right = "", left_end, right_end
        return pieces

    def _shapes(self, piece: Piece) -> Iterator[str]:
        """The path's letters for a piece, as one string for each hit and each group of errors."""
        done = 0
        for ours, theirs in self.groups(piece):
            yield from "C" * (ours.start - done)
            paired = min(len(ours), len(theirs))
            yield "S" * paired + "D" * (len(ours) - paired) + "I" * (len(theirs) - paired)
            done = ours.stop
        yield from piece.operations[len(piece.operations.rstrip("C")) :]

    def forgiven(self) -> list[Forgiven]:
        one, other, texts = self.reference, self.hypothesis, self.utterance.scored.texts
        if one.text == other.text or not texts.has_steps:
            return []
        sides = EditedText(one.text, one.changes), EditedText(other.text, other.changes)
        found, opaque = find_forgiven(self.pieces, *sides), texts.function_steps
        return join_loose_ends(found, sides, opaque) if opaque else found


def _without_hits(tokens: Sequence[str], steps: str) -> list[str]:
    return [token for token, step in zip(tokens, steps, strict=True) if step != "C"]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", text).casefold()))


def aligned_pairs(result: Result) -> Iterator[AlignedPair]:
    """Each utterance, in the unit of the main metric."""
    return (AlignedPair(each, position) for position, each in enumerate(result.utterances))


def counts_characters(unit: Unit) -> bool:
    compiled = unit.split in (Split.CHARACTERS, Split.CHARACTERS_NO_SPACE)
    return compiled or unit.name.startswith("grapheme")


def finders_of(result: Result) -> list[str]:
    """The metrics that can say where in a pair they found fault."""
    measures = result.scorer.measures
    return [
        name
        for name, score in result.scores.items()
        if measures[name].observer and UNMEASURED not in score.sums
    ]
