"""The options that say how to score, which every scoring command shares."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from polywer.errors import SettingsError
from polywer.scorer import Scorer
from polywer.terminal import printable_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("how to score")
    group.add_argument(
        "-l",
        "--locale",
        help="a language tag such as en or pt-BR, or a locale folder "
        "(default: the rows' language column, else identified from the text)",
    )
    group.add_argument(
        "-p",
        "--profile",
        default="standard",
        help="standard (default), basic, formatted or none; see `polywer locale show`",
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


def options_of(args: argparse.Namespace) -> dict[str, Any]:
    options = {}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise SettingsError(f"--set {setting}: write it as STEP.OPTION=VALUE.")
        options[name.strip()] = value
    if args.equivalents:
        options["equivalents.groups"] = args.equivalents
    return options


def scorer_maker(args: argparse.Namespace) -> Callable[[str], Scorer]:
    """A function that gives the one scorer for each locale."""
    metrics = args.metric and [
        name.strip().lower() for names in args.metric for name in names.split(",")
    ]
    options = options_of(args)
    return cache(lambda locale: Scorer(locale, args.profile, metrics, options))


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {printable_lines(note)}", file=sys.stderr)
