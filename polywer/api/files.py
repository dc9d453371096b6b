"""Scoring files."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from polywer.api.results import Report
from polywer.api.scorer import Scorer
from polywer.inputs.folder import open_alone
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.replay.rerun import rerun
from polywer.replay.scorers import Replay
from polywer.replay.stored import Saved
from polywer.run import Run
from polywer.sources.options import InputOptions, PathLike
from polywer.values.segments import Segment


def score_files(
    *paths: PathLike,
    locale: PathLike | None = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
    normalizer: OwnNormalizer | None = None,
    utterances: bool = True,
    progress: bool = False,
    workers: int | None = None,
    **input_options: Any,
) -> Report:
    """Scores REFERENCE HYPOTHESIS..., or tables that hold both: a result a system and locale.

    `input_options` are the fields of `InputOptions`, such as `hyp_column="asr"`. With
    `utterances=False` only the totals are kept, and a table of any length takes little memory.
    """
    profile, options = with_normalizer(normalizer, profile, options)
    names = None if metrics is None else [metrics] if isinstance(metrics, str) else list(metrics)
    run = Run(paths, InputOptions.of(input_options), locale, profile, names)
    scorer_for = cache(lambda tag: Scorer(tag, profile, names, options))
    return Report.of(
        run.score(scorer_for, utterances=utterances, progress=progress, workers=workers)
    )


def read(path: PathLike, **input_options: Any) -> list[Segment]:
    """The segments of a file or a folder. Of a table with both sides, they are the references."""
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
    """`score_files` with the settings of a saved result or recipe. See `Scorer.from_recipe`."""
    _, options = with_normalizer(normalizer, "standard", options)
    given = InputOptions.of(input_options)
    replay = Replay(recipe, options, scorer_type=Scorer)
    return Report.of(rerun(replay, paths, given, locale, utterances=utterances))
