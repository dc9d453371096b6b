"""The options that say how to score, which every scoring command shares."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from polywer.errors import SettingsError
from polywer.results import Report
from polywer.scorer import Scorer
from polywer.terminal import printable_lines

if TYPE_CHECKING:
    from polywer.replay import Replay

DEFAULT_PROFILE = "standard"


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
    return options


def metrics_of(args: argparse.Namespace) -> list[str] | None:
    names = [name.strip().lower() for names in args.metric or () for name in names.split(",")]
    return names or None


def replay_of(args: argparse.Namespace) -> "Replay | None":
    if args.recipe is None:
        return None
    from polywer.replay import Replay

    return Replay(args.recipe, options_of(args), args.profile, metrics_of(args))


def scorer_maker(args: argparse.Namespace) -> Callable[[str], Scorer]:
    """A function that gives the one scorer for each locale."""
    if replay := replay_of(args):
        return cache(replay.scorer)
    profile, metrics, options = args.profile or DEFAULT_PROFILE, metrics_of(args), options_of(args)
    return cache(lambda locale: Scorer(locale, profile, metrics, options))


def score(args: argparse.Namespace, *, utterances: bool) -> Report:
    """Scores `args.paths` as these options and those of `inputs` say, --recipe included."""
    from polywer.cli import inputs
    from polywer.rerun import rerun, with_reading
    from polywer.run import Run

    reading = inputs.options_of(args)
    if replay := replay_of(args):
        return rerun(replay, args.paths, reading, args.locale, utterances=utterances, progress=True)
    run = Run(args.paths, reading, args.locale, args.profile or DEFAULT_PROFILE)
    return with_reading(
        run.score(scorer_maker(args), utterances=utterances, progress=True), reading
    )


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {printable_lines(note)}", file=sys.stderr)
