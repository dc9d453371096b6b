"""B-WER and U-WER: the error rates on listed words and on all others (Le et al., 2021)."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from polywer.plugin import (
    Each,
    Figure,
    Flag,
    InputError,
    Metric,
    Observation,
    Observe,
    Option,
    Pair,
    PairView,
    Settings,
    SettingsError,
    Side,
    Sums,
    tally,
    unknown,
)
from polywer_plugins.metrics import counts
from polywer_plugins.metrics.counts import COUNTS, LABELS, STEP_SUMS
from polywer_plugins.metrics.items import heard_as
from polywer_plugins.metrics.phrases import Phrases
from polywer_plugins.metrics.terms import entries_option


def _entries_in(cell: Any) -> list[str]:
    """A list, or a text that holds one: as JSON, as Python prints it, or with separators."""
    if isinstance(cell, str):
        with suppress(ValueError, RecursionError):
            if cell.lstrip().startswith("["):
                return _entries_in(json.loads(cell))
        return [entry.strip(" '\"[]") for entry in re.split(r"[;|\n、，]|,(?!\d{3})", cell)]
    if isinstance(cell, list | tuple):
        return [str(entry) for entry in cell if entry is not None]
    return [] if cell is None else [str(cell)]


def _own_entries(pair: Pair, column: str) -> tuple[str, ...]:
    """The entries in a column of the pair's rows, in the reference or else in the hypothesis."""
    rows = [row for row in (pair.columns, *(s.columns for s in pair.reference_segments)) if row]
    if not any(column in row for row in rows):
        rows += [each.columns for each in pair.hypothesis_segments if each.columns]
    cells = [row[column] for row in rows if column in row]
    if not cells:
        place = f"{pair.reference_file}: " if pair.reference_file else ""
        which = f"the pair {pair.id!r}" if pair.id else "a pair"
        raise InputError(
            f"{place}{which} has no list of terms: "
            f"{unknown('column', column, {name for row in rows for name in row})} "
            "Give every row the column, empty where it has no terms."
        )
    return tuple(sorted({entry for cell in cells for entry in _entries_in(cell)}))


def _lists(settings: Settings) -> Callable[[Pair], list[Phrases]]:
    """A function that gives the lists that hold for a pair."""
    if not settings["entries"] and not settings["column"]:
        raise SettingsError(
            "bwer and uwer need a list. Give --terms FILE or --terms-column NAME, or in Python "
            "the option 'bwer.entries' or 'bwer.column'."
        )
    shared = [Phrases(settings["entries"], settings)]
    if not settings["column"]:
        return lambda _: shared
    own = lru_cache(maxsize=16)(lambda entries: Phrases(entries, settings))
    return lambda pair: [*shared, own(_own_entries(pair, settings["column"]))]


def _listed_tokens(side: Side, lists: list[Phrases]) -> set[int]:
    return {
        token
        for phrases in lists
        for start, end, _ in phrases.every(side.text)
        for token in side.covering(start, end)
    }


def _observer(settings: Settings, *, listed: bool) -> Observe:
    lists_of = _lists(settings)

    def observe(view: PairView) -> Iterator[Observation | Each]:
        lists = lists_of(view.pair)
        expected = _listed_tokens(view.reference, lists)
        heard = _listed_tokens(view.hypothesis, lists) if "I" in view.path else set()
        for operation, reference, hypothesis in view.steps(hits=False):
            # An insertion is listed if the word that was inserted is.
            is_listed = reference.start in expected if reference else hypothesis.start in heard
            if is_listed == listed:
                sums = STEP_SUMS[operation]
                if listed and reference:
                    hypothesis = view.heard_as(reference)
                    sums = sums | heard_as(view, reference, hypothesis)
                yield Observation(sums, view, reference, hypothesis, LABELS[operation])
        hits = [token for token in counts.hit_tokens(view.path) if (token in expected) == listed]
        yield Each(STEP_SUMS["C"], view, hits)

    return observe


def _figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    yield counts.most_first("heard_as", tally(sums, "heard_as"))


_FLAG = Flag(
    "terms-column",
    "the column that lists each utterance's own terms; adds bwer and uwer, the error rates on "
    "those words and on all others",
    metavar="NAME",
    asks_for=("bwer", "uwer"),
)
BWER = Metric(
    name="bwer",
    summary="biased word error rate: errors in listed words; see --terms and --terms-column",
    options={
        **entries_option("the listed words"),
        "column": Option("", "the column that holds each utterance's own list", flag=_FLAG),
    },
    unit="main",
    observe=lambda settings: _observer(settings, listed=True),
    sums=COUNTS,
    details=("heard_as",),
    rate=counts.defined_error_rate,
    undefined="no listed word occurs in the references",
    figures=_figures,
)
UWER = Metric(
    name="uwer",
    summary="unbiased word error rate: errors in the words that are not on bwer's list",
    uses=("bwer",),
    unit="main",
    observe=lambda settings: _observer(settings.used["bwer"], listed=False),
    sums=COUNTS,
    rate=counts.defined_error_rate,
    undefined="every word of the references is listed",
)
