"""The figures that metrics give beside their rates, as tables and lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from polywer.output.tables import Table, TableColumn, labels
from polywer.scoring.results import Result
from polywer.values.figures import Figure

MOST_LISTED = 10


def figure_tables(results: Iterable[Result]) -> list[Table]:
    """A table for each metric that has figures, with a row for each result and part."""
    results = list(results)
    tables = []
    for metric in dict.fromkeys(name for result in results for name in result):
        rows = [
            (result, part, figures)
            for result in results
            if metric in result.scores
            for part, figures in _by_part(result[metric].described).items()
        ]
        if not rows:
            continue
        keys = {
            "system": [result.system or "" for result, _, _ in rows],
            "data set": [result.dataset or "" for result, _, _ in rows],
            "locale": [result.locale for result, _, _ in rows],
        }
        keys = {name: texts for name, texts in keys.items() if len(set(texts)) > 1}
        if any(part for _, part, _ in rows):
            keys["of"] = [part or "all" for _, part, _ in rows]
        names = dict.fromkeys(name for _, _, figures in rows for name in figures)
        tables.append(
            Table(
                metric.upper(),
                [labels(name, texts) for name, texts in keys.items()],
                [TableColumn(_heading(n), [row[2].get(n, "") for row in rows]) for n in names],
            )
        )
    return tables


def figure_lines(results: Iterable[Result]) -> Iterator[str]:
    """A line for each list, such as the terms that were missed. Systems may share one."""
    results = list(results)
    lines: dict[tuple[str, str, str, str], list[str]] = {}
    several = len({result.test_set for result in results}) > 1
    for result in results:
        for metric, score in result.scores.items():
            for figure in score.described:
                if figure.is_list and figure.value:
                    locale = f" in {result.test_set}" if several else ""
                    key = metric.upper(), locale, _heading(figure.key), figure.written(MOST_LISTED)
                    lines.setdefault(key, []).append(result.system or "")
    systems = len({result.system for result in results})
    for (metric, locale, name, text), own in sorted(lines.items(), key=lambda line: line[0][:3]):
        whose = f" ({', '.join(own)})" if len(own) < systems else ""
        yield f"{metric}{locale}, {name}{whose}: {text}"


def _by_part(figures: Sequence[Figure]) -> dict[str, dict[str, str]]:
    parts: dict[str, dict[str, str]] = {}
    for figure in figures:
        if not figure.is_list:
            parts.setdefault(figure.of, {})[figure.name] = figure.written()
    return parts


def _heading(name: str) -> str:
    return name.replace("_", " ")
