"""The options that say how to score, which every scoring command shares."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from polywer.cli import flags, inputs
from polywer.components.registry import registry
from polywer.errors import SettingsError
from polywer.locales.loading import ROOT, load_locale
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.pipeline.custom import CUSTOM, with_normalizer
from polywer.scoring.results import Report
from polywer.scoring.scorer import DEFAULT_METRICS, Scorer

if TYPE_CHECKING:
    from polywer.replay.scorers import Replay
    from polywer.replay.stored import SavedRun
    from polywer.run import Keep


class _OneOrSeveral(argparse._AppendAction):
    """Stores a value, or the list of them if the option is repeated with others."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option: Any = None) -> None:
        given = getattr(namespace, self.dest, None) or []
        values = list(dict.fromkeys([*([given] if isinstance(given, str) else given), value]))
        setattr(namespace, self.dest, values if len(values) > 1 else value)


def _saved_run(path: str) -> "SavedRun":
    from polywer.replay.stored import SavedRun

    return SavedRun(path)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    root = load_locale(ROOT).data
    group = parser.add_argument_group("how to score")
    group.add_argument(
        "-l",
        "--locale",
        "--language",
        action=_OneOrSeveral,
        help="a language, such as en, pt-BR or Farsi, or a locale folder. If it is repeated, each "
        "serves the rows in its language (default: the rows' language column, else identified from "
        "the text)",
    )
    group.add_argument(
        "-p",
        "--profile",
        help=f"{', '.join(root['profiles'])} (default: {DEFAULT_PROFILE}); "
        "see `polywer locale show`",
    )
    group.add_argument(
        "--normalizer",
        metavar="MODULE:NAME",
        help="your own function or class from text to text, in place of a profile; the module may "
        "lie in the working folder, or be the path of a .py file",
    )
    group.add_argument(
        "-m",
        "--metric",
        action="append",
        help="repeat it, or separate names with commas "
        f"(default: {','.join(root['default_metrics'])}); see `polywer plugins`",
    )
    group.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="STEP.OPTION=VALUE",
        help="an option of a step, tokenizer or metric; see `polywer plugins`",
    )
    flags.add_arguments(group)
    group.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="cores to use on large input (default: all)"
    )
    group.add_argument(
        "--recipe",
        type=_saved_run,
        metavar="FILE",
        help="use exactly the settings of a saved --json result, or of a recipe alone",
    )
    group.add_argument(
        "--config",
        metavar="FILE",
        help="take the inputs and any options from a TOML file, or from [tool.polywer] in a "
        "pyproject.toml; the command line overrides it",
    )


def options_of(args: argparse.Namespace) -> dict[str, Any]:
    return set_options(args) | flags.options_of(args, metrics_of(args) or ())


def set_options(args: argparse.Namespace) -> dict[str, Any]:
    """The options given with --set, without those from the components' own flags."""
    options = {}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise SettingsError(f"--set {setting}: write it as STEP.OPTION=VALUE.")
        options[name.strip()] = value
    return options


def metrics_of(args: argparse.Namespace) -> list[str] | None:
    """The metrics named with -m, and those that the metrics' own flags add."""
    names = [name.strip().lower() for names in args.metric or () for name in names.split(",")]
    files, added = flags.metric_files(args), flags.asked_for(args, names)
    if not added or (args.recipe and not names):
        return names or None
    by_label = {each.label: each.metric for each in files}
    families = {each.family for each in files}
    names = [name if registry().has("metric", name) else by_label.get(name, name) for name in names]
    others = [name for name in names if name not in families] if names else [DEFAULT_METRICS]
    return list(dict.fromkeys([*others, *added]))


def add_metrics(args: argparse.Namespace, names: Iterable[str]) -> None:
    """Scores with these metrics too, since another option needs them. A recipe has its own."""
    if not args.recipe:
        args.metric = list(dict.fromkeys([*(metrics_of(args) or [DEFAULT_METRICS]), *names]))


def _profile_and_options(args: argparse.Namespace) -> tuple[str, Mapping[str, Any] | None]:
    if args.normalizer and args.profile not in (None, CUSTOM):
        raise SettingsError(f"--normalizer replaces the profile. Leave out -p {args.profile}.")
    return with_normalizer(args.normalizer, args.profile or DEFAULT_PROFILE, options_of(args))


def replay_of(args: argparse.Namespace) -> "Replay | None":
    if args.recipe is None:
        return None
    from polywer.replay.scorers import Replay

    profile, options = _profile_and_options(args)
    is_named = args.profile or args.normalizer
    return Replay(args.recipe, options, profile if is_named else None, metrics_of(args))


def scorer_maker(args: argparse.Namespace) -> Callable[[str], Scorer]:
    """A function that gives the one scorer for each locale."""
    if replay := replay_of(args):
        return cache(replay.scorer)
    (profile, options), metrics = _profile_and_options(args), metrics_of(args)
    return cache(lambda locale: Scorer(locale, profile, metrics, options))


def score(args: argparse.Namespace, *, utterances: "Keep", new_output: bool = False) -> Report:
    """Scores `args.paths` as these options and those of `inputs` say, --recipe included.

    new_output: the hypotheses are meant to differ from those of the recipe, as in a gate's run.
    """
    from polywer.run import Run

    reading = inputs.options_of(args)
    how: dict[str, Any] = {"utterances": utterances, "progress": True, "workers": args.jobs}
    if replay := replay_of(args):
        from polywer.replay.rerun import rerun

        return rerun(replay, args.paths, reading, args.locale, new_output=new_output, **how)
    run = Run(args.paths, reading, args.locale, args.profile or DEFAULT_PROFILE, metrics_of(args))
    return run.score(scorer_maker(args), **how)
