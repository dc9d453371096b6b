"""Decides whether what looks like ids, labels, times or a title was spoken.

A reader says how likely that is from its own file. The other side of the pair is the witness, and
`_VERDICTS` combines the two. Where they leave it open, the run stops.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from polywer.errors import InputError
from polywer.inputs import cells
from polywer.inputs.folder import Folder, Side
from polywer.inputs.matching import bare_id
from polywer.inputs.transcript import Transcript
from polywer.inputs.witness import Evidence, Mark, evidence_of, marks_between
from polywer.sources.guesses import KINDS, Guess, Unspoken
from polywer.values.segments import Segment

_SPOKEN, _LEFT_OUT, _STOP = False, True, None
# Each row has the verdicts for UNLIKELY, SLIGHT, POSSIBLE, PROBABLE and LIKELY.
_VERDICTS = {
    Evidence.SAYS: (_SPOKEN, _SPOKEN, _SPOKEN, _SPOKEN, _SPOKEN),
    Evidence.LACKS: (_STOP, _LEFT_OUT, _LEFT_OUT, _LEFT_OUT, _LEFT_OUT),
    Evidence.SHARES: (_SPOKEN, _SPOKEN, _STOP, _LEFT_OUT, _LEFT_OUT),
    Evidence.DIFFERS: (_SPOKEN, _SPOKEN, _STOP, _STOP, _LEFT_OUT),
    Evidence.SILENT: (_SPOKEN, _SPOKEN, _STOP, _LEFT_OUT, _LEFT_OUT),
}
_IDS_COMPARED = 1000

# The share of a folder's files whose readers made a guess of some kind. None for a lone file.
Share = Callable[[str], float] | None


class Guessing:
    """Reads each system together with the reference, and holds them to one reading of it.

    Each pair is decided as if its system were alone, so that no system can move another's score.
    """

    def __init__(self, pair: str | None) -> None:
        self._by_id = pair == "id"
        self._first: dict[tuple[str, str | None], tuple[str, str, dict[Guess, bool]]] = {}

    def read(
        self,
        reference: Transcript,
        hypothesis: Transcript,
        shares: tuple[Share, Share] = (None, None),
    ) -> tuple[Transcript, Transcript]:
        """The two sides with every guess decided. Raises `InputError` where one cannot be."""
        if shares == (None, None):
            reference = self._with_ids(reference, hypothesis)
            hypothesis = self._with_ids(hypothesis, reference)
        reference, hypothesis = self._decide(reference, hypothesis, shares, "ids")
        prose = [
            cells.as_prose(side, side.segments)
            if side.has_cells and cells.seem_marked_up(side, side.segments)
            else None
            for side in (reference, hypothesis)
        ]
        one, other = self._decide(prose[0] or reference, prose[1] or hypothesis, shares)
        return (
            reference.with_speech(cells.speech_by_row(one), one) if prose[0] else one,
            hypothesis.with_speech(cells.speech_by_row(other), other) if prose[1] else other,
        )

    def read_folder(self, reference: Side, hypothesis: Side) -> tuple[Side, Side]:
        """A folder and a single file, which is the witness for each file that it has by name.

        Two folders are left as they are, for their files are read in pairs.
        """
        if isinstance(reference, Folder) and isinstance(hypothesis, Transcript):
            file = _alone(hypothesis)
            return self._against(reference, file), file
        if isinstance(reference, Transcript) and isinstance(hypothesis, Folder):
            file = _alone(reference)
            return file, self._against(hypothesis, file)
        return reference, hypothesis

    def _against(self, folder: Folder, file: Transcript) -> Folder:
        by_name: dict[str, list[Segment]] = {}

        def decide(key: str, side: Transcript) -> Transcript:
            if side.undecided() and not by_name:
                for segment in file.segments():
                    name = bare_id(segment.recording or segment.id or "")
                    by_name.setdefault(name, []).append(segment)
            while guess := next(iter(side.undecided()), None):
                witness = file.holding(by_name.get(bare_id(key), []))
                side = _decided(side, witness, guess, folder.share_with)
            self._hold_to_one_reading(side, file.name, None)
            return side

        return folder.decided_by(decide)

    def _decide(
        self,
        reference: Transcript,
        hypothesis: Transcript,
        shares: tuple[Share, Share],
        kind: str | None = None,
    ) -> tuple[Transcript, Transcript]:
        while guess := next(iter(reference.undecided(kind) or hypothesis.undecided(kind)), None):
            reference, hypothesis = (
                _decided(reference, hypothesis, guess, shares[0]),
                _decided(hypothesis, reference, guess, shares[1]),
            )
        self._hold_to_one_reading(reference, hypothesis.name, kind)
        return reference, hypothesis

    def _with_ids(self, side: Transcript, other: Transcript) -> Transcript:
        """Reads the first words as ids if the user says so, or if the other side has those ids."""
        if not self._by_id and (other.shape != "utterances" or other.undecided("ids")):
            return side
        keyed = side.with_ids()
        if keyed is None or self._by_id:
            return keyed or side
        ids = {segment.id for segment in islice(keyed.segments(), _IDS_COMPARED)}
        shared = ids.intersection(segment.id for segment in other.segments())
        return keyed if 2 * len(shared) > len(ids) else side

    def _hold_to_one_reading(self, reference: Transcript, system: str, step: str | None) -> None:
        reading = reference.reader.name, reference.decisions
        first, reader, decisions = self._first.setdefault(
            (reference.name, step), (system, *reading)
        )
        differing = [
            g[0] for g, verdict in decisions.items() if reading[1].get(g, verdict) != verdict
        ]
        if differing or reader != reading[0]:
            kind = differing[0] if differing else "ids"
            raise reference.source.error(
                f"{first} and {system} disagree on whether it has {KINDS[kind]}, but it must be "
                f"read in one way for all systems. Give --spoken {kind} or --unspoken {kind}."
            )


def _alone(side: Transcript) -> Transcript:
    """The file as it reads by its own evidence, its cells too."""
    if not (side.has_cells and cells.seem_marked_up(side, side.segments)):
        return side
    prose = cells.as_prose(side, side.segments)
    return side.with_speech(cells.speech_by_row(prose), prose)


def _decided(side: Transcript, other: Transcript, guess: Guess, share: Share) -> Transcript:
    if guess not in side.undecided():
        return side
    likelihood = side.source.guesses[guess]
    marks = _marks(side, guess)
    if not marks or other.is_empty:
        return side.assuming({guess: likelihood >= Unspoken.PROBABLE})
    evidence, likelihood = _weighed(marks, likelihood, other, guess[0])
    if share is not None and likelihood < Unspoken.PROBABLE and evidence != Evidence.SAYS:
        # A short file gives little evidence, so go by the other files in its folder.
        if share(guess[0]) < 0.1:
            evidence = Evidence.SAYS
        elif share(guess[0]) > 0.5 and guess[0] == "labels":
            likelihood = Unspoken.PROBABLE
    verdict = _VERDICTS[evidence][likelihood]
    if verdict is None:
        raise _ambiguous(side, other, guess[0], marks[0])
    return side.assuming({guess: verdict})


def _weighed(
    marks: list[Mark], likelihood: Unspoken, other: Transcript, kind: str
) -> tuple[Evidence, Unspoken]:
    """The other side's evidence on some doubtful text, and how likely that text is unspoken.

    If the other side has the same text in doubt, the higher of their two likelihoods is used.
    """
    own = {mark.text for mark in marks}
    alike = {guess: theirs for guess, theirs in other.source.guesses.items() if guess[0] == kind}
    for guess, theirs in alike.items():
        their_marks = {mark.text for mark in _marks(other, guess)}
        surer = max(likelihood, theirs)
        if their_marks and (own <= their_marks or their_marks <= own):
            return Evidence.SHARES, surer
        if surer >= Unspoken.PROBABLE and 2 * len(own & their_marks) >= len(own):
            return Evidence.DIFFERS, surer
    least = Unspoken.PROBABLE if likelihood == Unspoken.LIKELY else Unspoken.LIKELY
    witness = other.assuming({guess: theirs >= least for guess, theirs in alike.items()})
    return evidence_of(marks, witness.segments()), likelihood


def _marks(side: Transcript, guess: Guess) -> list[Mark]:
    if guess not in side.marks:
        # A title ends where labels or times begin, so it depends on this guess. Keep it in both
        # readings, so that they differ only in the guess itself.
        spoken, unspoken = (
            side.assuming({("titles", ""): _SPOKEN} | {guess: verdict})
            for verdict in (_SPOKEN, _LEFT_OUT)
        )
        side.marks[guess] = marks_between(spoken.segments(), unspoken.segments())
    return side.marks[guess]


def _ambiguous(side: Transcript, other: Transcript, kind: str, mark: Mark) -> InputError:
    return side.source.error(
        f"it may have {KINDS[kind]}, and {other.name} does not show whether they were spoken. "
        f"Give --spoken {kind} to read this line as {mark.if_spoken!r}, or --unspoken {kind} to "
        f"read it as {mark.if_unspoken!r}.",
        mark.line,
    )
