"""`polywer.compare`: from texts, files or results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from polywer.api.comparison import Comparison
from polywer.api.files import score_files
from polywer.api.score import refuse_paths
from polywer.api.scorer import Scorer
from polywer.comparison.assemble import compare_report
from polywer.comparison.labels import pair_label
from polywer.comparison.model import Method
from polywer.errors import InputError, SettingsError
from polywer.inputs.datasets import Totals
from polywer.inputs.languages import Languages, LocaleChoice
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.scoring.results import Report, Result
from polywer.sources.options import InputOptions
from polywer.values.segments import Pair
from polywer.values.text_lists import as_sides

_FORMS = (
    "compare takes references and {system: hypotheses}; or paths; or results, as a Report, a list "
    "or {system: result}."
)
_SCORING = {"locale", "profile", "metrics", "options", "normalizer"}


def compare(
    *inputs: Any,
    against: str | None = None,
    by: str | Iterable[str] = (),
    resample: str = "auto",
    resamples: int = 1000,
    seed: int = 0,
    correction: str = "table",
    missing: str = "error",
    **settings: Any,
) -> Comparison:
    """Compares systems, with 95% intervals and paired tests.

    Args:
        *inputs: references and `{system: hypotheses}`; or paths, as on the command line; or
            results, as `Result`s and `Report`s, lists of them, or `{system: result}`.
        against: the system that the others are tested against. The default is the best.
        by: columns of the input, such as "speaker", to break the scores down by.
        resample: "auto", "utterance", "block", or a column whose rows are drawn together.
        resamples, seed: how many times to resample, and the seed of the random draws.
        correction: whether the 5% risk of any false difference covers the "table" or each "column".
        missing: where a system lacks an id that another has: "error", "empty" or "skip".
        **settings: with paths, those of `polywer.score_files`. With texts, those of
            `polywer.score`, and `columns`, such as `{"speaker": [...]}` or a data frame. Its "id",
            "language", "dataset", "speaker" and "recording" mean what they do in a file.

    Returns:
        A `Comparison`, which prints as a table.

    Raises:
        RecipeError: if results differ in their recipes or references.
        InputError: if the inputs are in none of these forms, or cannot be scored.
        SettingsError: if an argument is unknown or wrong.
    """
    method = Method(
        against=against,
        by=(by,) if isinstance(by, str) else tuple(by),
        resample=resample,
        resamples=resamples,
        seed=seed,
        correction=correction,
    )
    missing = InputOptions(missing=missing).missing
    if len(inputs) == 1 and _is_list(inputs[0]):
        inputs = tuple(inputs[0])
    if not inputs:
        raise InputError(f"there is nothing to compare. {_FORMS}")
    if len(inputs) == 2 and isinstance(inputs[1], Mapping) and not _is_scored(inputs[0]):
        _refuse_others(settings, _SCORING | {"columns"}, "texts")
        report = _score_texts(inputs[0], inputs[1], **settings)
    elif all(isinstance(each, str | os.PathLike) for each in inputs):
        reading = {"progress", "workers", *vars(InputOptions())}
        _refuse_others(settings, _SCORING | reading, "files")
        report = score_files(*inputs, missing=missing, **settings)
    else:
        report = _gather(inputs)
        _refuse_others(settings, set(), "results, which are scored already")
    return Comparison.of(compare_report(report, method, missing))


def _is_scored(given: object) -> bool:
    return isinstance(given, Result | Report | Mapping)


def _is_list(given: object) -> bool:
    """Of results or of paths, as a glob gives them."""
    is_whole = isinstance(given, str) or _is_scored(given) or hasattr(given, "columns")
    return isinstance(given, Iterable) and not is_whole


def _refuse_others(settings: Mapping[str, Any], known: set[str], inputs: str) -> None:
    if others := settings.keys() - known:
        raise SettingsError(f"compare takes no {min(others)}= with {inputs}.")


def _gather(inputs: Iterable[Any]) -> Report:
    results: list[Result] = []
    records: list[Mapping[str, Any]] = []
    notes: dict[str, None] = {}

    def add(given: Any, name: str | None) -> None:
        if isinstance(given, Result):
            results.append(replace(given, system=name or given.system))
        elif isinstance(given, Mapping):
            for key, value in given.items():
                add(value, str(key))
        elif isinstance(given, Report | list | tuple):
            if isinstance(given, Report):
                records.extend(given.inputs)
                notes.update(dict.fromkeys(given.notes))
            for each in given:
                add(each, name)
        else:
            raise InputError(f"{_FORMS} Found a {type(given).__name__} among results.")

    add(list(inputs), None)
    unnamed = [result for result in results if not result.system]
    if not results or (unnamed and len({result.test_set for result in results}) > 1):
        raise InputError("name the system behind each result: {system: [result, ...]}.")
    named = [
        replace(result, system=result.system or f"system {number}")
        for number, result in enumerate(results, 1)
    ]
    return Report(named, records, list(notes))


def _score_texts(
    references: Any,
    systems: Mapping[Any, Any],
    locale: LocaleChoice = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
    columns: Any = None,
    normalizer: OwnNormalizer | None = None,
) -> Report:
    profile, options = with_normalizer(normalizer, profile, options)
    if not systems:
        raise InputError(f"there are no systems to compare. {_FORMS}")
    texts: dict[str, list[str]] = {}
    if isinstance(references, Iterator):
        references = list(references)
    for name, hypotheses in systems.items():
        refuse_paths(references, hypotheses, "polywer.compare(reference, hypothesis, ...)")
        try:
            firsts, texts[str(name)], others = as_sides(references, hypotheses)
        except InputError as error:
            raise InputError(f"system {name!r}: {error}") from None
    if not firsts:
        raise InputError("there is nothing to compare: the references are empty.")
    cells = _rows(columns, len(firsts))
    rows = [Pair(text, "", columns=own) for text, own in zip(firsts, cells, strict=True)]
    for at, row in enumerate(rows):
        row.other_references = others[at] if others else ()
        row.id = pair_label(row, "id")
        row.dataset = pair_label(row, "dataset")
        row.language = pair_label(row, "language") or pair_label(row, "lang")
    names = metrics if metrics is None or isinstance(metrics, str) else list(metrics)
    scorer_for = cache(lambda tag: Scorer(tag, profile, names, options))
    languages = Languages(locale, profile, "locale=")
    totals = Totals(languages)
    for name, hypotheses in sorted(texts.items()):
        pairs = [replace(row, hypothesis=text) for row, text in zip(rows, hypotheses, strict=True)]
        for tag, own in languages.split(pairs).items():
            for part in totals.split(own):
                totals.add(scorer_for(tag).score_pairs(part, system=name), part[0])
    return Report(totals.results(), notes=languages.notes)


def _rows(columns: Any, count: int) -> Sequence[dict[str, Any] | None]:
    """A mapping of columns, or a data frame, row by row."""
    if columns is None:
        return [None] * count
    if not (isinstance(columns, Mapping) or hasattr(columns, "columns")):
        raise InputError('columns must be a data frame, or a mapping such as {"speaker": [...]}.')
    rows: list[dict[str, Any]] = [{} for _ in range(count)]
    for name in getattr(columns, "columns", columns):
        values = columns[name]
        if hasattr(values, "isna"):  # pandas has a missing value that cannot be compared
            values = values.astype(object).where(values.notna(), None)
        is_column = isinstance(values, Iterable) and not isinstance(values, str)
        if not is_column or len(values := list(values)) != count:
            raise InputError(f"column {name!r} must hold a value for each of {count} references.")
        for row, value in zip(rows, values, strict=True):
            row[str(name)] = value.item() if hasattr(value, "item") else value
    return rows
