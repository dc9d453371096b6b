"""Decide how a reference and a hypothesis answer to each other, and pair them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from polywer.errors import InputError
from polywer.inputs import doubts, lines, recordings
from polywer.inputs.folder import Folder, Side
from polywer.inputs.matching import Keyed, Outcome, index, match
from polywer.inputs.transcript import Transcript
from polywer.support.messages import counted
from polywer.values.joined import join
from polywer.values.segments import Pair, Segment

_BY_RECORDING = ("turns", "words")
_NAMED = ("utterances", *_BY_RECORDING)


class Pairing:
    """Pairs one system. `way` is the user's --pair, if any.

    by_time: timed words may be shared out among the reference's turns.
    """

    def __init__(self, way: str | None, outcome: Outcome, *, by_time: bool = True) -> None:
        self._way = way
        self._shares_out = by_time and way is None
        self._outcome = outcome

    def pairs(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        if isinstance(reference, Folder) and isinstance(hypothesis, Folder):
            return self._by_name(reference, hypothesis)
        return self._within(reference, hypothesis, whole=False)

    def _by_name(self, references: Folder, hypotheses: Folder) -> Iterator[Pair]:
        self._outcome.ways["file name"] = None

        def names(folder: Folder) -> Keyed[str]:
            return Keyed(folder.name, lambda: ((key, key) for key in folder.files))

        for name, one, other in match(names(references), names(hypotheses), self._outcome, "file"):
            reference = references.open(one) if one else None
            hypothesis = hypotheses.open(other) if other else None
            if reference and hypothesis:
                reference, hypothesis = doubts.settle(reference, hypothesis, None)
                yield from self._namesakes(name, reference, hypothesis)
            else:
                yield join(name, _all(reference), _all(hypothesis))
            if one and reference:
                references.finish(one, reference)
            if other and hypothesis:
                hypotheses.finish(other, hypothesis)

    def _namesakes(
        self, name: str, reference: Transcript, hypothesis: Transcript
    ) -> Iterator[Pair]:
        policy = self._outcome.policy
        for side, plural in ((reference, "references"), (hypothesis, "hypotheses")):
            if policy == "error":
                side.refuse_if_empty()
            self._outcome.missing[plural] += side.is_empty
        if policy == "skip" and (reference.is_empty or hypothesis.is_empty):
            return
        for pair in self._within(reference, hypothesis, whole=True):
            pair.id = name if pair.id in (None, name) else f"{name}/{pair.id}"
            yield pair

    def _within(self, reference: Side, hypothesis: Side, *, whole: bool) -> Iterator[Pair]:
        """`whole` keeps two plain texts in one piece even if they have as many lines."""
        shapes = reference.shape, hypothesis.shape
        if self._way == "line":
            return self._by_line(reference, hypothesis)
        if shapes[0] in _NAMED and shapes[1] in _NAMED:
            if shapes == ("utterances", "utterances"):
                if self._way != "document":
                    return self._by_id(reference, hypothesis)
            elif shapes == ("turns", "words") and self._shares_out and _timed(reference):
                return self._by_time(reference, hypothesis)
            else:
                return self._by_recording(reference, hypothesis)
        elif self._way == "id" and not whole:
            bare = hypothesis if shapes[0] in _NAMED else reference
            raise InputError(f"{bare.name} has no ids to pair by. Leave out --pair id.")
        elif self._way != "document":
            if shapes == ("lines", "lines") and not whole:
                return self._by_line(reference, hypothesis)
            _refuse_ids_on_one_side(reference, hypothesis)
            _refuse_ids_on_one_side(hypothesis, reference)
        return self._as_document(reference, hypothesis)

    def _by_id(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._outcome.ways["id"] = None
        for key, one, other in match(_by_ids(reference), _by_ids(hypothesis), self._outcome):
            yield join(key, (one,) if one else (), (other,) if other else ())

    def _by_line(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        count, other_count = lines.common_length(reference.segments(), hypothesis.segments())
        if count != other_count:
            if self._way or (_is_table(reference) and _is_table(hypothesis)):
                raise InputError(
                    f"{reference.name} has {count:,} lines and {hypothesis.name} has "
                    f"{other_count:,}, so they cannot be paired line by line. Give --pair "
                    "document to score each as one text."
                )
            self._outcome.note(
                f"{reference.name} has {counted(count, 'line')} and "
                f"{hypothesis.name} has {other_count:,}, so each was scored as one document."
            )
            yield from self._as_document(reference, hypothesis)
            return

        def in_step() -> Iterator[tuple[Segment, Segment]]:
            return zip(reference.segments(), hypothesis.segments(), strict=False)

        if cause := lines.slip(in_step(), count):
            message = f"{reference.name} and {hypothesis.name} have as many lines, but {cause}."
            if self._way is None:
                raise InputError(f"{message} To score them as they stand, give --pair line.")
            self._outcome.note(message)
        self._outcome.ways["line"] = None
        for number, (one, other) in enumerate(in_step(), 1):
            yield join(one.id or str(number), (one,), (other,))

    def _as_document(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._outcome.ways["document"] = None
        ones, others = _in_order(reference), _in_order(hypothesis)
        if reference.shape == hypothesis.shape == "utterances":
            places = {segment.id: place for place, segment in enumerate(ones)}
            if all(segment.id in places for segment in others):
                others.sort(key=lambda segment: places[segment.id])
        yield self._whole(None, ones, others)

    def _by_recording(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._outcome.ways["recording"] = None
        for key, ones, others in self._recordings(reference, hypothesis, by_channel=False):
            channels = recordings.channels(ones)
            if len(channels) > 1 and channels == recordings.channels(others):
                # People on two channels talk over each other, so time alone would mix their words.
                for segments in (ones, others):
                    segments.sort(key=lambda segment: (segment.channel or "").upper())
            yield self._whole(key, ones, others)

    def _by_time(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._outcome.ways["time"] = None
        channels = [recordings.channels(side.segments()) for side in (reference, hypothesis)]
        by_channel = all(channels) and max(map(len, channels)) > 1
        for key, turns, words in self._recordings(reference, hypothesis, by_channel=by_channel):
            if not turns:
                yield join(key, (), words)
            for number, (turn, own) in enumerate(recordings.share_out(turns, words), 1):
                yield join(f"{key.replace(' ', '-')}-{number}", (turn,), own)

    def _recordings(
        self, reference: Side, hypothesis: Side, *, by_channel: bool
    ) -> Iterator[tuple[str, list[Segment], list[Segment]]]:
        def grouped(side: Side) -> Keyed[list[Segment]]:
            if side.shape == "utterances":
                # Grouping would hide a repeated id.
                index(_by_ids(side), lambda segment: None)
            return Keyed(side.name, recordings.group(side.segments(), by_channel=by_channel).items)

        matched = match(grouped(reference), grouped(hypothesis), self._outcome, "recording")
        return ((key, ones or [], others or []) for key, ones, others in matched)

    def _whole(self, key: str | None, ones: Sequence[Segment], others: Sequence[Segment]) -> Pair:
        scored = [segment for segment in ones if not segment.ignored]
        return join(key, scored, recordings.outside_ignored(ones, others))


def _refuse_ids_on_one_side(side: Side, other: Side) -> None:
    """One text can stand against a single recording or utterance, but not against several."""
    if side.shape not in _NAMED or (isinstance(other, Transcript) and other.is_empty):
        return
    names = {
        segment.recording or (segment.id if segment.start is None else None)
        for segment in side.segments()
    }
    if len(names) > 1:
        noun = "ids" if side.shape == "utterances" else "recordings"
        raise InputError(
            f"{side.name} has {len(names):,} {noun}, such as {min(map(str, names))!r}, but "
            f"{other.name} has none. Give --pair line or --pair document if the two are in the "
            "same order. If those are words, not ids, give --input-format text."
        )


def _by_ids(side: Side) -> Keyed[Segment]:
    def items() -> Iterator[tuple[str, Segment]]:
        for segment in side.segments():
            if segment.id is None:
                raise InputError(
                    f"{segment.file}, line {segment.line}: the id is empty. Fill it in, or give "
                    "--pair line to pair the rows in order."
                )
            yield segment.id, segment

    def place(segment: Segment) -> str:
        return f"{'' if segment.file == side.name else f'{segment.file} '}line {segment.line}"

    return Keyed(side.name, items, place)


def _in_order(side: Side) -> list[Segment]:
    if side.shape not in _BY_RECORDING:
        return list(side.segments())
    groups = recordings.group(side.segments(), by_channel=False)
    return [segment for members in groups.values() for segment in members]


def _all(transcript: Transcript | None) -> list[Segment]:
    return [s for s in _in_order(transcript) if not s.ignored] if transcript else []


def _timed(side: Side) -> bool:
    return all(segment.end is not None for segment in side.segments())


def _is_table(side: Side) -> bool:
    return isinstance(side, Transcript) and side.is_table
