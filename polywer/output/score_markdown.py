"""Scores as Markdown. With a baseline, it is a short comment for a pull request."""

from __future__ import annotations

from dataclasses import replace
from math import isfinite
from typing import NamedTuple

from polywer.comparison.baseline import Baseline
from polywer.comparison.gates import Verdict
from polywer.output.notes import folded_notes
from polywer.output.score_table import label_columns, score_printout
from polywer.output.tables import Printout, Table, TableCell, TableColumn, labels
from polywer.output.tables.markdown import as_markdown
from polywer.scoring.results import Report, Result
from polywer.scoring.scores import Score
from polywer.support.messages import counted
from polywer.values.figures import ABSENT, FRACTION, written


class _Movement(NamedTuple):
    """A score beside the baseline's. `old` is None for a metric that the baseline lacks."""

    result: Result
    new: Score
    old: Score | None

    @property
    def change(self) -> float | None:
        change = self.new.rate - self.old.rate if self.old else None
        return change if change is not None and isfinite(change) else None

    @property
    def outcome(self) -> str:
        if not self.change:
            return "" if self.change is None else "same"
        return "better" if (self.change > 0) == self.new.higher_is_better else "worse"


def score_markdown(report: Report, baseline: Baseline | None, verdict: Verdict | None) -> str:
    """Raises `RecipeError` if the baseline cannot be compared with the report."""
    printout = _against(report, baseline) if baseline else score_printout(report)
    if verdict is not None:
        first, *others = printout.tables
        failed = len(verdict.failures)
        gates = f"{counted(failed, 'gate')} failed" if failed else "Every gate passed"
        title = f"{gates}: {first.title}" if first.title else gates
        lines = [str(each) for each in verdict.failures or verdict.outcomes]
        tables = [replace(first, title=title), *others]
        printout = replace(printout, tables=tables, remarks=[*lines, *printout.remarks])
    return as_markdown(replace(printout, notes=folded_notes(printout.notes)))


def _against(report: Report, baseline: Baseline) -> Printout:
    baseline.require_test_sets(report.results)
    rows = []
    for result in report:
        # The main metric must be there. One that was added since has no earlier value.
        known = {result.main, *baseline.result_for(result).scores}
        for name, score in result.scores.items():
            old = baseline.score_for(result, name) if name in known else None
            rows.append(_Movement(result, score, old))
    metrics = labels("metric", [row.new.metric.upper() for row in rows])
    columns = [
        TableColumn("baseline", [row.old.written if row.old else ABSENT for row in rows]),
        TableColumn("now", [row.new.written for row in rows]),
        TableColumn(
            "change", [TableCell(_change(row), strong=row.outcome == "worse") for row in rows]
        ),
        TableColumn("errors", map(_errors, rows)),
        labels("", [row.outcome for row in rows]),
    ]
    main = [row for row in rows if row.new is row.result.primary]
    table = Table(_headline(main), [*label_columns([row.result for row in rows]), metrics], columns)
    signatures = list(dict.fromkeys(row.new.signature for row in main))
    return Printout([table], signatures=signatures, notes=report.notes)


def _headline(rows: list[_Movement]) -> str:
    if len(rows) > 1:
        outcomes = [row.outcome for row in rows]
        better, worse = outcomes.count("better"), outcomes.count("worse")
        return f"{worse:,} of {len(rows):,} scores got worse, and {better:,} better"
    ((_, new, old),) = rows
    name, change = new.metric.upper(), rows[0].change
    if old is None or change is None:
        return f"{name} cannot be compared with the baseline"
    if not change:
        return f"{name} stayed at {new.written}"
    return f"{name} {'rose' if change > 0 else 'fell'} from {old.written} to {new.written}"


def _change(row: _Movement) -> str:
    if row.change is None:
        return ABSENT
    if not row.change:
        return "0"
    if row.new.rate_unit == FRACTION:
        return f"{100 * row.change:+.2f} points"
    return ("+" if row.change > 0 else "") + written(row.change, row.new.rate_unit)


def _errors(row: _Movement) -> str:
    return f"{row.old.errors:,} → {row.new.errors:,}" if row.old and row.new.has_counts else ""
