"""A comparison as JSON values, and as flat rows."""

from __future__ import annotations

from dataclasses import asdict, fields
from typing import Any

from polywer.comparison.model import CONFIDENCE, SIGNIFICANCE, Cell, Column, Comparison, Spread
from polywer.scoring.scores import COUNTS


def as_dict(comparison: Comparison) -> dict[str, Any]:
    """The report's own JSON, so that it replays and loads as one, with "comparison" added."""
    method = asdict(comparison.method) | {
        "by": list(comparison.method.by),
        "confidence": CONFIDENCE,
        "significance": SIGNIFICANCE,
        "interval": "expanded BCa bootstrap",
        "test": "paired permutation, two-sided, step-down max-t",
        "average": "unweighted mean of the locales' rates",
    }
    return comparison.report.to_dict() | {
        "notes": list(comparison.notes),
        "comparison": {
            "method": method,
            "systems": list(comparison.systems),
            "columns": [_column(column) for column in comparison.columns],
            "averages": [_column(column) for column in comparison.averages],
            "groups": [_column(column) for column in comparison.groups],
        },
    }


def _column(column: Column) -> dict[str, Any]:
    plain = {name: value for name, value in vars(column).items() if name != "cells"}
    return plain | {
        "units": column.units and asdict(column.units),
        "cells": [_cell(cell) for cell in column.cells.values()],
    }


def _cell(cell: Cell) -> dict[str, Any]:
    test = cell.test
    return {
        "system": cell.system,
        "rate": cell.rate,
        "rank": cell.rank,
        "interval": cell.interval and list(cell.interval),
        "test": test and vars(test) | {"interval": test.interval and list(test.interval)},
        "spread": cell.spread and asdict(cell.spread),
        "sums": cell.score and dict(cell.score.sums),
        "signature": cell.score and cell.score.signature,
    }


def as_rows(comparison: Comparison) -> list[dict[str, Any]]:
    return [
        _row(comparison, column, cell)
        for column in (*comparison.averages, *comparison.columns, *comparison.groups)
        for cell in column.cells.values()
    ]


def _row(comparison: Comparison, column: Column, cell: Cell) -> dict[str, Any]:
    low, high = cell.interval or (None, None)
    gap_low, gap_high = (cell.test and cell.test.interval) or (None, None)
    averaged = " ".join(f"{locale}:{metric}" for locale, metric in column.averaged.items())
    return {
        "system": cell.system,
        "locale": column.locale or "average",
        "metric": column.metric,
        "main": column.main,
        "by": column.by,
        "group": column.group,
        "rank": cell.rank,
        "rate": cell.rate,
        "rate_unit": column.rate_unit,
        "low": low,
        "high": high,
        "baseline": column.baseline,
        "difference": cell.test and cell.test.difference,
        "difference_low": gap_low,
        "difference_high": gap_high,
        **{name: getattr(cell.test, name, None) for name in ("p", "p_corrected", "verdict")},
        **{name: getattr(cell.score, name, None) for name in (*COUNTS, "utterances")},
        **{f"spread_{each.name}": getattr(cell.spread, each.name, None) for each in fields(Spread)},
        "unit": column.units and column.units.kind,
        "units": column.units and column.units.count,
        "resamples": comparison.method.resamples,
        "seed": comparison.method.seed,
        "correction": comparison.method.correction,
        "averaged": averaged or None,
        "signature": cell.score and cell.score.signature,
    }
