"""Checks what another package's functions return, so that an error names that package."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Real
from typing import TYPE_CHECKING

from polywer.values.sums import Columns, Rows

if TYPE_CHECKING:
    from polywer.measuring.batch import Batch


def checked_tokens(tokenize: Callable[[str], list[str]]) -> Callable[[str], list[str]]:
    def checked(text: str) -> list[str]:
        tokens: object = tokenize(text)
        if not isinstance(tokens, list | tuple) or not all(isinstance(t, str) for t in tokens):
            raise TypeError(f"it gave {tokens!r:.60}, which is not a list of strings")
        return list(tokens)

    return checked


def checked_columns(measure: Callable[[Batch], Columns]) -> Callable[[Batch], Columns]:
    def checked(batch: Batch) -> Columns:
        columns = measure(batch)
        if isinstance(columns, Rows):
            whole = len(columns.rows) == len(batch)
        else:
            whole = all(
                len(column) == len(batch) and all(isinstance(value, Real) for value in column)
                for column in columns.values()
            )
        if not whole:
            raise ValueError("each of its sums must have one number for each pair")
        return columns

    return checked
