"""Lines up the systems of each test set, utterance by utterance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq

from polywer.errors import InputError, PolywerError
from polywer.scoring.results import Report, Result, require_comparable
from polywer.support.groups import grouped_by
from polywer.support.messages import first_few
from polywer.values.segments import Pair

_CONTEXT = 20


def join(report: Report, missing: str) -> Report:
    """The report with the same utterances, in the same order, for every system of a test set.

    missing: what to do where a system lacks an id that another has: "error", "empty" or "skip".
    """
    for result in report:
        if result.batches is None:
            raise PolywerError(
                f"{result.system} has only its totals, and a comparison needs each utterance. "
                "Score it with utterances=True."
            )
        if not result.primary.utterances:
            raise InputError(f"{result.system} has no utterances to compare.")
    notes = list(report.notes)
    joined = []
    for test_set, results in grouped_by(report, lambda result: result.test_set).items():
        _refuse_repeated_systems(results)
        results = _join_by_id(results, missing, notes)
        for result in results[1:]:
            _require_same_references(results[0], result)
            if result.scores.keys() != results[0].scores.keys():
                raise InputError(
                    f"{test_set}: {results[0].system} has {', '.join(results[0])} and "
                    f"{result.system} has {', '.join(result)}. Score both with the same metrics."
                )
        for metric in results[0]:
            require_comparable(results, metric)
        joined += results
    return replace(report, results=joined, notes=notes)


def _refuse_repeated_systems(results: Sequence[Result]) -> None:
    name, count = Counter(result.system for result in results).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{count} results in {results[0].test_set} are named {name!r}. Give each system a name "
            "of its own, or add the parts of one system with +."
        )


def _join_by_id(results: list[Result], missing: str, notes: list[str]) -> list[Result]:
    """Where ids are absent or repeated, the results are left to be joined in order."""
    keyed = [{pair.id: pair for pair in result.pairs} for result in results]
    both = list(zip(results, keyed, strict=True))
    if any(None in own or len(own) != result.primary.utterances for result, own in both):
        return results
    every = {key: pair for own in keyed for key, pair in own.items()}
    ids = list(every)
    if missing == "skip":
        ids = [key for key in every if all(key in own for own in keyed)]
        if not ids:
            raise InputError(f"{results[0].test_set}: no id is shared by all the systems.")
    joined = []
    for result, own in both:
        if absent := [key for key in every if key not in own]:
            lack = (
                f"{result.test_set}: {result.system} lacks {len(absent):,} of the {len(every):,} "
                f"ids that the systems have ({first_few(absent)})"
            )
            if missing == "error":
                raise InputError(
                    f"{lack}. Give --missing empty to score them as empty, or --missing skip to "
                    "compare only the ids that every system has."
                )
            fate = "scored as empty" if missing == "empty" else "left out for every system"
            notes.append(f"{lack}. They were {fate}.")
        if list(own) != ids:
            pairs = [own.get(key) or _unanswered(every[key]) for key in ids]
            rescored = result.scorer.score_pairs(pairs)
            result = replace(result, scores=rescored.scores, batches=rescored.batches)
        joined.append(result)
    return joined


def _unanswered(pair: Pair) -> Pair:
    return replace(pair, hypothesis="", hypothesis_segments=(), hypothesis_file=None)


def _require_same_references(first: Result, other: Result) -> None:
    ours, theirs = first.pairs, other.pairs
    systems = f"{first.test_set}: {first.system} and {other.system}"
    if len(ours) != len(theirs):
        raise InputError(
            f"{systems} have {len(ours):,} and {len(theirs):,} pairs, and no ids to join them by. "
            "Give each row an id of its own, or --pair document to score each system as one text."
        )
    differing = [at for at, pair in enumerate(ours) if pair.reference != theirs[at].reference]
    if differing:
        one, another = ours[differing[0]], theirs[differing[0]]
        same = sum(takewhile(bool, map(eq, one.reference, another.reference)))
        around = slice(max(same - _CONTEXT, 0), same + _CONTEXT)
        place = f"pair {differing[0] + 1}" if one.id is None else f"id {one.id!r}"
        raise InputError(
            f"{systems} have different references in {len(differing):,} of {len(ours):,} pairs, "
            f"first at {place}:\n  {one.reference[around]!r}{_source(one)}\n"
            f"  {another.reference[around]!r}{_source(another)}\n"
            "Score every system against one reference, with ids if the rows' order differs."
        )


def _source(pair: Pair) -> str:
    line = next((segment.line for segment in pair.reference_segments), None)
    parts = [pair.reference_file, f"line {line}" if line else None]
    return f" ({', '.join(filter(None, parts))})" if pair.reference_file else ""
