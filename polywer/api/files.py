"""Scoring files."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from polywer.api.results import Report
from polywer.api.scorer import Scorer
from polywer.inputs.folder import open_alone
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.replay.rerun import rerun
from polywer.replay.scorers import Replay
from polywer.replay.stored import Saved
from polywer.run import Run
from polywer.sources.options import InputOptions, PathLike
from polywer.values.segments import Segment


def score_files(
    *paths: PathLike,
    locale: PathLike | list[PathLike] | None = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
    normalizer: OwnNormalizer | None = None,
    utterances: bool = True,
    progress: bool = False,
    workers: int | None = None,
    **input_options: Any,
) -> Report:
    """Scores files as `polywer score` does.

    Args:
        *paths: a reference and one or more hypotheses, as files or folders; or tables that hold
            both sides.
        locale: a BCP 47 tag such as "en" or "pt-BR", or the path of a locale folder. "auto" takes
            each row's language column, else tells the language from the text. So does a list of
            locales, each of which then serves the rows in its language.
        profile: the set of rules, such as "standard", "basic" or "none". `polywer locale show`
            lists them.
        metrics: names, such as ["wer", "cer"]. None, or "default" among them, gives the locale's
            own.
        options: settings of steps, tokenizers and metrics, such as {"fillers.mode": "keep"}.
        normalizer: your own function from text to text, in place of the profile. It may also be a
            class whose instances are called, or "MODULE:NAME".
        utterances: whether to keep the pairs, for `utterances`, listings and reports. Without them,
            input of any length takes little memory.
        progress: show a progress bar in a terminal.
        workers: how many cores to use on large input. The default is all of them.
        **input_options: the command line's options for reading, such as `hyp_column="asr"`.

    Returns:
        A `Report`, with a `Result` for each system, data set and locale.

    Raises:
        InputError: if a file cannot be read or paired, or can be read in two ways.
        SettingsError: if a locale, profile, metric or option is unknown or wrong.
        PluginError: if a plugin, or a library that it needs, is missing or fails.
    """
    profile, options = with_normalizer(normalizer, profile, options)
    names = None if metrics is None else [metrics] if isinstance(metrics, str) else list(metrics)
    run = Run(paths, InputOptions.of(input_options), locale, profile, names)
    scorer_for = cache(lambda tag: Scorer(tag, profile, names, options))
    return Report.of(
        run.score(scorer_for, utterances=utterances, progress=progress, workers=workers)
    )


def read(path: PathLike, **input_options: Any) -> list[Segment]:
    """Reads the transcript in a file or a folder, in any format that polywer knows.

    Args:
        path: the file or folder. Of a table with both sides, the references are read.
        **input_options: the command line's options for reading, such as `encoding="gbk"`.

    Returns:
        Its segments, in order.

    Raises:
        InputError: if it cannot be read.
        SettingsError: if an option is unknown or wrong.
    """
    return list(open_alone(os.fspath(path), InputOptions.of(input_options)).segments())


def rescore(
    recipe: Saved,
    *paths: PathLike,
    locale: PathLike | None = None,
    options: Mapping[str, Any] | None = None,
    normalizer: OwnNormalizer | None = None,
    utterances: bool = True,
    **input_options: Any,
) -> Report:
    """Scores files with exactly the settings of a saved result, as `--recipe` does.

    Args:
        recipe: a saved result or recipe: the path of its JSON, its parsed content, or the object.
        *paths: the files, as for `score_files`.
        locale, options, normalizer: as for `Scorer.from_recipe`.
        utterances: whether to keep the pairs, for `utterances`, listings and reports. Without them,
            input of any length takes little memory.
        **input_options: options for reading, which may add to the saved ones.

    Returns:
        A `Report`. Its notes say whether the inputs or the figures differ from the saved ones.

    Raises:
        RecipeError: if this installation cannot follow the recipe, or an argument contradicts it.
        InputError: if a file cannot be read or paired.
    """
    _, options = with_normalizer(normalizer, DEFAULT_PROFILE, options)
    given = InputOptions.of(input_options)
    replay = Replay(recipe, options, scorer_type=Scorer)
    return Report.of(rerun(replay, paths, given, locale, utterances=utterances))
