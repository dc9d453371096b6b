"""A report as text: a row for each system and locale, and the signatures beneath."""

from polywer.results import Report, Result, Score
from polywer.terminal import table

_COUNTS = {"S": "substitutions", "D": "deletions", "I": "insertions", "N": "length"}
_MOST_METRICS_SIDE_BY_SIDE = 2


def score_table(report: Report) -> str:
    metrics = list(dict.fromkeys(name for result in report for name in result))
    named = any(result.system for result in report)
    heading = ["system"] * named + ["locale", "pairs"]
    if len(metrics) <= _MOST_METRICS_SIDE_BY_SIDE:
        rows = [heading + [cell for name in metrics for cell in (f"{name.upper()} ", *_COUNTS)]]
        rows += [
            _labels(result, named) + [cell for name in metrics for cell in _cells(result, name)]
            for result in report
        ]
    else:
        rows = [[*heading, "metric", "rate ", *_COUNTS]]
        rows += [
            [*_labels(result, named), name, *_cells(result, name)]
            for result in report
            for name in result
        ]
    signatures = dict.fromkeys(
        score.signature for result in report for score in result.scores.values()
    )
    marked = any(_is_main(result, name) for result in report for name in result)
    legend = "S substitutions, D deletions, I insertions, N reference length"
    return "\n".join(
        [
            table(rows, right=range(named + 1, len(rows[0]))),
            "",
            "* the locale's main metric; " * marked + legend,
            *signatures,
        ]
    )


def _labels(result: Result, named: bool) -> list[str]:
    return [result.system or ""] * named + [result.locale, str(result.primary.utterances)]


def _is_main(result: Result, metric: str) -> bool:
    return metric == result.main and len(result.scores) > 1


def _cells(result: Result, metric: str) -> list[str]:
    score: Score | None = result.scores.get(metric)
    if score is None:
        return ["- "] + [""] * len(_COUNTS)
    mark = "*" if _is_main(result, metric) else " "
    return [
        f"{score.rate:.2%}{mark}",
        *(str(getattr(score, name, "")) for name in _COUNTS.values()),
    ]
