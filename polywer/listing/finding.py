"""From results to a listing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from math import isfinite
from typing import Any

from polywer.errors import InputError, SettingsError, unknown
from polywer.explanation.marked import CLUSTER, Marked, Original, kind_of, observing, pairs_of
from polywer.listing.hallucinations import suspects
from polywer.listing.model import (
    Error,
    Excerpt,
    Faulty,
    Found,
    Hallucination,
    Listed,
    Listing,
    SystemErrors,
)
from polywer.listing.places import Locator, locators, name_of
from polywer.listing.tally import KINDS, Tally
from polywer.measuring.batch import Batch
from polywer.measuring.spans import Piece
from polywer.scoring.results import Result
from polywer.support.collector import collector_paused

TOP = 10
ORDERS = ("input", "rate", "errors")
_CONTEXT = 30


def list_errors(
    results: Result | Iterable[Result],
    metric: str | None = None,
    *,
    top: int = TOP,
    sort: str = "input",
    ids: str | Collection[str] = (),
) -> Listing:
    """`polywer.list_errors` documents the arguments."""
    if not isinstance(top, int) or top < 0:
        raise SettingsError(f"top is {top!r}. Give a whole number, 0 or more.")
    if sort not in ORDERS:
        raise SettingsError(unknown("order", sort, ORDERS))
    several = isinstance(results, Iterable) and not isinstance(results, Result)
    given: list[Any] = list(results) if several else [results]
    if not all(isinstance(each, Result) for each in given):
        raise InputError("list_errors takes what polywer.score or polywer.score_files returns.")
    wanted = {ids} if isinstance(ids, str) else set(map(str, ids))
    names = [{_name(*place) for place in pairs_of(each)} if wanted else set() for each in given]
    if unseen := wanted.difference(*names):
        raise InputError(f"no pair has the id {min(unseen)!r}. `polywer normalize` lists them.")
    given = [each for each, own in zip(given, names, strict=True) if not wanted or wanted & own]
    found = [_of_result(result, metric or result.main, wanted, top, sort) for result in given]
    return Listing([system for system, _ in found], [listed for _, listed in found])


def defined(rate: float | None) -> float | None:
    return rate if rate is not None and isfinite(rate) else None


def _name(batch: Batch, index: int, position: int) -> str:
    return name_of(batch.texts.pairs[index], position)


@collector_paused()
def _of_result(
    result: Result, metric: str, wanted: set[str], top: int, sort: str
) -> tuple[SystemErrors, list[Listed]]:
    tally, utterances = Tally(), result.utterances
    listed: list[Listed] = []
    findings: dict[str, list[Found]] = {name: [] for name in observing(result)}
    for batch, index, position in pairs_of(result, metric):
        texts, utterance = batch.texts, utterances[position]
        differ = texts.references[index] != texts.hypotheses[index] or index in texts.marked
        if not (differ or findings) or (wanted and _name(batch, index, position) not in wanted):
            continue
        marked = Marked(batch, index, position)
        places = locators(marked.pair)
        # A metric with findings of its own does not count the path's errors.
        if marked.path.strip("C") and metric not in findings:
            listed.append(_listed(marked, places, defined(utterance[metric].rate), tally))
        for name, found in findings.items():
            for label, ours, theirs in utterance.findings(name):
                left = _excerpt(marked.reference, places[0], ours.start, ours.end)
                right = _excerpt(marked.hypothesis, places[1], theirs.start, theirs.end)
                found.append(Found(name, label, marked.pair.id, position, left, right))
    by_badness = sorted(listed, key=_badness(result, metric, sort))
    listed = listed if sort == "input" else by_badness
    system = SystemErrors(
        result.system,
        result.locale,
        result[metric],
        [error for each in listed for error in each.errors],
        tally.most_frequent(top),
        [each.faulty for each in by_badness[:top]],
        [suspect for each in listed for suspect in each.hallucinations],
        [each for found in findings.values() for each in found],
        [result[name] for name in findings],
    )
    return system, listed


def _badness(result: Result, metric: str, sort: str) -> Callable[[Listed], tuple[float, float]]:
    higher_is_better = result.scorer.measures[metric].metric.higher_is_better

    def key(listed: Listed) -> tuple[float, float]:
        rate, errors = listed.faulty.rate, -listed.faulty.errors
        goodness = float("inf") if rate is None else rate if higher_is_better else -rate
        return (errors, goodness) if sort == "errors" else (goodness, errors)

    return key


def _listed(marked: Marked, places: Sequence[Locator], rate: float | None, tally: Tally) -> Listed:
    path, pair, position = marked.path, marked.pair, marked.position
    pieces = list(map(marked.merged, marked.wrong_runs))
    tally.add(marked, pieces)
    counts = len(path) - path.count("C"), len(path) - path.count("I")
    hallucinations = [
        Hallucination(reason, pair.id, position, _excerpt(marked.hypothesis, places[1], start, end))
        for reason, start, end in suspects(marked)
    ]
    errors = [_error(marked, places, piece) for piece in pieces]
    return Listed(Faulty(pair.id, position, rate, *counts), marked, errors, hallucinations)


def _error(marked: Marked, places: Sequence[Locator], piece: Piece) -> Error:
    return Error(
        KINDS[kind_of(piece)],
        marked.pair.id,
        marked.position,
        _excerpt(marked.reference, places[0], piece.reference_start, piece.reference_end),
        _excerpt(marked.hypothesis, places[1], piece.hypothesis_start, piece.hypothesis_end),
        *marked.scored(piece),
        *map(piece.operations.count, "SDI"),
    )


def _excerpt(side: Original, locator: Locator, start: int, end: int) -> Excerpt:
    text = side.text
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    # Cut at a space, or else between two clusters.
    if start > _CONTEXT:
        _, space, rest = before.partition(" ")
        before = rest if space and rest else "".join(CLUSTER.findall(before)[1:])
    if end + _CONTEXT < len(text):
        rest, space, _ = after.rpartition(" ")
        after = rest if space and rest else "".join(CLUSTER.findall(after)[:-1])
    return Excerpt(text[start:end], before, after, start, end, *locator.place(start))
