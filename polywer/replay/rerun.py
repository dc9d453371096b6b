"""Scores files again as a saved run did: with its recipes, and reading them as it read its own."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cache
from typing import Any

from polywer.components.registry import registry
from polywer.errors import RecipeError
from polywer.inputs.further import FURTHER
from polywer.inputs.languages import LocaleChoice
from polywer.recipes.recipe import compare_values
from polywer.replay.requirements import all_releases
from polywer.replay.scorers import Replay, has_locale_by_row
from polywer.run import Run
from polywer.scoring.results import Report
from polywer.scoring.scores import Score
from polywer.sources.options import InputOptions, PathLike
from polywer.support.groups import grouped_by
from polywer.support.messages import indented
from polywer.version import VERSION

_HOW_READ = ("format", "encoding", "columns")


def rerun(
    replay: Replay,
    paths: Sequence[PathLike],
    given: InputOptions,
    locale: LocaleChoice = None,
    *,
    new_output: bool = False,
    **how: Any,
) -> Report:
    """`given` and `locale` may add to what was saved, but not contradict it.

    new_output: other inputs than the saved ones are expected, and get no note.
    how: passed to `Run.score`.
    """
    saved = replay.report
    report = score_again(replay, paths, given, locale, **how)
    if saved is None or not saved.inputs:
        return report
    if problems := indented(read_differently(saved.inputs, report.inputs)):
        advice = "" if replay.version == VERSION else f"\n{replay.advice}"
        raise RecipeError(
            f"the same files were not read as they were for {replay.name}:{problems}\n"
            f"Give the options that read them in that way, and no others.{advice}"
        )
    return replace(report, notes=[*report.notes, *_notes(replay, saved, report, new_output)])


def score_again(
    replay: Replay,
    paths: Sequence[PathLike],
    given: InputOptions,
    locale: LocaleChoice,
    **how: Any,
) -> Report:
    """The run itself, not yet compared with the saved one."""
    scorer_for = cache(replay.scorer)
    locale = replay.locale(locale)
    if isinstance(locale, str | os.PathLike):
        scorer_for(os.fspath(locale))  # so that a recipe that cannot be followed is told at once
    options = _saved_options(replay, given)
    metrics = [
        name for own in replay.recipes.values() for name in own if registry().has("metric", name)
    ]
    return Run(paths, options, locale, replay.profile, metrics).score(scorer_for, **how)


def _saved_options(replay: Replay, given: InputOptions) -> InputOptions:
    saved = replay.report.reading if replay.report else {}
    defaults = {field.name: field.default for field in fields(InputOptions)}
    repeatable = {"hyp_column": given.hyp_columns, "ref_column": given.ref_columns}
    records = replay.report.inputs if replay.report else ()
    further = [each.get("path") for each in records if each.get("role") == FURTHER]
    if further and not given.also_reference:
        raise RecipeError(
            f"{replay.name} was scored with further references, such as {further[0]!r:.200}. Give "
            "them again with --also-reference."
        )
    for name, value in saved.items():
        flag = f"--{name.replace('_', '-')}"
        texts = value if name in repeatable and isinstance(value, list) else [value]
        is_known = name in defaults and name != "also_reference"
        if not is_known or not all(isinstance(text, str) for text in texts):
            raise RecipeError(f"{replay.name} was read with {flag} {value}, which is unknown here.")
        ours = repeatable.get(name, [getattr(given, name)])
        if getattr(given, name) != defaults[name] and ours != texts:
            raise RecipeError(
                f"{flag} contradicts {replay.name}, which was read with {flag} {' '.join(texts)}. "
                "Leave out one of the two."
            )
    return replace(given, **saved)


def read_differently(
    saved: Sequence[Mapping[str, Any]], ours: Sequence[Mapping[str, Any]]
) -> Iterator[str]:
    """Catches options that were not saved, and a library that now tells a format differently."""
    same_reference = _identity(saved[0]) == _identity(ours[0])
    by_identity = grouped_by(saved, _identity)
    for record in ours:
        paired = same_reference or record["role"] == "table"
        twins = [_facts(each, paired) for each in by_identity.get(_identity(record), ())]
        if twins and (facts := _facts(record, paired)) not in twins:
            for difference in compare_values(twins[0], facts):
                then, now = difference.shown()
                yield f"{record['path']}: {'.'.join(difference.path)} was {then}, and is now {now}"


def new_inputs(saved: Report, ours: Report) -> list[str]:
    """The paths of those of our inputs that the saved run did not have."""
    known = set(map(_identity, saved.inputs))
    return list(dict.fromkeys(each["path"] for each in ours.inputs if _identity(each) not in known))


def _identity(record: Mapping[str, Any]) -> tuple[str, str]:
    return str(record.get("sha256")), str(record.get("role"))


def _facts(record: Mapping[str, Any], paired: bool) -> dict[str, Any]:
    facts = {key: record.get(key) for key in _HOW_READ}
    if paired:
        facts["paired"] = record.get("paired")
        facts["a locale for each row"] = has_locale_by_row(record)
    return facts


def _notes(replay: Replay, saved: Report, ours: Report, new_output: bool) -> Iterator[str]:
    name, new = replay.name, new_inputs(saved, ours)
    if new and not new_output:
        yield f"these inputs are not those of {name} (their SHA-256 differs): {', '.join(new)}."
    references = {result.references for result in saved}
    if any(result.references not in references for result in ours):
        yield f"the references or their pairing differ from {name}: do not rank the two."
    elif not new:
        yield from _other_figures(name, saved, ours)


def _other_figures(name: str, saved: Report, ours: Report) -> Iterator[str]:
    """The same files under the same recipe must give the saved figures."""
    scores = (score for result in saved for score in result.scores.values())
    before = grouped_by(scores, lambda score: score.recipe.digest)
    for result in ours:
        for score in result.scores.values():
            same = before.get(score.recipe.digest, [])
            if not any(each.sums == score.sums for each in same):
                yield (
                    f"{result.system}, {result.test_set}: {score.metric} is {score.written}, which "
                    f"is not what {name} holds for the same files. {_cause(same, score)}"
                )


def _cause(saved: Sequence[Score], ours: Score) -> str:
    """Why one recipe could give two results."""
    before = all_releases((saved[0] if saved else ours).recipe)
    if changes := list(compare_values(before, all_releases(ours.recipe))):
        return f"These releases differ, there against here: {'; '.join(map(str, changes))}."
    return "Was it edited?"
