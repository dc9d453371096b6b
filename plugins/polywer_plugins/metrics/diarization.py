"""Word errors apart from speaker errors: WDER counts only the labels, DI-cpWER only the words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from polywer.plugin import (
    Each,
    Figure,
    Metric,
    Observation,
    PairView,
    Segment,
    Side,
    Sums,
    assign_segments,
    count,
    tally,
)
from polywer_plugins.metrics.counts import COUNTS, error_rate, hit_tokens, most_first, share
from polywer_plugins.metrics.items import runs_of
from polywer_plugins.metrics.speakers import (
    NOBODY,
    Turns,
    by_speaker,
    has_recording_ids,
    observe_steps,
    recordings,
)

# A recording, and a speaker in it.
_Speaker = tuple[str | None, str | None]


def _observe_labels(view: PairView) -> Iterator[Observation | Each]:
    recordings(view, "wder")  # only to check the labels and the number of speakers
    named = has_recording_ids(view)
    said_by, heard_from = _speakers(view.reference, named), _speakers(view.hypothesis, named)
    partners = view.partners()
    labels = {token: (said_by[token], heard_from[other]) for token, other in partners.items()}
    mapping = _best_mapping(Counter(labels.values()))
    for heard, speaker in mapping.items():
        yield Observation({f"paired:{speaker[1]} → {heard[1]}": 1}, view, range(0), range(0))
    hits = hit_tokens(view.path)
    wrong = [token for token, (speaker, heard) in labels.items() if mapping.get(heard) != speaker]
    yield Each({"aligned": 1}, view, list(partners))
    yield Each({"matched": 1}, view, hits)
    yield Each({"mislabelled": 1}, view, wrong)
    yield Each({"matched_mislabelled": 1}, view, sorted(set(wrong).intersection(hits)))

    # Neighbouring words that went to the same wrong speaker make one finding.
    for run in runs_of(wrong, lambda token: labels[token] == labels[token - 1]):
        speaker, heard = labels[run[0]]
        taken_for = mapping[heard][1] if heard in mapping else f"an extra speaker, {heard[1]}"
        hypothesis = range(partners[run[0]], partners[run[-1]] + 1)
        yield Observation({}, view, run, hypothesis, f"{speaker[1]} taken for {taken_for}")


def _speakers(side: Side, by_recording: bool) -> list[_Speaker]:
    """The speaker of each token."""
    labels = [(each.recording if by_recording else None, each.speaker) for each in side.segments]
    return [labels[side.joined.index(start)] for start, _ in side.sources]


def _best_mapping(shared: Mapping[tuple[_Speaker, _Speaker], int]) -> dict[_Speaker, _Speaker]:
    """The reference's speaker for each of the hypothesis's, one to one, for the most words."""
    import numpy as np
    from lap import lapjv

    by_recording = defaultdict(list)
    for pair in shared:
        by_recording[pair[0][0]].append(pair)
    if len(by_recording) > 1:
        for recording, pairs in by_recording.items():
            by_recording[recording] = [pair for pair in pairs if pair[1][0] == recording]
    mapping = {}
    for pairs in filter(None, by_recording.values()):
        ones, others = (list(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
        gains = np.array([[shared.get((one, other), 0) for other in others] for one in ones])
        # Scaled, since lapjv takes a cost of a million to be infinite.
        columns = lapjv(-gains / gains.max(), extend_cost=True, return_cost=False)[0]
        for row, column in enumerate(columns.tolist()):
            if column >= 0 and gains[row, column]:
                mapping[others[column]] = ones[row]
    return mapping


def _label_figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    yield Figure("aligned", sums["aligned"], "")
    yield Figure("mislabelled", sums["mislabelled"], "")
    yield Figure("among_hits", share(sums["matched_mislabelled"], sums["matched"]))
    yield most_first("paired", tally(sums, "paired"))


def _observe_words(view: PairView) -> Iterator[Observation | Each]:
    for reference, hypothesis in recordings(view, "dicpwer"):
        speakers = by_speaker(reference) or [[]]
        assigned: list[Turns] = [[] for _ in speakers]
        for segment, owner in zip(hypothesis, _owners(view, speakers, hypothesis), strict=True):
            assigned[owner].append(segment)
        for turns, segments in zip(speakers, assigned, strict=True):
            part = view.part(turns, segments)
            yield from observe_steps(part, part.path, str(turns[0].speaker) if turns else NOBODY)


def _owners(view: PairView, speakers: Sequence[Turns], segments: Sequence[Segment]) -> list[int]:
    """For each of the hypothesis's segments, the index of the speaker whom its words fit."""
    if len(speakers) == 1 or not segments:
        return [0] * len(segments)
    streams = view.tokens_of(speakers)
    words = view.tokens_of([[segment] for segment in segments])
    heard: dict[str | None, list[str]] = defaultdict(list)
    for segment, tokens in zip(segments, words, strict=True):
        heard[segment.speaker] += tokens
    first = dict(zip(heard, _closest_streams(list(heard.values()), streams), strict=True))
    return assign_segments(words, streams, [first[segment.speaker] for segment in segments])


def _closest_streams(heard: list[list[str]], streams: list[list[str]]) -> list[int]:
    """cpWER's pairing of speakers. One that is left over goes to the stream nearest to it."""
    # The search depends on where it starts, so ties must fall as in meeteval, which uses SciPy.
    from scipy.optimize import linear_sum_assignment

    size, known = max(len(heard), len(streams)), len(streams)
    padded = streams + [[]] * (size - known)
    costs = []
    for tokens in heard + [[]] * (size - len(heard)):
        counts = count([tokens] * size, padded)
        edits = zip(counts["substitutions"], counts["deletions"], counts["insertions"], strict=True)
        costs.append(list(map(sum, edits)))
    return [
        int(column) if column < known else row.index(min(row[:known]))
        for row, column in zip(costs[: len(heard)], linear_sum_assignment(costs)[1], strict=False)
    ]


WDER = Metric(
    name="wder",
    summary="word diarization error rate: the share of aligned words given to the wrong speaker",
    unit="main",
    needs=("speakers",),
    observe=lambda _: _observe_labels,
    sums=("aligned", "mislabelled", "matched", "matched_mislabelled"),
    details=("paired",),
    rate=lambda sums: share(sums["mislabelled"], sums["aligned"]),
    undefined="no word of the hypothesis is aligned with one of the reference",
    figures=_label_figures,
)
DICPWER = Metric(
    name="dicpwer",
    summary="diarization-invariant cpWER: each segment goes to the speaker whom its words fit",
    unit="main",
    needs=("speakers",),
    observe=lambda _: _observe_words,
    sums=COUNTS,
    rate=error_rate,
)
