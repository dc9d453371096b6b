"""The flags that components declare for their options, as shorter ways to write --set."""

import argparse
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from polywer.components.kinds import Flag
from polywer.components.registry import registry
from polywer.errors import SettingsError
from polywer.locales.files import TABLES


class _DeclaredFlag(NamedTuple):
    """`family`: the flag may be repeated, and each use makes a metric such as terms:drugs."""

    flag: Flag
    component: str
    option: str
    family: bool


class MetricFile(NamedTuple):
    """One use of a family's flag: LABEL=FILE."""

    family: str
    label: str
    metric: str
    option: str
    path: str


def add_arguments(group: argparse._ActionsContainer) -> None:
    for each in _declared():
        name, text = f"--{each.flag.name}", each.flag.help
        if each.family:
            group.add_argument(name, action="append", default=[], metavar="NAME=FILE", help=text)
        else:
            group.add_argument(name, dest=each.flag.name, metavar=each.flag.metavar, help=text)


def options_of(args: argparse.Namespace, metrics: Iterable[str]) -> dict[str, Any]:
    """What each flag gives, by the full name of its option. `metrics` are those of the run."""
    options: dict[str, Any] = {
        f"{each.component}.{each.option}": path
        for each in _declared()
        if not each.family and (path := getattr(args, each.flag.name))
    }
    files = metric_files(args)
    known = [name for name in metrics if registry().has("metric", name)]
    in_use = {*known, *(n for name in known for n in registry().get("metric", name).component.uses)}
    # Other metrics of the run may take the same files, as `bwer` does the lists of terms.
    for declared in _declared():
        paths = [Path(f.path) for f in files if f.metric.partition(":")[0] == declared.component]
        for metric in in_use.intersection(declared.flag.shared_with) if paths else ():
            options[f"{metric}.{declared.option}"] = paths
    return options | {f"{each.metric}.{each.option}": each.path for each in files}


def asked_for(args: argparse.Namespace, named: Collection[str]) -> list[str]:
    """The metrics that the flags add to those that -m has `named`."""
    added = [each.metric for each in metric_files(args)]
    for flag in (each.flag for each in _declared()):
        if getattr(args, flag.name) and set(flag.asks_for).isdisjoint(named):
            added += flag.asks_for
    return added


def metric_files(args: argparse.Namespace) -> list[MetricFile]:
    found: dict[str, MetricFile] = {}
    for declared in _declared():
        for text in getattr(args, declared.flag.name) if declared.family else ():
            given = _parse(declared, text)
            if given.metric in found:
                raise SettingsError(
                    f"--{declared.flag.name} {given.label} is given twice. "
                    "Give each list its own name."
                )
            found[given.metric] = given
    return list(found.values())


def _parse(declared: _DeclaredFlag, text: str) -> MetricFile:
    label, equals, path = text.partition("=")
    if not equals:
        label, path = re.sub(r"\W+", "-", Path(text).stem), text
    label = label.strip().lower()
    if not path or not re.fullmatch(r"[^\s.,:|/\\]+", label):
        raise SettingsError(
            f"--{declared.flag.name} {text}: write it as NAME=FILE, as in drugs=drugs.txt."
        )
    # A label that names a metric with the same option gives the file to that metric.
    named = registry().has("metric", label) and registry().get("metric", label).component
    metric = (
        label if named and declared.option in named.options else f"{declared.component}:{label}"
    )
    path = os.path.expanduser(path)  # noqa: PTH111 (a shell leaves ~ alone after =)
    return MetricFile(declared.component, label, metric, declared.option, path)


def _declared() -> Iterator[_DeclaredFlag]:
    for entry in (entry for kind in TABLES for entry in registry().all(kind) if entry.built_in):
        component = entry.component
        for key, option in component.options.items():
            if option.flag:
                family = getattr(component, "family", False)
                yield _DeclaredFlag(option.flag, component.name, key, family)
