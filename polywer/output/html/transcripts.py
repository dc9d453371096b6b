"""The transcripts of one test set as passages: a reference, and each system's version of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePath
from typing import Any, TypeAlias

from polywer.comparison.labels import pair_label, segment_label
from polywer.explanation.aligned import AlignedPair
from polywer.listing.changes import ChangeTally, changes_in
from polywer.listing.lineup import line_up, pair_name
from polywer.listing.model import Suspect
from polywer.listing.suspects import suspects_in
from polywer.output.formatting import clock
from polywer.output.html.audio import Audio
from polywer.output.html.cutting import passage_starts
from polywer.output.html.stats import PassageCounts, ResultStats
from polywer.output.html.version import PairVersion
from polywer.scoring.results import Result
from polywer.support.groups import grouped_by
from polywer.values.segments import Pair, Segment
from polywer.values.sums import row

# One pair in each result that has it. Systems that wrote the same share one version.
_Versions: TypeAlias = dict[ResultStats, PairVersion]


class Transcripts:
    """Gathers the data that templates/script/data.js reads, and the statistics of each result.

    columns: those of the input that the page can filter by. No others are written.
    baseline: the system against which the others' errors are flagged as fixed or introduced.
    suspects: by test set, each suspect reference and the number of its passage.
    """

    def __init__(self, columns: Iterable[str], baseline: str | None, audio: Audio) -> None:
        self.columns = list({name.casefold(): name for name in ("speaker", *columns)}.values())
        self.all_stats: list[ResultStats] = []
        self.passages: list[list[Any]] = []
        self.suspects: dict[str, list[tuple[Suspect, int]]] = {}
        self._baseline, self._audio = baseline, audio

    def add(self, results: Sequence[Result]) -> list[ResultStats]:
        """Takes the systems of one test set together."""
        all_stats = [ResultStats(each, at) for at, each in enumerate(results, len(self.all_stats))]
        self.all_stats += all_stats
        suspects = self.suspects[results[0].test_set] = []
        one_recipe = len({result.primary.recipe.digest for result in results}) == 1
        paths_compare = one_recipe and not all_stats[0].aligns_itself
        old = next((each for each in all_stats if each.result.system == self._baseline), None)
        for stats in all_stats:
            if paths_compare and old and stats is not old:
                stats.changes = ChangeTally(old.result, stats.result)
        for positions in line_up(results):
            starts, versions = _versions(all_stats, positions, len(self.passages))
            if paths_compare:
                if old in versions:
                    _flag_changes(versions, versions[old])
                suspects += _flag_suspects(versions, all_stats)
            self._add_passages(starts, versions)
        return all_stats

    def _add_passages(self, starts: Sequence[int], versions: _Versions) -> None:
        sharing = grouped_by(versions, versions.__getitem__)
        stats, first = next(iter(versions.items()))
        pair, reference = first.aligned.pair, first.aligned.reference
        is_only, is_cut = stats.result.primary.utterances == 1, len(starts) > 1
        name = (pair.id or "") if is_only else pair_name(pair.id, first.aligned.position)
        # A pair of several passages is a recording itself.
        recording = _recording(pair, stats, name if is_cut else "")
        for at, (start, end) in enumerate(pairwise([*starts, len(reference.text)])):
            segment = reference.segment(start)
            audio = self._audio.number(pair, segment, is_only or is_cut)
            place, time = _place(versions, starts, at)
            for version, sharers in sharing.items():
                own = version.passages[at]
                counts = PassageCounts(len(self.passages), name, place, own.errors, own.length)
                for stats in sharers:
                    stats.passages.append(counts)
            self.passages.append(
                [
                    name,
                    recording,
                    place,
                    time,
                    reference.text[start:end],
                    [_label(pair, segment, column) for column in self.columns],
                    None if audio is None else [audio, start, len(reference.text)],
                    [
                        version.passages[at].data([stats.number for stats in sharers])
                        for version, sharers in sharing.items()
                    ],
                ]
            )
        for stats, version in versions.items():
            _count(stats, version, recording)


def _versions(
    all_stats: Sequence[ResultStats], positions: Sequence[int | None], first_number: int
) -> tuple[list[int], _Versions]:
    """Where one pair's passages start, and its versions."""
    starts: list[int] = []
    versions: _Versions = {}
    distinct: dict[object, PairVersion] = {}
    for stats, position in zip(all_stats, positions, strict=True):
        if position is None:
            continue
        pair = stats.pairs[position]
        labels = [(each.start, each.end, each.speaker) for each in pair.hypothesis_segments]
        key = pair.hypothesis, stats.digests, *labels
        if key not in distinct:
            aligned = AlignedPair(stats.utterances[position], position)
            starts = starts or passage_starts(aligned.reference)
            version = distinct[key] = PairVersion(aligned, starts, first_number)
            if not stats.aligns_itself:
                version.add_errors()
            for metric in stats.finders:
                version.add_findings(metric, stats.aligns_itself and metric == stats.result.main)
        versions[stats] = distinct[key]
    return starts, versions


def _flag_changes(versions: _Versions, old: PairVersion) -> None:
    for version, sharers in grouped_by(versions, versions.__getitem__).items():
        if version is old:
            continue
        changes = list(changes_in(old.aligned, version.aligned))
        for change in changes:
            count = str(abs(change.new_errors - change.old_errors))
            words = change.fixed_words + change.broken_words
            version.flag(change.kind, count, change.reference, words)
        for stats in sharers:
            assert stats.changes is not None
            stats.changes.add(old.aligned, version.aligned, changes)


def _flag_suspects(
    versions: _Versions, all_stats: Sequence[ResultStats]
) -> list[tuple[Suspect, int]]:
    by_name = {str(stats.result.system): stats for stats in all_stats}
    pairs = {name: versions[s].aligned if s in versions else None for name, s in by_name.items()}
    found = []
    for suspect in suspects_in(pairs, all_stats[0].result.test_set):
        label = f"{len(suspect.errors)} of {suspect.systems}"
        for version in {versions[by_name[name]] for name in suspect.errors}:
            passage = version.flag("suspect", label, suspect.reference)
        for name, errors in suspect.errors.items():
            by_name[name].suspect_errors += errors
        found.append((suspect, passage))
    return found


def _count(stats: ResultStats, version: PairVersion, recording: str) -> None:
    if version.errors:
        stats.errors.update(version.errors)
    if version.forgiving_steps:
        stats.forgiven.update(version.forgiving_steps)
    stats.flagged += version.flagged
    if recording:
        utterance = version.aligned.utterance
        sums = row(utterance.scored.columns[stats.result.main], utterance.index)
        stats.recordings.setdefault(recording, []).append(sums)


def _recording(pair: Pair, stats: ResultStats, default: str) -> str:
    """The recording that a turn names, or else the file of a folder that holds the pair."""
    segments = pair.reference_segments
    if segments and segments[0].recording and segments[0].recording == segments[-1].recording:
        return segments[0].recording
    return stats.files.get(pair.reference_file or "", default)


def _place(versions: _Versions, starts: Sequence[int], at: int) -> tuple[str, float | None]:
    """A passage's time or else its file and line, and its time in seconds."""
    first = next(iter(versions.values())).aligned
    pair, is_alone = first.pair, len(versions) == 1
    # Each text that has words in this passage, with the offset at which they start.
    sides = [(first.reference, starts[at])] + [
        (version.aligned.hypothesis, version.hypothesis_start(at))
        for version in dict.fromkeys(versions.values())
        if version.passages[at].hypothesis
    ]
    for text, offset in sides:
        if (time := text.segment(offset).start) is not None:
            return clock(time), time
    lines = [text.file_and_line(offset) for text, offset in sides[:2]]
    file, line = lines[-1] if is_alone and lines[-1][1] else lines[0]
    # Tables that hold both sides give each system a file of its own.
    is_common = is_alone or pair.reference_file != pair.hypothesis_file
    if file and line and is_common and (len(starts) == 1 or len(pair.reference_segments) > 1):
        return f"{_base_name(file)}:{line}", None
    return f"part {at + 1}" if len(starts) > 1 else "", None


@lru_cache(maxsize=256)
def _base_name(path: str) -> str:
    """Folders are left out, since pages are passed on."""
    return PurePath(path).name


def _label(pair: Pair, segment: Segment, column: str) -> str | None:
    if len(pair.reference_segments) <= 1:
        return pair_label(pair, column)
    without_segments = replace(pair, reference_segments=())
    return segment_label(segment, column) or pair_label(without_segments, column)
