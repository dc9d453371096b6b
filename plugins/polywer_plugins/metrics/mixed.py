"""The error rate for code-switching, with each script's share of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from polywer.plugin import Batch, Columns, Figure, Metric, Rows, Sums, tally
from polywer_plugins.metrics.counts import COUNTS, NAMES, error_rate, share
from polywer_plugins.scripts import script_of


@lru_cache(maxsize=50_000)
def _script(token: str) -> str:
    return next(filter(None, map(script_of, token)), "other")


def _row(path: str, reference: list[str], hypothesis: list[str]) -> Sums:
    """An error belongs to the script of its reference token, and an insertion to its own."""
    sums = Counter(f"tokens:{_script(token)}" for token in reference)
    left, right = iter(reference), iter(hypothesis)
    for operation in path:
        heard = "" if operation == "D" else next(right)
        token = heard if operation == "I" else next(left)
        sums[NAMES[operation]] += 1
        if operation != "C":
            sums[f"wrong:{_script(token)}"] += 1
    return sums


def _measure(batch: Batch) -> Columns:
    sides = (batch.unit.tokenize(side) for side in (batch.texts.references, batch.texts.hypotheses))
    pairs = enumerate(zip(*sides, strict=True))
    return Rows((_row(batch.operations(index, *pair), *pair) for index, pair in pairs), COUNTS)


def _figures(sums: Sums, _: Mapping[str, Any]) -> Iterator[Figure]:
    tokens, wrong = tally(sums, "tokens"), tally(sums, "wrong")
    for script in sorted(tokens.keys() | wrong.keys(), key=lambda s: (-tokens.get(s, 0), s)):
        yield Figure("rate", share(wrong.get(script, 0), tokens.get(script, 0)), of=script)
        yield Figure("errors", wrong.get(script, 0), "", of=script)
        yield Figure("length", tokens.get(script, 0), "", of=script)


MIXED = Metric(
    name="mixed",
    summary="error rate for code-switching, in all and by script",
    revision=2,
    unit="mixed",
    rate=error_rate,
    build=lambda _: _measure,
    figures=_figures,
    details=("tokens", "wrong"),
)
