"""Scores files again as a saved run did: with its recipes, and reading them as it read its own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cache
from typing import Any

from polywer.components.registry import registry
from polywer.errors import RecipeError
from polywer.inputs.systems import PathLike
from polywer.recipes.recipe import compare_values
from polywer.replay.scorers import Replay, has_locale_by_row
from polywer.run import Run
from polywer.scoring.results import Report
from polywer.sources.options import InputOptions
from polywer.support.messages import indented

_HOW_READ = ("format", "encoding", "columns")


def rerun(
    replay: Replay,
    paths: Sequence[PathLike],
    given: InputOptions,
    locale: PathLike | None = None,
    *,
    utterances: bool,
    progress: bool = False,
    workers: int | None = None,
) -> Report:
    """`given` and `locale` may add to what was saved, but not contradict it."""
    saved = replay.report
    scorer_for = cache(replay.scorer)
    locale = replay.locale(locale)
    if locale is not None:
        scorer_for(os.fspath(locale))  # so that a recipe that cannot be followed is told at once
    options = _saved_options(replay, given)
    metrics = [
        name for own in replay.recipes.values() for name in own if registry().has("metric", name)
    ]
    run = Run(paths, options, locale, replay.profile, metrics)
    report = run.score(scorer_for, utterances=utterances, progress=progress, workers=workers)
    if saved is None or not saved.inputs:
        return report
    if problems := indented(_misread(saved.inputs, report.inputs)):
        raise RecipeError(
            f"the same files were not read as they were for {replay.name}:{problems}\n"
            "Give the options that read them in that way, and no others."
        )
    return replace(report, notes=[*report.notes, *_notes(replay.name, saved, report)])


def _saved_options(replay: Replay, given: InputOptions) -> InputOptions:
    saved = replay.report.reading if replay.report else {}
    defaults = {field.name: field.default for field in fields(InputOptions)}
    for name, value in saved.items():
        flag = f"--{name.replace('_', '-')}"
        texts = value if name == "hyp_column" and isinstance(value, list) else [value]
        if name not in defaults or not all(isinstance(text, str) for text in texts):
            raise RecipeError(f"{replay.name} was read with {flag} {value}, which is unknown here.")
        ours = given.hyp_columns if name == "hyp_column" else [getattr(given, name)]
        if getattr(given, name) != defaults[name] and ours != texts:
            raise RecipeError(
                f"{flag} contradicts {replay.name}, which was read with {flag} {' '.join(texts)}. "
                "Leave out one of the two."
            )
    return replace(given, **saved)


def _misread(
    saved: Sequence[Mapping[str, Any]], ours: Sequence[Mapping[str, Any]]
) -> Iterator[str]:
    """Catches options that were not saved, and a library that now tells a format differently."""
    same_reference = _identity(saved[0]) == _identity(ours[0])
    for record in ours:
        paired = same_reference or record["role"] == "table"
        twins = [_facts(each, paired) for each in saved if _identity(each) == _identity(record)]
        if twins and (facts := _facts(record, paired)) not in twins:
            for difference in compare_values(twins[0], facts):
                then, now = difference.shown()
                yield f"{record['path']}: {'.'.join(difference.path)} was {then}, and is now {now}"


def _identity(record: Mapping[str, Any]) -> tuple[Any, Any]:
    return record.get("sha256"), record.get("role")


def _facts(record: Mapping[str, Any], paired: bool) -> dict[str, Any]:
    facts = {key: record.get(key) for key in _HOW_READ}
    if paired:
        facts["paired"] = record.get("paired")
        facts["a locale for each row"] = has_locale_by_row(record)
    return facts


def _notes(name: str, saved: Report, ours: Report) -> Iterator[str]:
    known = [_identity(record) for record in saved.inputs]
    new = dict.fromkeys(each["path"] for each in ours.inputs if _identity(each) not in known)
    if new:
        yield f"these inputs are not those of {name} (their SHA-256 differs): {', '.join(new)}."
    references = {result.references for result in saved}
    if any(result.references not in references for result in ours):
        yield f"the references or their pairing differ from {name}: do not rank the two."
    elif not new:
        yield from _other_figures(name, saved, ours)


def _other_figures(name: str, saved: Report, ours: Report) -> Iterator[str]:
    """The same files under the same recipe must give the saved figures."""
    before = [score for result in saved for score in result.scores.values()]
    for result in ours:
        for score in result.scores.values():
            if not any(each.recipe == score.recipe and each.sums == score.sums for each in before):
                yield (
                    f"{result.system}, {result.locale}: {score.metric} is {score.written}, which "
                    f"is not what {name} holds for the same files. Was it edited?"
                )
