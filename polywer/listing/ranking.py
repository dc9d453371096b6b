"""Puts first the errors that a metric such as `semantic` says matter most."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf, isnan

from polywer.listing.model import Found, Listed, PairRanking
from polywer.scoring.results import Result


def ranked_pairs(result: Result, metric: str, listed: Sequence[Listed]) -> list[Listed]:
    """The pairs with the worst rate first, each with the ranks of its errors."""
    ranked = [each._replace(ranking=_ranking(result, metric, each)) for each in listed]
    return sorted(ranked, key=lambda each: _goodness(result, metric, each.faulty.position))


def ranked_findings(result: Result, metric: str, findings: Sequence[Found]) -> list[Found]:
    """In the same order of pairs. Those of one pair keep their order."""
    positions = {each.position for each in findings}
    goodness = {position: _goodness(result, metric, position) for position in positions}
    return sorted(findings, key=lambda each: goodness[each.position])


def _goodness(result: Result, metric: str, position: int) -> float:
    rate = result.utterances[position][metric].rate
    if isnan(rate):
        return inf
    return rate if result.scorer.measures[metric].metric.higher_is_better else -rate


def _ranking(result: Result, metric: str, listed: Listed) -> PairRanking:
    """An error takes the rank of the worst finding that touches it."""
    utterance = result.utterances[listed.faulty.position]
    findings = utterance.findings(metric, worst_first=True)
    starts = [error.reference.start for error in listed.errors]
    ends = [error.reference.end for error in listed.errors]
    ranks = [len(findings)] * len(starts)
    for rank, (_, place, _) in enumerate(findings):
        for at in range(bisect_left(ends, place.start), bisect_right(starts, place.end)):
            ranks[at] = min(ranks[at], rank)
    return PairRanking(utterance[metric], ranks)
