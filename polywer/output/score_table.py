"""A report as a table: a row for each system and locale, and the signatures beneath."""

from collections.abc import Sequence

from polywer.output.figure_tables import figure_lines, figure_tables
from polywer.output.page import Entry, Field, Page, Table, entries
from polywer.output.page.text import as_text, terminal_width
from polywer.scoring.results import Report, Result
from polywer.values.figures import ABSENT

_COUNTS = {"S": "substitutions", "D": "deletions", "I": "insertions", "N": "length"}
_MOST_METRICS_SIDE_BY_SIDE = 2


def score_table(report: Report, width: int | None = None) -> str:
    width = width or terminal_width()
    return as_text(score_page(report, width), width)


def score_html(report: Report) -> str:
    from polywer.output.page.notebook import as_html

    return as_html(score_page(report, None))


def score_page(report: Report, room: int | None) -> Page:
    metrics = list(dict.fromkeys(name for result in report for name in result))
    fields = [
        field
        for name in metrics
        for field in _fields(name.upper(), [(result, name) for result in report])
    ]
    table = Table("", label_fields(report.results), fields)
    if len(metrics) > _MOST_METRICS_SIDE_BY_SIDE or len([*table.panels(room)]) > 1:
        rows = [(result, name) for result in report for name in result]
        names = Field("metric", entries(name for _, name in rows), numeric=False)
        table = Table(
            "", [*label_fields([result for result, _ in rows]), names], _fields("rate", rows)
        )
    scores = [score for result in report for score in result.scores.values()]
    legend = ["* the locale's main metric"] if any(field.marked for field in table.fields) else []
    if any(score.has_counts for score in scores):
        legend.append("S substitutions, D deletions, I insertions, N reference length")
    signatures = list(dict.fromkeys(score.signature for score in scores))
    tables, lines = figure_tables(report), list(figure_lines(report))
    if tables or lines:
        return Page([table, *tables], lines, signatures, report.notes, "; ".join(legend))
    return Page([table], ["; ".join(legend)] if legend else [], signatures, report.notes)


def label_fields(results: Sequence[Result]) -> list[Field]:
    systems = Field("system", entries(result.system or "" for result in results), numeric=False)
    datasets = Field("data set", entries(each.dataset or "" for each in results), numeric=False)
    return [
        *(field for field in (systems, datasets) if any(entry.text for entry in field.entries)),
        Field("locale", entries(result.locale for result in results), numeric=False),
        Field("pairs", entries(str(result.primary.utterances) for result in results)),
    ]


def _fields(heading: str, rows: Sequence[tuple[Result, str]]) -> list[Field]:
    scores = [result.scores.get(metric) for result, metric in rows]
    counts = [
        Field(letter, entries(str(getattr(score, name, "")) for score in scores))
        for letter, name in _COUNTS.items()
    ]
    return [Field(heading, [_rate(*row) for row in rows]), *counts]


def _rate(result: Result, metric: str) -> Entry:
    score = result.scores.get(metric)
    if score is None or score.undefined:
        return Entry(ABSENT)
    # Not result.main, which is the first metric where the locale's own was not asked for.
    main = metric == score.recipe["environment"].get("main_metric") and len(result.scores) > 1
    return Entry(score.written, "*" if main else "", main)
