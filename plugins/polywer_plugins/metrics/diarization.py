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
from polywer_plugins.metrics.counts import COUNTS, error_rate, most_first, share
from polywer_plugins.metrics.speakers import (
    NOBODY,
    Turns,
    by_speaker,
    counted_steps,
    names_recordings,
    recordings,
)

# A recording, and a speaker in it.
_Speaker = tuple[str | None, str | None]


def _observe_labels(view: PairView) -> Iterator[Observation | Each]:
    # This also checks the labels and the number of speakers.
    recordings(view, "wder")
    named = names_recordings(view)
    ours, theirs = _speakers(view.reference, named), _speakers(view.hypothesis, named)
    partners = view.partners()
    mapping = _best_mapping(Counter((ours[one], theirs[other]) for one, other in partners.items()))
    for heard, speaker in mapping.items():
        yield Observation({f"paired:{speaker[1]} → {heard[1]}": 1}, view, range(0), range(0))
    steps = view.path.replace("I", "")
    yield Each({"aligned": 1}, view, list(partners))
    yield Each({"matched": 1}, view, [token for token in partners if steps[token] == "C"])
    wrong = [one for one, other in partners.items() if mapping.get(theirs[other]) != ours[one]]
    yield Each({"matched_mislabelled": 1}, view, [token for token in wrong if steps[token] == "C"])

    # Neighbouring words that went to the same wrong speaker make one finding.
    runs: list[list[int]] = []
    for token in wrong:
        follows = runs and runs[-1][-1] == token - 1 and ours[token - 1] == ours[token]
        if follows and theirs[partners[token - 1]] == theirs[partners[token]]:
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        first, last = run[0], run[-1]
        heard = theirs[partners[first]]
        taken_for = mapping[heard][1] if heard in mapping else f"an extra speaker, {heard[1]}"
        yield Each({"mislabelled": 1}, view, run)
        tokens = range(first, last + 1), range(partners[first], partners[last] + 1)
        yield Observation({}, view, *tokens, f"{ours[first][1]} taken for {taken_for}")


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
            yield from counted_steps(part, part.path, str(turns[0].speaker) if turns else NOBODY)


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
