"""Quality gates: limits on scores, and on how far they may move from a baseline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import isfinite, isnan
from typing import NamedTuple, TypeAlias

from polywer.comparison.baseline import Baseline
from polywer.components.registry import registry
from polywer.errors import InputError, SettingsError, unknown
from polywer.scoring.results import Report, Result
from polywer.scoring.scores import Score
from polywer.support.terminal import printable
from polywer.values.figures import FRACTION, Figure, scale, written

# By metric, or by METRIC.FIGURE: a fraction such as 0.12, or text such as "12%" or "300ms".
Limits: TypeAlias = Mapping[str, float | str] | Iterable[tuple[str, float | str]]

_LIMIT = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*([^\d\s.,]\S*)?\s*")
# What each way to write a limit is multiplied by, for each unit.
_UNITS: Mapping[str, Mapping[str, float]] = {FRACTION: {"%": 0.01}, "ms": {"ms": 1, "s": 1000}}
# Values this close are equal: they differ by rounding alone.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Gate:
    """One limit. `kind` is "max", "min", "max-increase" or "max-decrease"."""

    kind: str
    target: str
    limit: float | str

    def __post_init__(self) -> None:
        number = isinstance(self.limit, int | float) and isfinite(self.limit)
        if not number and not (isinstance(self.limit, str) and _LIMIT.fullmatch(self.limit)):
            raise SettingsError(f"{self}: write the limit as a number with its unit, as in 12.5%.")

    def __str__(self) -> str:
        return f"--{self.kind} {self.target}={self.limit}"

    @property
    def metric(self) -> str:
        return self.target.partition(".")[0]

    @property
    def relative(self) -> bool:
        return self.kind in ("max-increase", "max-decrease")

    def limit_in(self, unit: str) -> float:
        match = _LIMIT.fullmatch(self.limit) if isinstance(self.limit, str) else None
        if match is None:
            if unit == FRACTION and abs(float(self.limit)) > 1:
                raise SettingsError(
                    f"{self}: a number is a fraction. For percent, write '{self.limit}%'."
                )
            return float(self.limit)
        number, suffix = float(match[1]), match[2] or ""
        factors = _UNITS.get(unit, {unit: 1})
        if suffix not in factors and (number or suffix):
            ways = " or ".join(f"{match[1]}{each}" for each in factors)
            if unit == FRACTION and not suffix and abs(number) < 1:
                ways += f" or {100 * number:g}%"
            raise SettingsError(f"{self}: say which unit is meant, as in {ways}.")
        return number * factors.get(suffix, 1)

    def check_against_metric(self) -> None:
        """Fails before any scoring if the limit cannot mean what it should."""
        if self.target != self.metric or not registry().has("metric", self.metric):
            return
        metric = registry().get("metric", self.metric).component
        self.limit_in(metric.rate_unit)
        if self.relative and (self.kind == "max-increase") == metric.higher_is_better:
            better, other = (
                ("higher", "decrease") if metric.higher_is_better else ("lower", "increase")
            )
            raise SettingsError(
                f"{self}: a {better} {self.metric} is better, so this would let it get worse. "
                f"Give --max-{other}."
            )


class GateOutcome(NamedTuple):
    """One gate for one system in one locale. `excess` is how far past the limit it is."""

    gate: str
    target: str
    system: str | None
    locale: str
    value: float
    baseline: float | None
    limit: float
    unit: str
    excess: float
    passed: bool

    def __str__(self) -> str:
        value, limit = written(self.value, self.unit), written(self.limit, self.unit)
        if self.baseline is None:
            bound = "most" if self.gate == "max" else "least"
            what = f"is {value}, and the {bound} allowed is {limit}"
        else:
            change = self.value - self.baseline
            what = (
                f"went from {written(self.baseline, self.unit)} to {value}, "
                f"{'down' if change < 0 else 'up'} {self._amount(change)}, and may "
                f"{'rise' if self.gate == 'max-increase' else 'fall'} by {self._amount(self.limit)}"
            )
        whose = f"{self.system} ({self.locale})" if self.system else self.locale
        if self.passed:
            return printable(f"gate passed: {self.target} of {whose} {what}.")
        side = "under" if self.gate == "min" else "over"
        by = f"{self._amount(self.excess)} {side} the limit"
        return printable(f"gate FAILED: {self.target} of {whose} {what}: {by}.")

    def _amount(self, size: float) -> str:
        """A small amount keeps its digits, so that a failure never reads as 0.00."""
        shown = abs(scale(self.unit) * size)
        number = f"{shown:.2g}" if _ROUNDING * 100 < shown < 0.01 else f"{shown:,.2f}"
        return f"{number} {'points' if self.unit == FRACTION else self.unit}".strip()


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if every gate passed, so that a test can assert it."""

    outcomes: list[GateOutcome]

    @property
    def failures(self) -> list[GateOutcome]:
        return [outcome for outcome in self.outcomes if not outcome.passed]

    def __bool__(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        return "\n".join(map(str, self.outcomes))


class GateSet:
    """Gates and their baseline, checked as far as they can be before there are scores."""

    def __init__(self, gates: Iterable[Gate], baseline: Baseline | None = None) -> None:
        self.gates = list(gates)
        relative = [gate for gate in self.gates if gate.relative]
        if relative and baseline is None:
            raise SettingsError(f"{relative[0]} needs --baseline, a result saved with --json.")
        if baseline is not None and not relative:
            raise SettingsError(
                "--baseline needs a limit, such as --max-increase wer=0.5%, or --format markdown."
            )
        if not self.gates:
            raise SettingsError("there is no limit to check. Give one, such as max={'wer': '12%'}.")
        for gate in self.gates:
            gate.check_against_metric()
        self._baseline = baseline

    def judge(self, results: Result | Report) -> Verdict:
        ours = [results] if isinstance(results, Result) else list(results)
        if self._baseline:
            self._baseline.require_test_sets(ours)
        return Verdict([outcome for result in ours for outcome in self._outcomes(result)])

    def _outcomes(self, result: Result) -> Iterator[GateOutcome]:
        for gate in self.gates:
            score = _score(result, gate)
            value, unit = _value(score, gate, result.test_set)
            before = self._before(result, score, gate) if gate.relative else None
            limit, change = gate.limit_in(unit), value - (before or 0)
            if gate.kind == "min":
                excess = limit - value
            else:
                excess = (-change if gate.kind == "max-decrease" else change) - limit
            place = gate.kind, gate.target, result.system, result.test_set
            yield GateOutcome(*place, value, before, limit, unit, excess, excess <= _ROUNDING)

    def _before(self, result: Result, score: Score, gate: Gate) -> float:
        assert self._baseline is not None
        return _value(self._baseline.score_for(result, score.metric), gate, self._baseline.name)[0]


def _score(result: Result, gate: Gate) -> Score:
    """The score that a gate limits. A gate on NAME also finds the metric terms:NAME."""
    labelled = [name for name in result if name.partition(":")[2] == gate.metric]
    return result[gate.metric if gate.metric in result.scores or not labelled else labelled[0]]


def _value(score: Score, gate: Gate, where: str) -> tuple[float, str]:
    figure = Figure("", score.rate, score.rate_unit)
    if key := gate.target.partition(".")[2]:
        figures = {each.key: each for each in score.described if not each.is_list}
        if key not in figures and not score.undefined:
            raise SettingsError(f"{gate}: {unknown('figure', key, figures)}")
        figure = figures.get(key, figure)
    if not isinstance(figure.value, int | float) or isnan(figure.value):
        reason = score.undefined or "the texts have nothing for it to count"
        raise InputError(f"{gate} cannot be judged in {where}, because {reason.rstrip('.')}.")
    return figure.value, figure.unit
