"""Lists the errors of one result."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from math import inf, isfinite

from polywer.explanation.aligned import AlignedPair, finders_of
from polywer.explanation.pieces import errors_in, kind_of, reference_length
from polywer.listing.dropped import dropped_in
from polywer.listing.grouping import ErrorKey, error_keys, most_frequent
from polywer.listing.hallucinations import hallucinations_in
from polywer.listing.lineup import pair_name
from polywer.listing.model import (
    KINDS,
    Error,
    ListedPair,
    MetricFinding,
    PairErrors,
    PairRanking,
    SystemErrors,
)
from polywer.measuring.spans import Piece
from polywer.scoring.results import Result
from polywer.support.collector import collector_paused

ORDERS = ("input", "rate", "errors")


@collector_paused()
def errors_of(
    result: Result, metric: str, top: int, sort: str, wanted: Collection[str]
) -> SystemErrors:
    """`polywer.list_errors` documents the arguments. Without `wanted` names, all pairs count."""
    score = result[metric]
    counts: Counter[ErrorKey] = Counter()
    pairs: list[ListedPair] = []
    findings: dict[str, list[MetricFinding]] = {name: [] for name in finders_of(result)}
    for position, utterance in enumerate(result.utterances):
        if wanted and pair_name(utterance.id, position) not in wanted:
            continue
        has_markup = utterance.index in utterance.scored.texts.marked
        if utterance.reference == utterance.hypothesis and not (has_markup or findings):
            continue
        aligned = AlignedPair(utterance, position, metric)
        # A metric with findings of its own does not count the path's errors.
        if aligned.wrong_runs and metric not in findings:
            pairs.append(_listed(aligned, metric, counts))
        for name, found in findings.items():
            found += _findings(aligned, name, worst_first=name == sort)

    higher_is_better = score.higher_is_better
    worst = sorted(pairs, key=lambda pair: -pair.summary.errors)
    worst.sort(key=lambda pair: goodness(pair.summary.rate, higher_is_better))
    if sort == "errors":
        worst.sort(key=lambda pair: -pair.summary.errors)
    if sort not in ORDERS:
        order = _goodness_of_each(result, sort)
        pairs = [pair._replace(ranking=_ranking(pair, sort)) for pair in pairs]
        pairs.sort(key=lambda pair: order[pair.summary.position])
        for found in findings.values():
            found.sort(key=lambda finding: order[finding.position])
    elif sort != "input":
        pairs = worst
    return SystemErrors(
        system=result.system,
        locale=result.locale,
        dataset=result.dataset,
        score=score,
        pairs=pairs,
        errors=[error for pair in pairs for error in pair.worst_first()],
        frequent={name: most_frequent(counts, kind, top) for kind, name in KINDS.items()},
        worst=[pair.summary for pair in worst[:top]],
        hallucinations=[flag for pair in pairs for flag in pair.hallucinations],
        dropped=[flag for pair in pairs for flag in pair.dropped],
        findings=[each for found in findings.values() for each in found],
        finders=[result[name] for name in findings],
    )


def defined(rate: float | None) -> float | None:
    return rate if rate is not None and isfinite(rate) else None


def goodness(rate: float | None, higher_is_better: bool) -> float:
    """A key that sorts the worst rate first, and None last."""
    if rate is None:
        return inf
    return rate if higher_is_better else -rate


def _goodness_of_each(result: Result, metric: str) -> list[float]:
    higher_is_better = result[metric].higher_is_better
    return [goodness(defined(each[metric].rate), higher_is_better) for each in result.utterances]


def _listed(aligned: AlignedPair, metric: str, counts: Counter[ErrorKey]) -> ListedPair:
    """Also adds the pair's errors to `counts`."""
    pieces = list(map(aligned.merged, aligned.wrong_runs))
    counts.update(key for piece in pieces for key in error_keys(aligned, piece))
    rate, path = defined(aligned.utterance[metric].rate), aligned.path
    return ListedPair(
        PairErrors(
            aligned.pair.id, aligned.position, rate, errors_in(path), reference_length(path)
        ),
        aligned,
        [_error(aligned, piece) for piece in pieces],
        hallucinations_in(aligned),
        dropped_in(aligned),
    )


def _error(aligned: AlignedPair, piece: Piece) -> Error:
    return Error(
        KINDS[kind_of(piece)],
        aligned.pair.id,
        aligned.position,
        *aligned.snippets(piece),
        *aligned.scored(piece),
        *map(piece.operations.count, "SDI"),
    )


def _findings(aligned: AlignedPair, metric: str, *, worst_first: bool) -> Iterator[MetricFinding]:
    for label, ours, theirs in aligned.utterance.findings(metric, worst_first=worst_first):
        left = aligned.reference.snippet(ours.start, ours.end)
        right = aligned.hypothesis.snippet(theirs.start, theirs.end)
        yield MetricFinding(metric, label, aligned.pair.id, aligned.position, left, right)


def _ranking(listed: ListedPair, metric: str) -> PairRanking:
    """An error takes the rank of the worst of the metric's findings that touch it."""
    utterance = listed.aligned.utterance
    findings = utterance.findings(metric, worst_first=True)
    starts = [error.reference.start for error in listed.errors]
    ends = [error.reference.end for error in listed.errors]
    ranks = [len(findings)] * len(starts)
    for rank, (_, place, _) in enumerate(findings):
        for at in range(bisect_left(ends, place.start), bisect_right(starts, place.end)):
            ranks[at] = min(ranks[at], rank)
    return PairRanking(utterance[metric], ranks)
