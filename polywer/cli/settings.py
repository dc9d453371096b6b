"""The options that say how to score, which every scoring command shares."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polywer.cli import inputs
from polywer.components.registry import registry
from polywer.errors import SettingsError
from polywer.scoring.results import Report
from polywer.scoring.scorer import DEFAULT_METRICS, Scorer
from polywer.support.terminal import printable_lines

if TYPE_CHECKING:
    from polywer.replay.scorers import Replay

DEFAULT_PROFILE = "standard"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how to score")
    group.add_argument(
        "-l",
        "--locale",
        "--language",
        help="a language tag such as en or pt-BR, or a locale folder "
        "(default: the rows' language column, else identified from the text)",
    )
    group.add_argument(
        "-p",
        "--profile",
        help="standard (default), basic, formatted, none, whisper or sclite; "
        "see `polywer locale show`",
    )
    group.add_argument(
        "-m",
        "--metric",
        action="append",
        help="repeat it, or separate names with commas (default: wer,cer); see `polywer plugins`",
    )
    group.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="STEP.OPTION=VALUE",
        help="an option of a step, tokenizer or metric; see `polywer plugins`",
    )
    group.add_argument(
        "--equivalents",
        metavar="FILE",
        help="your own spellings that count as the same, a group a line: Kubernetes = k8s",
    )
    group.add_argument(
        "--terms",
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="count the errors in a list of terms, one a line, as the metric terms:NAME; may be "
        "repeated. NAME may be names or negations, to give those metrics their lists",
    )
    group.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="cores to use on large input (default: all)"
    )
    group.add_argument(
        "--recipe",
        metavar="FILE",
        help="use exactly the settings of a saved --json result, or of a recipe alone",
    )


def options_of(args: argparse.Namespace) -> dict[str, Any]:
    options = {}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise SettingsError(f"--set {setting}: write it as STEP.OPTION=VALUE.")
        options[name.strip()] = value
    if args.equivalents:
        options["equivalents.groups"] = args.equivalents
    return options | {f"{metric}.entries": path for metric, path in term_lists(args).items()}


def term_lists(args: argparse.Namespace) -> dict[str, str]:
    """The file of each --terms, by the name of its metric."""
    lists: dict[str, str] = {}
    for given in args.terms:
        name, equals, path = given.partition("=")
        if not equals:
            name, path = re.sub(r"\W+", "-", Path(given).stem), given
        name = name.strip().lower()
        if not path or not re.fullmatch(r"[^\s.,:|/\\]+", name):
            raise SettingsError(f"--terms {given}: write it as NAME=FILE, as in drugs=drugs.txt.")
        listed = registry().has("metric", name) and registry().get("metric", name).component
        metric = name if listed and "entries" in listed.options else f"terms:{name}"
        if metric in lists:
            raise SettingsError(f"--terms {name} is given twice. Give each list its own name.")
        lists[metric] = os.path.expanduser(path)  # noqa: PTH111 (a shell leaves ~ alone after =)
    return lists


def metrics_of(args: argparse.Namespace) -> list[str] | None:
    """Those of -m, and those that --terms adds."""
    names = [name.strip().lower() for names in args.metric or () for name in names.split(",")]
    lists = term_lists(args)
    if not lists or (args.recipe and not names):
        return names or None
    own = {metric.removeprefix("terms:"): metric for metric in lists}
    names = [name if registry().has("metric", name) else own.get(name, name) for name in names]
    others = [name for name in names if name != "terms"] if names else [DEFAULT_METRICS]
    return list(dict.fromkeys([*others, *lists]))


def replay_of(args: argparse.Namespace) -> "Replay | None":
    if args.recipe is None:
        return None
    from polywer.replay.scorers import Replay

    return Replay(args.recipe, options_of(args), args.profile, metrics_of(args))


def scorer_maker(args: argparse.Namespace) -> Callable[[str], Scorer]:
    """A function that gives the one scorer for each locale."""
    if replay := replay_of(args):
        return cache(replay.scorer)
    profile, metrics, options = args.profile or DEFAULT_PROFILE, metrics_of(args), options_of(args)
    return cache(lambda locale: Scorer(locale, profile, metrics, options))


def score(args: argparse.Namespace, *, utterances: bool) -> Report:
    """Scores `args.paths` as these options and those of `inputs` say, --recipe included."""
    from polywer.run import Run

    reading = inputs.options_of(args)
    how: dict[str, Any] = {"utterances": utterances, "progress": True, "workers": args.jobs}
    if replay := replay_of(args):
        from polywer.replay.rerun import rerun

        return rerun(replay, args.paths, reading, args.locale, **how)
    run = Run(args.paths, reading, args.locale, args.profile or DEFAULT_PROFILE, metrics_of(args))
    return run.score(scorer_maker(args), **how)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {printable_lines(note)}", file=sys.stderr)
