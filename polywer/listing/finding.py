"""From results to a listing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from math import isfinite
from typing import Any

from polywer.errors import InputError, SettingsError, unknown
from polywer.explanation.marked import Marked, kind_of, observing, pairs_of
from polywer.listing.dropped import drops
from polywer.listing.hallucinations import inventions
from polywer.listing.model import (
    Dropped,
    Error,
    Faulty,
    Found,
    Hallucination,
    Listed,
    Listing,
    SystemErrors,
)
from polywer.listing.places import Locator, locators, name_of
from polywer.listing.ranking import ranked_findings, ranked_pairs
from polywer.listing.suspects import find_suspects
from polywer.listing.tally import KINDS, Tally
from polywer.measuring.batch import Batch
from polywer.measuring.spans import Piece
from polywer.scoring.results import Result
from polywer.support.collector import collector_paused

TOP = 10
ORDERS = ("input", "rate", "errors")


def list_errors(
    results: Result | Iterable[Result],
    metric: str | None = None,
    *,
    top: int = TOP,
    sort: str = "input",
    ids: str | Collection[str] = (),
) -> Listing:
    """`polywer.list_errors` documents the arguments."""
    check_top(top)
    given, wanted = with_ids(results_in(results), ids)
    orders = [*ORDERS, *(name for each in given[:1] for name in each)]
    if sort not in orders:
        raise SettingsError(unknown("order", sort, orders))
    found = [_of_result(result, metric or result.main, wanted, top, sort) for result in given]
    listed = [own for _, own in found]
    suspects, charged = find_suspects(given, listed)
    systems = [
        replace(system, suspect_errors=errors)
        for (system, _), errors in zip(found, charged, strict=True)
    ]
    return Listing(systems, listed, suspects, top)


def check_top(top: int) -> None:
    if not isinstance(top, int) or top < 0:
        raise SettingsError(f"top is {top!r}. Give a whole number, 0 or more.")


def results_in(results: Result | Iterable[Result]) -> list[Result]:
    several = isinstance(results, Iterable) and not isinstance(results, Result)
    given: list[Any] = list(results) if several else [results]
    if not all(isinstance(each, Result) for each in given):
        raise InputError("a listing takes what polywer.score or polywer.score_files returns.")
    return given


def with_ids(
    results: Sequence[Result], ids: str | Collection[str]
) -> tuple[list[Result], set[str]]:
    """The results that hold any of these pairs, and the ids. Without ids, all results."""
    wanted = {ids} if isinstance(ids, str) else set(map(str, ids))
    if not wanted:
        return list(results), wanted
    names = [{_name(*place) for place in pairs_of(each)} for each in results]
    if unseen := wanted.difference(*names):
        raise InputError(f"no pair has the id {min(unseen)!r}. `polywer normalize` lists them.")
    return [each for each, own in zip(results, names, strict=True) if wanted & own], wanted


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
            for label, ours, theirs in utterance.findings(name, worst_first=name == sort):
                left = places[0].excerpt(marked.reference, ours.start, ours.end)
                right = places[1].excerpt(marked.hypothesis, theirs.start, theirs.end)
                found.append(Found(name, label, marked.pair.id, position, left, right))
    by_badness = sorted(listed, key=_badness(result, metric, sort))
    if sort not in ORDERS:
        listed = ranked_pairs(result, sort, listed)
        findings = {name: ranked_findings(result, sort, own) for name, own in findings.items()}
    elif sort != "input":
        listed = by_badness
    system = SystemErrors(
        result.system,
        result.locale,
        result[metric],
        [error for each in listed for error in each.worst_first()],
        tally.most_frequent(top),
        [each.faulty for each in by_badness[:top]],
        [flag for each in listed for flag in each.hallucinations],
        [each for found in findings.values() for each in found],
        [result[name] for name in findings],
        [flag for each in listed for flag in each.dropped],
        result.dataset,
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
        Hallucination(reason, pair.id, position, places[1].excerpt(marked.hypothesis, start, end))
        for reason, start, end in inventions(marked)
    ]
    dropped = [
        Dropped(reason, pair.id, position, places[0].excerpt(marked.reference, start, end), *times)
        for reason, start, end, *times in drops(marked)
    ]
    errors = [_error(marked, places, piece) for piece in pieces]
    return Listed(Faulty(pair.id, position, rate, *counts), marked, errors, hallucinations, dropped)


def _error(marked: Marked, places: Sequence[Locator], piece: Piece) -> Error:
    return Error(
        KINDS[kind_of(piece)],
        marked.pair.id,
        marked.position,
        places[0].excerpt(marked.reference, piece.reference_start, piece.reference_end),
        places[1].excerpt(marked.hypothesis, piece.hypothesis_start, piece.hypothesis_end),
        *marked.scored(piece),
        *map(piece.operations.count, "SDI"),
    )
