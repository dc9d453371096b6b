"""Decides whether what looks like ids, labels, times or a title was spoken.

A reader says how likely that is from its own file. The other side of the pair is the *witness*:
it may have that text or lack it. `_VERDICTS` combines the two. Where they leave it open, the
run stops.
"""

from __future__ import annotations

from collections.abc import Callable

from polywer.errors import InputError
from polywer.inputs.by_id import bare_id
from polywer.inputs.cell_labels import prose_in_cells
from polywer.inputs.evidence import Evidence, Omission, are_in, evidence_of, omissions_between
from polywer.inputs.folder import Folder, Side
from polywer.inputs.transcript import Transcript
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

# The share of a folder's files whose readers made a guess of some kind. None for a lone file.
Share = Callable[[str], float] | None


class Guessing:
    """Reads each system together with the reference, and holds them to one reading of it.

    Each pair is decided as if its system were alone, so that no system can move another's score.
    """

    def __init__(self, pair: str | None) -> None:
        self._by_id = pair == "id"
        # By reference and kind of guess: the first system, and its reader and decisions.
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
        prose = prose_in_cells(reference), prose_in_cells(hypothesis)
        one, other = self._decide(prose[0] or reference, prose[1] or hypothesis, shares)
        return (
            reference.with_speech_of(one) if prose[0] else one,
            hypothesis.with_speech_of(other) if prose[1] else other,
        )

    def read_sides(self, reference: Side, hypothesis: Side) -> tuple[Side, Side]:
        """As `read`. Against a folder, a single file is the witness for each file that it names."""
        if isinstance(reference, Transcript) and isinstance(hypothesis, Transcript):
            return self.read(reference, hypothesis)
        if isinstance(reference, Folder) and isinstance(hypothesis, Transcript):
            file = _alone(hypothesis)
            return self._against(reference, file), file
        if isinstance(reference, Transcript) and isinstance(hypothesis, Folder):
            file = _alone(reference)
            return file, self._against(hypothesis, file)
        return reference, hypothesis  # the files of two folders are read as they are paired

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
        ids = {segment.id for segment in keyed.segments()}
        shared = ids.intersection(segment.id for segment in other.segments())
        return keyed if 2 * len(shared) > len(ids) else side

    def _hold_to_one_reading(self, reference: Transcript, system: str, kind: str | None) -> None:
        """Raises `InputError` if another system has led to other decisions on the reference."""
        reader, decisions = reference.reader.name, reference.decisions
        first, first_reader, first_decisions = self._first.setdefault(
            (reference.name, kind), (system, reader, decisions)
        )
        differing = [
            guess[0]
            for guess, verdict in first_decisions.items()
            if decisions.get(guess, verdict) != verdict
        ]
        if differing or reader != first_reader:
            kind = differing[0] if differing else "ids"
            raise reference.source.error(
                f"{first} and {system} disagree on whether it has {KINDS[kind]}, but it must be "
                f"read in one way for all systems. Give --spoken {kind} or --unspoken {kind}."
            )


def _alone(side: Transcript) -> Transcript:
    """The file as it reads by its own evidence, its cells too."""
    prose = prose_in_cells(side)
    return side.with_speech_of(prose) if prose else side


def _decided(side: Transcript, other: Transcript, guess: Guess, share: Share) -> Transcript:
    """`side` with one guess decided, by the evidence of `other`."""
    if guess not in side.undecided():
        return side
    likelihood = side.source.guesses[guess]
    omissions = _omissions(side, guess)
    if not omissions or other.is_empty:
        return side.assuming({guess: likelihood >= Unspoken.PROBABLE})
    if guess[0] == "struck":
        # Words that the other side has may be a system's error, which a person struck out.
        if are_in(omissions, other.segments()):
            raise _ambiguous(side, other, guess[0], omissions[0])
        return side.assuming({guess: _LEFT_OUT})
    evidence, likelihood = _weighed(omissions, likelihood, other, guess[0])
    if share is not None and likelihood < Unspoken.PROBABLE and evidence != Evidence.SAYS:
        # A short file gives little evidence, so go by the other files in its folder.
        if share(guess[0]) < 0.1:
            evidence = Evidence.SAYS
        elif share(guess[0]) > 0.5 and guess[0] == "labels":
            likelihood = Unspoken.PROBABLE
    verdict = _VERDICTS[evidence][likelihood]
    if verdict is None:
        raise _ambiguous(side, other, guess[0], omissions[0])
    return side.assuming({guess: verdict})


def _weighed(
    omissions: list[Omission], likelihood: Unspoken, other: Transcript, kind: str
) -> tuple[Evidence, Unspoken]:
    """The other side's evidence on some doubtful text, and how likely that text is unspoken.

    If the other side has the same text in doubt, the higher of their two likelihoods is used.
    """
    own = {omission.text for omission in omissions}
    alike = {guess: theirs for guess, theirs in other.source.guesses.items() if guess[0] == kind}
    for guess, theirs in alike.items():
        their_texts = {omission.text for omission in _omissions(other, guess)}
        surer = max(likelihood, theirs)
        if own != their_texts and own & their_texts and _are_list_letters(guess, other, own):
            # Letters that only count lines would be the same on both sides, so these were heard.
            return Evidence.SAYS, likelihood
        if their_texts and (own <= their_texts or their_texts <= own):
            return Evidence.SHARES, surer
        if surer >= Unspoken.PROBABLE and 2 * len(own & their_texts) >= len(own):
            return Evidence.DIFFERS, surer
    # In the witness, leave out its own doubtful text where that is the likelier to be unspoken.
    least = Unspoken.PROBABLE if likelihood == Unspoken.LIKELY else Unspoken.LIKELY
    witness = other.assuming({guess: theirs >= least for guess, theirs in alike.items()})
    return evidence_of(omissions, witness.segments()), likelihood


def _are_list_letters(guess: Guess, side: Transcript, texts: set[str]) -> bool:
    return guess[0] == "ids" and side.shape != "utterances" and all(map(str.isalpha, texts))


def _omissions(side: Transcript, guess: Guess) -> list[Omission]:
    """What the file loses if the guess is right."""
    if guess not in side.omissions:
        # A title ends where labels or times begin, so it depends on this guess. Keep it in both
        # readings, so that they differ only in the guess itself.
        spoken, unspoken = (
            side.assuming({("titles", ""): _SPOKEN} | {guess: verdict})
            for verdict in (_SPOKEN, _LEFT_OUT)
        )
        side.omissions[guess] = omissions_between(spoken.segments(), unspoken.segments())
    return side.omissions[guess]


def _ambiguous(side: Transcript, other: Transcript, kind: str, omission: Omission) -> InputError:
    return side.source.error(
        f"it may have {KINDS[kind]}, and {other.name} does not show whether they were spoken. "
        f"Give --spoken {kind} to read this line as {omission.if_spoken!r}, or --unspoken {kind} "
        f"to read it as {omission.if_unspoken!r}.",
        omission.line,
    )
