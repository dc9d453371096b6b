"""A metric's `rate` function, applied to many sums at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from polywer.values.sums import Sums

Floats: TypeAlias = NDArray[np.float64]


class _UniformArray(np.ndarray[Any, Any]):
    """An array that works in an `if` or an `or`, as long as all its items take one branch."""

    def __bool__(self) -> bool:
        nonzero = np.count_nonzero(self)
        if 0 < nonzero < self.size:
            raise ValueError("the numbers take different branches")
        return bool(nonzero)


@dataclass(frozen=True)
class RateFunction:
    """Turns sums, named along their last axis, into rates. An undefined rate is NaN."""

    names: Sequence[str]
    rate: Callable[[Sums], float | None]
    smooth_rate: Callable[[Sums], float | None] | None = None

    @property
    def smooth(self) -> RateFunction:
        """For influence values, which a step function such as a median would make 0."""
        return RateFunction(self.names, self.smooth_rate) if self.smooth_rate else self

    def __call__(self, sums: Floats) -> Floats:
        rows = sums.reshape(-1, len(self.names))
        try:
            rates = self._together(rows)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            rates = np.array([self._one(row) for row in rows.tolist()], dtype=float)
        return np.where(np.isfinite(rates), rates, np.nan).reshape(sums.shape[:-1])

    def _together(self, rows: Floats) -> Floats:
        """Calls `rate` once on whole columns. It is written for scalars, but most accept arrays."""
        columns = rows.T.copy().view(_UniformArray)
        columns.flags.writeable = False
        with np.errstate(all="raise"):
            rates = self.rate(dict(zip(self.names, columns, strict=True)))
        return np.broadcast_to(np.asarray(rates, dtype=float), len(rows))

    def _one(self, row: list[float]) -> float | None:
        try:
            return self.rate(dict(zip(self.names, row, strict=True)))
        except ZeroDivisionError:
            # A resample can lack what the whole has, such as any word of a rare class.
            return None
