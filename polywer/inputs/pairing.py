"""Decides how the texts of a reference and a hypothesis correspond, and pairs them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import TypeGuard

from polywer.errors import InputError
from polywer.inputs import by_line, keys, recordings, serial_ids
from polywer.inputs.by_id import Keyed, match, unique_items
from polywer.inputs.folder import NAMED, Folder, Side
from polywer.inputs.guessing import Guessing
from polywer.inputs.outcome import PairingOutcome
from polywer.inputs.transcript import Table, Transcript
from polywer.sources.options import InputOptions
from polywer.values.joined import join
from polywer.values.segments import Pair, Segment

_ROWS_CHECKED = 5000


class SharedReference:
    """What all the systems of a run must share: one reading of the reference, cut in one way."""

    def __init__(self, options: InputOptions) -> None:
        self.guessing = Guessing(options.pair)
        self._first: dict[str, tuple[str, str]] = {}

    def require_same_pieces(self, reference: Side, system: str, way: str) -> None:
        """Raises `InputError` if another system has had the reference in other pieces."""
        first, first_way = self._first.setdefault(reference.name, (system, way))
        if way != first_way and _pieces(reference, way) != _pieces(reference, first_way):
            raise InputError(
                f"{first} would be paired with {reference.name} by {first_way}, and {system} by "
                f"{way}, so their scores could not be compared. Give --pair document to score "
                "both whole, or score them in separate runs."
            )


class Pairing:
    """Pairs one system.

    by_time: timed words may be shared out among the reference's turns.
    """

    def __init__(
        self,
        options: InputOptions,
        outcome: PairingOutcome,
        shared: SharedReference,
        *,
        by_time: bool,
    ) -> None:
        self._way = options.pair
        self._finds_keys = options.pair != "line" and not options.id_column
        self._shares_out = by_time and options.pair is None
        self._outcome = outcome
        self._shared = shared

    def pairs(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        if isinstance(reference, Folder) and isinstance(hypothesis, Folder):
            return self._by_name(reference, hypothesis)
        if _has_datasets(reference) and _has_datasets(hypothesis):
            return self._by_dataset(reference, hypothesis)
        return self._counting_missing(reference, hypothesis)

    def _counting_missing(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        yield from self._within(reference, hypothesis, whole=False)
        for side, plural in ((reference, "references"), (hypothesis, "hypotheses")):
            # Rows that were skipped have been counted already, as ids without a partner.
            if isinstance(side, Table) and self._outcome.policy == "empty":
                self._outcome.missing.update(side.missing)
            elif isinstance(side, Transcript):
                self._outcome.missing[plural] += side.is_empty

    def _by_dataset(self, reference: Table, hypothesis: Table) -> Iterator[Pair]:
        """A data set at a time, so that ids may start again in each."""
        pairs: Iterator[Pair]
        for name in dict.fromkeys([*reference.datasets, *hypothesis.datasets]):
            one, other = reference.of_dataset(name), hypothesis.of_dataset(name)
            if name not in hypothesis.datasets:
                pairs = (join(each.id, [each], []) for each in one.segments())
                pairs = self._without_partners(pairs, name, hypothesis, "hypotheses")
            elif name not in reference.datasets:
                pairs = (join(each.id, [], [each]) for each in other.segments())
                pairs = self._without_partners(pairs, name, reference, "references")
            else:
                pairs = self._counting_missing(one, other)
            for pair in pairs:
                pair.dataset = name
                yield pair

    def _without_partners(
        self, pairs: Iterator[Pair], dataset: str | None, lacking: Table, plural: str
    ) -> Iterator[Pair]:
        if self._outcome.policy == "error":
            raise InputError(
                f"{lacking.name} has no rows of the data set {dataset!r}. Give --missing empty to "
                "score what is missing as empty text, or --missing skip to leave it out."
            )
        for pair in pairs:
            self._outcome.missing[plural] += 1
            if self._outcome.policy == "empty":
                yield pair

    def _record_way(self, way: str, reference: Side, hypothesis: Side) -> None:
        self._shared.require_same_pieces(reference, hypothesis.name, way)
        self._outcome.ways[way] = None

    def _by_name(self, references: Folder, hypotheses: Folder) -> Iterator[Pair]:
        self._outcome.ways["file name"] = None

        def names(folder: Folder) -> Keyed[str]:
            return Keyed(folder.name, lambda: ((key, key) for key in folder.files))

        shares = references.share_with, hypotheses.share_with
        for name, one, other in match(names(references), names(hypotheses), self._outcome, "file"):
            reference = references.open(one) if one else None
            hypothesis = hypotheses.open(other) if other else None
            if reference and hypothesis:
                reference, hypothesis = self._shared.guessing.read(reference, hypothesis, shares)
                yield from self._two_files(name, reference, hypothesis)
            else:
                yield join(name, _scored(reference), _scored(hypothesis))
            if one and reference:
                references.finish(one, reference)
            if other and hypothesis:
                hypotheses.finish(other, hypothesis)

    def _two_files(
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
        way = self._way
        if way == "line":
            return self._by_line(reference, hypothesis)
        if self._finds_keys:
            if way != "document" and any(columns := keys.shared_keys(reference, hypothesis)):
                return self._by_id(reference, hypothesis, columns)
            if (
                way != "id"
                and isinstance(reference, Table)
                and isinstance(hypothesis, Table)
                and serial_ids.are_segment_numbers(reference, hypothesis)
            ):
                reference, hypothesis = reference.without_ids(), hypothesis.without_ids()
        if reference.shape in NAMED and hypothesis.shape in NAMED:
            return self._both_named(reference, hypothesis)
        if way == "id" and not whole:
            bare = hypothesis if reference.shape in NAMED else reference
            raise InputError(f"{bare.name} has no ids to pair by. Leave out --pair id.")
        if way != "document":
            are_lines = _is_lines(reference, hypothesis), _is_lines(hypothesis, reference)
            if all(are_lines) and not whole:
                return self._by_line(reference, hypothesis)
        return self._as_document(reference, hypothesis)

    def _both_named(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        shapes = reference.shape, hypothesis.shape
        if shapes == ("utterances", "utterances"):
            if self._way == "document":
                return self._as_document(reference, hypothesis)
            return self._by_id(reference, hypothesis, keys.Keys())
        if shapes == ("turns", "words") and self._shares_out and _has_end_times(reference):
            return self._by_time(reference, hypothesis)
        return self._by_recording(reference, hypothesis)

    def _by_id(self, reference: Side, hypothesis: Side, columns: keys.Keys) -> Iterator[Pair]:
        self._record_way("id", reference, hypothesis)
        if self._way is None and not any(columns) and self._finds_keys:
            _refuse_mismatched_rows(reference, hypothesis)
        self._outcome.key = columns.hypothesis or columns.reference
        sides = _keyed(reference, columns.reference), _keyed(hypothesis, columns.hypothesis)
        for key, one, other in match(*sides, self._outcome):
            yield join((one and one.id) or key, (one,) if one else (), (other,) if other else ())

    def _by_line(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        count, other_count = by_line.common_length(_lines(reference), _lines(hypothesis))
        if count != other_count:
            if self._way or (isinstance(reference, Table) and isinstance(hypothesis, Table)):
                raise InputError(
                    f"{reference.name} has {count:,} lines and {hypothesis.name} has "
                    f"{other_count:,}, so they cannot be paired line by line. Give --pair "
                    "document to score each as one text."
                )
            yield from self._as_document(reference, hypothesis)
            return

        def in_step() -> Iterator[tuple[Sequence[Segment], Sequence[Segment]]]:
            return zip(_lines(reference), _lines(hypothesis), strict=False)

        self._record_way("line", reference, hypothesis)
        if cause := by_line.mismatch(in_step(), count):
            message = f"{reference.name} and {hypothesis.name} have as many lines, but {cause}."
            if self._way is None:
                raise InputError(f"{message} To score them as they stand, give --pair line.")
            self._outcome.note(message)
        for number, (ones, others) in enumerate(in_step(), 1):
            yield join(ones[0].id or str(number), ones, others)

    def _as_document(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._record_way("document", reference, hypothesis)
        ones, others = _in_order(reference), _in_order(hypothesis)
        if reference.shape == hypothesis.shape == "utterances":
            places = {segment.id: place for place, segment in enumerate(ones)}
            if all(segment.id in places for segment in others):
                others.sort(key=lambda segment: places[segment.id])
        yield _whole(None, ones, others)

    def _by_recording(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._record_way("recording", reference, hypothesis)
        for key, ones, others in self._recordings(reference, hypothesis, by_channel=False):
            channels = recordings.channels(ones)
            if len(channels) > 1 and channels == recordings.channels(others):
                # People on two channels talk over each other, so time alone would mix their words.
                for segments in (ones, others):
                    segments.sort(key=lambda segment: (segment.channel or "").upper())
            yield _whole(key, ones, others)

    def _by_time(self, reference: Side, hypothesis: Side) -> Iterator[Pair]:
        self._record_way("time", reference, hypothesis)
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
                deque(unique_items(_keyed(side)), maxlen=0)
            return Keyed(side.name, recordings.group(side.segments(), by_channel=by_channel).items)

        matched = match(grouped(reference), grouped(hypothesis), self._outcome, "recording")
        return ((key, ones or [], others or []) for key, ones, others in matched)


def _whole(key: str | None, ones: Sequence[Segment], others: Sequence[Segment]) -> Pair:
    scored = [segment for segment in ones if not segment.ignored]
    return join(key, scored, recordings.outside_ignored(ones, others))


def _has_datasets(side: Side) -> TypeGuard[Table]:
    return isinstance(side, Table) and bool(side.datasets)


def _refuse_mismatched_rows(reference: Side, hypothesis: Side) -> None:
    """Ids that are only row numbers prove nothing, so check the order as for plain lines."""
    if not (isinstance(reference, Table) and isinstance(hypothesis, Table)):
        return
    ones, others = (
        list(islice(side.segments(), _ROWS_CHECKED)) for side in (reference, hypothesis)
    )
    if len(ones) == len(others) and all(map(serial_ids.are_row_numbers, (ones, others))):
        rows = zip(zip(ones), zip(others), strict=True)
        if cause := by_line.mismatch(rows, len(ones)):
            raise InputError(
                f"the ids of {reference.name} and {hypothesis.name} only count the rows, and "
                f"{cause}. To score the rows as they stand, give --pair line."
            )


def _is_lines(side: Side, other: Side) -> bool:
    """Whether only their order tells its texts apart. `other` has no ids to match its own."""
    if serial_ids.are_line_numbers(side):
        return True
    _refuse_ids_on_one_side(side, other)
    return side.shape == "lines"


def _refuse_ids_on_one_side(side: Side, other: Side) -> None:
    """One text can stand against a single recording or utterance, but not against several."""
    if side.shape not in NAMED or (isinstance(other, Transcript) and other.is_empty):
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
            "same order. If those are words, not ids, give --spoken ids."
        )


def _keyed(side: Side, column: str | None = None) -> Keyed[Segment]:
    def items() -> Iterator[tuple[str, Segment]]:
        for segment in side.segments():
            key = keys.key_of(segment, column) if column else segment.id
            if key is None:
                raise InputError(
                    f"{segment.file}, line {segment.line}: the id is empty. Fill it in, or give "
                    "--pair line to pair the rows in order."
                )
            yield key, segment

    def place(segment: Segment) -> str:
        return f"{'' if segment.file == side.name else f'{segment.file} '}line {segment.line}"

    return Keyed(side.name, items, place)


def _in_order(side: Side) -> list[Segment]:
    if side.shape not in ("turns", "words"):
        segments = list(side.segments())
        if isinstance(side, Table) and recordings.is_timeline(segments):
            segments.sort(key=lambda segment: (segment.recording or "", segment.start))
        return segments
    groups = recordings.group(side.segments(), by_channel=False)
    return [segment for members in groups.values() for segment in members]


def _scored(transcript: Transcript | None) -> list[Segment]:
    return [s for s in _in_order(transcript) if not s.ignored] if transcript else []


def _has_end_times(side: Side) -> bool:
    return all(segment.end is not None for segment in side.segments())


def _lines(side: Side) -> Iterable[Sequence[Segment]]:
    """A line of text has several segments where the speaker changes within it."""
    if isinstance(side, Transcript) and side.source.details.get("labels_within_lines"):
        return (list(same) for _, same in groupby(side.segments(), attrgetter("line")))
    return zip(side.segments())


def _pieces(reference: Side, way: str) -> int:
    """How many pairs a way of pairing makes of the reference."""
    segments = [segment for segment in reference.segments() if segment.text.strip()]
    if way == "recording":
        return len(recordings.group(segments, by_channel=False))
    if way == "line":
        return sum(bool(line[0].text.strip()) for line in _lines(reference))
    return 1 if way == "document" else len(segments)
