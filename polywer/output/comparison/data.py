"""A comparison as JSON values, and as flat rows."""

from __future__ import annotations

from dataclasses import asdict, fields
from typing import Any

from polywer.comparison.model import CONFIDENCE, SIGNIFICANCE, Cell, Column, Comparison, Spread
from polywer.recipes.recipe import digest_of
from polywer.scoring.scores import COUNTS
from polywer.support.messages import counted


def as_dict(comparison: Comparison) -> dict[str, Any]:
    """The report's own JSON, so that it replays and loads as one, with "comparison" added."""
    method = asdict(comparison.method) | {
        "by": list(comparison.method.by),
        "confidence": CONFIDENCE,
        "significance": SIGNIFICANCE,
        "interval": "expanded BCa bootstrap",
        "test": "paired permutation, two-sided, step-down by tail exponent, with a sign test",
        "average": "unweighted mean of the locales' rates, each the mean of its data sets'",
    }
    return comparison.report.to_dict() | {
        "notes": list(comparison.notes),
        "comparison": {
            "method": method,
            "signature": joint_signature(comparison),
            "systems": list(comparison.systems),
            "columns": [_column(column) for column in comparison.columns],
            "averages": [_column(column) for column in comparison.averages],
            "dataset_averages": [_column(column) for column in comparison.dataset_averages],
            "locale_averages": [_column(column) for column in comparison.locale_averages],
            "groups": [_column(column) for column in comparison.groups],
        },
    }


def joint_signature(comparison: Comparison) -> str:
    """A signature for all the scores together. Its digest is that of their recipes' digests."""
    recipes = list(comparison.report.recipes.values())
    parts = [
        ",".join(sorted({recipe["metric"]["name"] for recipe in recipes})),
        counted(len(comparison.locales), "locale"),
        ",".join(sorted({recipe["profile"] for recipe in recipes})),
        f"polywer:{recipes[0]['environment']['polywer']}",
        digest_of(sorted(recipe.digest for recipe in recipes)),
    ]
    return "|".join(parts)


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
        "runaways": cell.runaways and vars(cell.runaways) | {"ids": list(cell.runaways.ids)},
        "sums": cell.score and dict(cell.score.sums),
        "signature": cell.score and cell.score.signature,
    }


def as_rows(comparison: Comparison) -> list[dict[str, Any]]:
    has_datasets = bool(comparison.datasets)
    return [
        _row(comparison, column, cell, has_datasets)
        for column in comparison.all_columns()
        for cell in column.cells.values()
    ]


def _row(comparison: Comparison, column: Column, cell: Cell, has_datasets: bool) -> dict[str, Any]:
    low, high = cell.interval or (None, None)
    gap_low, gap_high = (cell.test and cell.test.interval) or (None, None)
    averaged = " ".join(f"{name}:{metric}" for name, metric in column.averaged.items())
    dataset = column.dataset or ("average" if column.averaged else None)
    return {
        "system": cell.system,
        "locale": column.locale or "average",
        **({"dataset": dataset} if has_datasets else {}),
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
        **{name: getattr(cell.test, name, None) for name in ("worse_in", "better_in")},
        "runaways": cell.runaways.count if cell.runaways else 0,
        "rate_without_runaways": cell.runaways.rate_without if cell.runaways else cell.rate,
    }
