"""The transcripts of one test set as passages: a reference, and each system's version of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePath
from typing import Any, NamedTuple

from polywer.comparison.labels import pair_label, segment_label
from polywer.explanation.marked import Marked
from polywer.listing.consensus import FEWEST_SYSTEMS, agreements
from polywer.listing.moves import Moves
from polywer.listing.places import locators, name_of, side_by_side
from polywer.measuring.batch import Batch
from polywer.output.html.audio import Audio
from polywer.output.html.cutting import passage_starts
from polywer.output.html.stats import Flagged, PassageCounts, ResultStats
from polywer.output.html.versions import Versions
from polywer.output.listing.formatting import clock
from polywer.scoring.results import Result
from polywer.values.segments import Pair, Segment
from polywer.values.sums import row


class SuspectPassage(NamedTuple):
    """Where nearly all systems agree against the reference, and what the first of them wrote."""

    reference: str
    hypothesis: str
    passage: int


@dataclass
class Gathered:
    """The statistics of one test set's results. `suspects` is None if none were looked for."""

    all_stats: list[ResultStats]
    suspects: list[SuspectPassage] | None = None


@dataclass
class _Sharing:
    """Systems that wrote the same for one pair, each with the pair's position in its result."""

    versions: Versions
    positions: dict[ResultStats, int] = field(default_factory=dict)


class Transcripts:
    """Gathers the data that templates/script/data.js reads.

    columns: those of the input that the page can filter by. No others are written.
    baseline: the system against which the others' errors are flagged as fixed or introduced.
    """

    def __init__(self, columns: Iterable[str], baseline: str | None, audio: Audio) -> None:
        self.columns = list({name.casefold(): name for name in ("speaker", *columns)}.values())
        self.all_stats: list[ResultStats] = []
        self.passages: list[list[Any]] = []
        self._baseline, self._audio = baseline, audio

    def add(self, results: Sequence[Result]) -> Gathered:
        """Takes the systems of one test set together."""
        all_stats = [ResultStats(each, at) for at, each in enumerate(results, len(self.all_stats))]
        self.all_stats += all_stats
        gathered, old = Gathered(all_stats), None
        alike = len({result.primary.recipe.digest for result in results}) == 1
        if alike and not all_stats[0].aligns_itself:
            old = next((each for each in all_stats if each.result.system == self._baseline), None)
            if len(results) >= FEWEST_SYSTEMS:
                gathered.suspects = []
        for stats in all_stats:
            if old and stats is not old:
                stats.moves = Moves(old.result, stats.result)
        for pairs in side_by_side(results):
            starts, groups = _versions(all_stats, pairs)
            if old:
                _flag_changes(groups, old)
            if gathered.suspects is not None:
                gathered.suspects += _flag_suspects(groups, all_stats, len(self.passages))
            self._add_passages(starts, groups)
        return gathered

    def _add_passages(self, starts: Sequence[int], groups: Sequence[_Sharing]) -> None:
        first, number = groups[0].versions, len(self.passages)
        stats, position = next(iter(groups[0].positions.items()))
        pair, text = first.marked.pair, first.marked.reference.text
        is_only = stats.result.primary.utterances == 1
        name = (pair.id or "") if is_only else name_of(pair, position)
        reference, places = locators(pair)[0], _places(starts, groups)
        # A pair of several passages is a recording itself.
        recording = _recording(pair, stats, name if len(starts) > 1 else "")
        for at, (start, end) in enumerate(pairwise([*starts, len(text)])):
            segment = reference.segment(start)
            audio = self._audio.number(pair, segment, is_only or len(starts) > 1)
            self.passages.append(
                [
                    name,
                    recording,
                    *places[at],
                    text[start:end],
                    [_label(pair, segment, column) for column in self.columns],
                    None if audio is None else [audio, start, len(text)],
                    [_version_data(group, at) for group in groups],
                ]
            )
        for group in groups:
            stretches = [
                PassageCounts(number + at, name, places[at][0], version.errors, version.length)
                for at, version in enumerate(group.versions.passages)
            ]
            for stats, position in group.positions.items():
                _learn(stats, group.versions, stretches)
                if recording:
                    utterance = stats.utterances[position]
                    sums = row(utterance.scored.columns[stats.result.main], utterance.index)
                    stats.recordings.setdefault(recording, []).append(sums)


def _versions(
    all_stats: Sequence[ResultStats], pairs: Sequence[tuple[Batch, int, int] | None]
) -> tuple[list[int], list[_Sharing]]:
    """Where one pair's passages start, and its versions. Identical outputs share a version."""
    starts: list[int] = []
    groups: dict[object, _Sharing] = {}
    for stats, given in zip(all_stats, pairs, strict=True):
        if given is None:
            continue
        batch, index, position = given
        pair = batch.texts.pairs[index]
        labels = [(each.start, each.end, each.speaker) for each in pair.hypothesis_segments]
        recipes = [score.recipe.digest for score in stats.result.scores.values()]
        key = pair.hypothesis, *labels, *recipes
        if key not in groups:
            marked = Marked(batch, index, position)
            starts = starts or passage_starts(marked.reference)
            versions = Versions(marked, starts)
            if not stats.aligns_itself:
                versions.add_errors()
            for metric in stats.finders:
                as_errors = stats.aligns_itself and metric == stats.result.main
                findings = stats.utterances[position].findings(metric)
                versions.add_findings(metric, findings, as_errors)
            groups[key] = _Sharing(versions)
        groups[key].positions[stats] = position
    return starts, list(groups.values())


def _flag_changes(groups: Sequence[_Sharing], old: ResultStats) -> None:
    before = next((group for group in groups if old in group.positions), None)
    for group in groups:
        if before is None or group is before:
            continue
        marked, found = group.versions.marked, []
        for stats, position in group.positions.items():
            assert stats.moves is not None
            positions = before.positions[old], position
            found = stats.moves.add(before.versions.marked, marked, positions)
        for shift in found:
            count = str(abs(shift.new.errors - shift.old.errors))
            terms = [term for term, _ in shift.moved_terms(marked.by_character)]
            group.versions.flag(shift.kind, count, shift.start, shift.end, terms)


def _flag_suspects(
    groups: Sequence[_Sharing], all_stats: Sequence[ResultStats], first_passage: int
) -> list[SuspectPassage]:
    own = {stats: group.versions for group in groups for stats in group.positions}
    suspects = []
    for start, end, heard in agreements([own[r].marked if r in own else None for r in all_stats]):
        first, said = next(iter(heard.items()))
        marked = own[all_stats[first]].marked
        texts = marked.reference.text[start:end], marked.hypothesis.text[said.start : said.end]
        label = f"{len(heard)} of {len(all_stats)}"
        for versions in {own[all_stats[at]] for at in heard}:
            passage = versions.flag("suspect", label, start, end, [])
        for at, each in heard.items():
            all_stats[at].suspect_errors += each.errors
        suspects.append(SuspectPassage(*texts, first_passage + passage))
    return suspects


def _learn(stats: ResultStats, versions: Versions, stretches: Sequence[PassageCounts]) -> None:
    stats.stretches += stretches
    if versions.entries:
        stats.errors.update(versions.entries)
    if versions.steps:
        stats.forgiven.update(versions.steps)
    for kind, label, size, passage, time in versions.flagged:
        stretch = stretches[passage]
        if time is not None:
            stretch = stretch._replace(place=clock(time))
        stats.flagged.append(Flagged(kind, label, size, stretch))


def _version_data(group: _Sharing, passage: int) -> list[Any]:
    version = group.versions.passages[passage]
    return [
        [stats.number for stats in group.positions],
        version.hypothesis,
        version.errors,
        version.length,
        version.marks,
        version.forgiven,
        version.findings,
        version.flags,
    ]


def _recording(pair: Pair, stats: ResultStats, default: str) -> str:
    """The recording that a turn names, or else the file of a folder that holds the pair."""
    segments = pair.reference_segments
    if segments and segments[0].recording and segments[0].recording == segments[-1].recording:
        return segments[0].recording
    return stats.files.get(pair.reference_file or "", default)


def _places(starts: Sequence[int], groups: Sequence[_Sharing]) -> list[tuple[str, float | None]]:
    """For each passage, its time or else its file and line, and its time in seconds."""
    pair = groups[0].versions.marked.pair
    reference = locators(pair)[0]
    hypotheses = [(group.versions, locators(group.versions.marked.pair)[1]) for group in groups]
    is_alone = len(groups) == len(groups[0].positions) == 1
    places: list[tuple[str, float | None]] = []
    for at, start in enumerate(starts):
        ours = reference.place(start)
        theirs = [
            locator.place(versions.hypothesis_start(at))
            for versions, locator in hypotheses
            if versions.passages[at].hypothesis
        ]
        time = next((place.time for place in [ours, *theirs] if place.time is not None), None)
        file, line, _, _ = theirs[0] if is_alone and theirs and theirs[0].line else ours
        # Tables that hold both sides give each system a file of its own.
        is_common = is_alone or pair.reference_file != pair.hypothesis_file
        if time is not None:
            places.append((clock(time), time))
        elif file and line and is_common and (len(starts) == 1 or len(pair.reference_segments) > 1):
            places.append((f"{_base_name(file)}:{line}", None))
        else:
            places.append((f"part {at + 1}" if len(starts) > 1 else "", None))
    return places


@lru_cache(maxsize=256)
def _base_name(path: str) -> str:
    """Folders are left out, since pages are passed on."""
    return PurePath(path).name


def _label(pair: Pair, segment: Segment | None, column: str) -> str | None:
    if segment and len(pair.reference_segments) > 1:
        return segment_label(segment, column) or pair_label(
            replace(pair, reference_segments=()), column
        )
    return pair_label(pair, column)
