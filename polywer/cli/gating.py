"""The options that set quality gates."""

import argparse
import sys
from typing import TYPE_CHECKING

from polywer.cli import CHECK_FAILED
from polywer.cli.flags import metric_files
from polywer.cli.settings import add_metrics
from polywer.errors import SettingsError

if TYPE_CHECKING:
    from polywer.comparison.baseline import Baseline
    from polywer.comparison.gates import GateSet, Verdict

_KINDS = {
    "max": "fail if a metric is above this, as in wer=12%% or timing.p95=500ms",
    "min": "fail if it is below this, as in numbers.recall=98%%",
    "max-increase": "fail if it rose from the baseline by more points than this, as in wer=0.5%%",
    "max-decrease": "the same for a fall, where higher is better",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("quality gates (each may be repeated; a failure exits 1)")
    for kind, text in _KINDS.items():
        group.add_argument(
            f"--{kind}", dest=kind, action="append", default=[], metavar="METRIC=LIMIT", help=text
        )
    group.add_argument("--baseline", metavar="FILE", help="an earlier result, saved with --json")


def baseline_of(args: argparse.Namespace) -> "Baseline | None":
    if args.baseline is None:
        return None
    from polywer.comparison.baseline import Baseline

    return Baseline(args.baseline)


def gates_of(args: argparse.Namespace, baseline: "Baseline | None") -> "GateSet | None":
    """The gates, if there are any. Their metrics join those that `args` asks for."""
    given = [(kind, text) for kind in _KINDS for text in getattr(args, kind)]
    # A comment shows the change from the baseline, so it needs no limit on it.
    if args.format == "markdown" and all(kind in ("max", "min") for kind, _ in given):
        baseline = None
    if not given and baseline is None:
        return None
    from polywer.comparison.gates import Gate, GateSet

    gates = []
    for kind, text in given:
        target, equals, limit = text.rpartition("=")
        if not equals or not target or "=" in target:
            raise SettingsError(f"--{kind} {text}: write one METRIC=LIMIT, as in --{kind} wer=12%.")
        gates.append(Gate(kind, target.strip().lower(), limit))
    lists = {each.label for each in metric_files(args)}
    add_metrics(args, (gate.metric for gate in gates if gate.metric not in lists))
    return GateSet(gates, baseline)


def conclude(verdict: "Verdict | None") -> int:
    if verdict is None:
        return 0
    sys.stdout.flush()
    print(verdict, file=sys.stderr)
    return 0 if verdict else CHECK_FAILED
