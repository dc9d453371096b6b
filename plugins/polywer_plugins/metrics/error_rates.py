"""Rates that come from an alignment's counts alone."""

from polywer.plugin import Batch, Columns, Metric, Option, Sums
from polywer_plugins.metrics.counts import error_rate, errors


def _match_error_rate(sums: Sums) -> float:
    return errors(sums) / (errors(sums) + sums["hits"] or 1)


def _information_preserved(sums: Sums) -> float:
    hits = sums["hits"]
    if not hits:
        return 0.0 if errors(sums) else 1.0
    aligned = hits + sums["substitutions"]
    return hits / (aligned + sums["deletions"]) * (hits / (aligned + sums["insertions"]))


def _sentences(batch: Batch) -> Columns:
    """Each pair as one token, which is a hit or a substitution."""
    counts = batch.counts()
    rows = zip(counts["substitutions"], counts["deletions"], counts["insertions"], strict=True)
    wrong = [int(any(row)) for row in rows]
    none = [0] * len(wrong)
    hits = [1 - each for each in wrong]
    return {"hits": hits, "substitutions": wrong, "deletions": none, "insertions": none}


WER = Metric(name="wer", summary="word error rate", unit="word", rate=error_rate)
CER = Metric(
    name="cer",
    summary="character error rate",
    options={"graphemes": Option(False, "count grapheme clusters, not code points")},
    unit=lambda settings: "grapheme" if settings["graphemes"] else "character",
    rate=error_rate,
)
SER = Metric(
    name="ser",
    summary="sentence error rate: the share of pairs with an error in the main unit",
    unit="main",
    rate=error_rate,
    build=lambda _: _sentences,
)
MER = Metric(name="mer", summary="match error rate", unit="word", rate=_match_error_rate)
WIL = Metric(
    name="wil",
    summary="word information lost",
    unit="word",
    rate=lambda sums: 1 - _information_preserved(sums),
)
WIP = Metric(
    name="wip",
    summary="word information preserved",
    unit="word",
    rate=_information_preserved,
    higher_is_better=True,
)
SUBWORD = Metric(
    name="subword", summary="error rate over subword pieces", unit="subword", rate=error_rate
)
