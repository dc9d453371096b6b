"""A report as a table: a row for each system and locale, and the signatures beneath."""

from collections.abc import Sequence

from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.tables import Printout, Table, TableCell, TableColumn, labels
from polywer.output.tables.text import as_text, terminal_width
from polywer.scoring.results import Report, Result
from polywer.values.figures import ABSENT

_COUNTS = {"S": "substitutions", "D": "deletions", "I": "insertions", "N": "length"}
_MOST_METRICS_SIDE_BY_SIDE = 2


def score_table(report: Report, width: int | None = None) -> str:
    width = width or terminal_width()
    return as_text(score_printout(report, width), width)


def score_printout(report: Report, room: int | None = None) -> Printout:
    metrics = list(dict.fromkeys(name for result in report for name in result))
    columns = [
        column
        for name in metrics
        for column in _rate_and_counts(name.upper(), [(result, name) for result in report])
    ]
    table = Table("", label_columns(report.results), columns)
    if len(metrics) > _MOST_METRICS_SIDE_BY_SIDE or len(table.panels(room)) > 1:
        rows = [(result, name) for result in report for name in result]
        names = labels("metric", [name for _, name in rows])
        keys = [*label_columns([result for result, _ in rows]), names]
        table = Table("", keys, _rate_and_counts("rate", rows))
    scores = [score for result in report for score in result.scores.values()]
    legend = []
    if any(column.has_marks for column in table.columns):
        legend.append("* the locale's main metric")
    if any(score.has_counts for score in scores):
        legend.append("S substitutions, D deletions, I insertions, N reference length")
    signatures = list(dict.fromkeys(score.signature for score in scores))
    tables, lines = figure_tables(report), list(figure_lines(report))
    if tables or lines:
        return Printout([table, *tables], lines, signatures, report.notes, "; ".join(legend))
    return Printout([table], ["; ".join(legend)] if legend else [], signatures, report.notes)


def label_columns(results: Sequence[Result]) -> list[TableColumn]:
    systems = labels("system", [result.system or "" for result in results])
    datasets = labels("data set", [each.dataset or "" for each in results])
    return [
        *(column for column in (systems, datasets) if not column.is_blank),
        labels("locale", [result.locale for result in results]),
        TableColumn("pairs", [str(result.primary.utterances) for result in results]),
    ]


def _rate_and_counts(heading: str, rows: Sequence[tuple[Result, str]]) -> list[TableColumn]:
    scores = [result.scores.get(metric) for result, metric in rows]
    counts = [
        TableColumn(letter, [str(getattr(score, name, "")) for score in scores])
        for letter, name in _COUNTS.items()
    ]
    return [TableColumn(heading, [_rate(*row) for row in rows]), *counts]


def _rate(result: Result, metric: str) -> TableCell:
    score = result.scores.get(metric)
    if score is None or score.undefined:
        return TableCell(ABSENT)
    # Not result.main, which is the first metric where the locale's own was not asked for.
    main = metric == score.recipe["environment"].get("main_metric") and len(result.scores) > 1
    return TableCell(score.written, "*" if main else "", main)
