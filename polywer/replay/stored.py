"""Reads saved results and recipes back. They are data: nothing that they name is opened or run."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from math import isclose, nan
from typing import Any, NotRequired, Required, TypeAlias, TypedDict

from polywer.components.registry import registry
from polywer.errors import RecipeError, SettingsError
from polywer.locales.loading import is_path
from polywer.locales.saved import FolderCopy
from polywer.recipes import recipe
from polywer.recipes.recipe import Recipe
from polywer.scoring import results
from polywer.scoring.results import Report, Result
from polywer.scoring.scores import COUNTS, Score
from polywer.sources.user_files import read_text
from polywer.support.schema import check_data
from polywer.values.figures import FRACTION, Figure
from polywer.values.frozen import FrozenDict
from polywer.values.references import References

# A path, what `json.load` gives for such a file, or the object that was saved.
Saved: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Score | Result | Report


class _Versioned(TypedDict):
    format: int


class _Component(TypedDict):
    name: str
    options: dict[str, Any]
    libraries: dict[str, str]
    package: NotRequired[dict[str, str] | None]
    uses: NotRequired[list["_Component"]]


class _Engine(TypedDict):
    libraries: dict[str, str]


class _Environment(TypedDict):
    polywer: str
    locale_package: NotRequired[dict[str, str] | None]
    packages: NotRequired[dict[str, str]]
    sources: NotRequired[dict[str, str]]
    locale_folders: NotRequired[list[FolderCopy]]
    locales: NotRequired[list[str]]
    files: dict[str, str]
    changed: list[str]


class _Recipe(TypedDict):
    locale: str
    profile: str
    steps: list[_Component]
    tokenizer: _Component
    metric: _Component
    costs: str
    engine: NotRequired[_Engine | None]
    environment: _Environment


class _Score(TypedDict, total=False):
    system: str | None
    locale: Required[str]
    dataset: str | None
    rate: float | None
    rate_unit: str | None
    undefined: str | None
    sums: Required[dict[str, float]]
    utterances: Required[int]
    recipe: Required[str]
    references: str | None


class _Figures(TypedDict):
    figures: dict[str, float | dict[str, float] | list[str] | None]
    figure_units: dict[str, str]


class _Report(TypedDict):
    scores: list[_Score]
    recipes: dict[str, Any]
    inputs: list[dict[str, Any]]
    reading: dict[str, Any]
    notes: list[str]


class SavedRun:
    """A saved result or recipe. A file is read on first use, and only once, as it may be a pipe.

    path: the file's, if it is one.
    """

    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self.path = os.fspath(saved) if isinstance(saved, str | os.PathLike) else None
        self.name = self.path or "what was given"

    @cached_property
    def content(self) -> Any:
        """What the file holds, or else the object that was given."""
        with self._named_in_errors():
            return self._saved if self.path is None else _parsed(read_text(self.path))

    @cached_property
    def report(self) -> Report | None:
        """The totals, without the texts. None if only recipes were saved."""
        content = self.content
        if isinstance(content, Result | Report):
            return content if isinstance(content, Report) else Report([content])
        if isinstance(content, Mapping) and "scores" in content:
            with self._named_in_errors():
                return _report(content)
        return None

    @cached_property
    def recipes(self) -> list[Recipe]:
        """In the order of their use."""
        if self.report is not None:
            return list(self.report.recipes.values())
        content = self.content
        if isinstance(content, Score):
            return [content.recipe]
        with self._named_in_errors():
            if not isinstance(content, Mapping) or not content:
                raise RecipeError("it is not a JSON object that polywer wrote")
            return list(map(_recipe, [content] if "steps" in content else _values(content)))

    def required_report(self) -> Report:
        if self.report is None:
            _ = self.recipes  # what is no recipe either gets the error that says so
            raise RecipeError(f"{self.name} holds no scores. Save them with polywer score --json.")
        return self.report

    @contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except (RecipeError, RecursionError) as error:
            raise RecipeError(
                f"{self.name} cannot be read as a saved result or recipe: {error}."
            ) from None


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise RecipeError(
            f"it is not the JSON that polywer score --json prints ({error})"
        ) from None


def _values(content: Mapping[str, Any]) -> list[Any]:
    """The recipes of `Scorer.recipes`, or of the "recipes" of a result."""
    if not all(isinstance(each, Mapping) and "steps" in each for each in content.values()):
        raise RecipeError("it has neither the scores of a result nor the steps of a recipe")
    return list(content.values())


def _recipe(content: Any) -> Recipe:
    _check_format(content, recipe.FORMAT)
    _check(content, _Recipe, "recipe")
    if is_path(content["locale"].strip()):
        raise RecipeError("it has a path where the tag of its locale should be")
    try:
        return Recipe(json.loads(json.dumps(content)))
    except TypeError as error:
        raise RecipeError(str(error)) from None


def _report(content: Mapping[str, Any]) -> Report:
    _check_format(content, results.FORMAT)
    _check(content, _Report, "result")
    recipes = {digest: _recipe(each) for digest, each in content["recipes"].items()}
    for digest, each in recipes.items():
        if each.digest != digest:
            raise RecipeError(f"recipe {digest} was changed after it was saved")
    found: list[Result] = []
    for row in content["scores"]:
        if row["recipe"] not in recipes:
            raise RecipeError(f"recipe {row['recipe']} is missing")
        score = _score(row, recipes[row["recipe"]])
        scores, labels = FrozenDict({score.metric: score}), (row["locale"], row.get("system"))
        result = Result(scores, score.metric, *labels, dataset=row.get("dataset"))
        if found and _continues(result, found[-1]):
            before = found.pop()
            main = score.metric if row.get("main") else before.main
            result = replace(result, scores=FrozenDict({**before.scores, **scores}), main=main)
        found.append(result)
    if not found:
        raise RecipeError("its list of scores is empty")
    return Report(found, content["inputs"], content["notes"], content["reading"])


def _continues(result: Result, before: Result) -> bool:
    """Whether a result of one score belongs with the scores before it."""
    is_same_place = (result.system, result.test_set) == (before.system, before.test_set)
    return is_same_place and result.main not in before.scores


def _score(row: Mapping[str, Any], recipe: Recipe) -> Score:
    try:
        references = References.from_digest(row["references"]) if row.get("references") else None
    except ValueError:
        raise RecipeError(f"{row['references']!r:.40} is no digest of references") from None
    rate, undefined = row.get("rate"), row.get("undefined")
    if rate is None and undefined is None:
        raise RecipeError("a score's rate is missing")
    saved = row.get("rate_unit") or FRACTION, _figures(row) if "figures" in row else []
    rate = nan if rate is None else rate
    score = Score(
        rate, FrozenDict(row["sums"]), row["utterances"], recipe, references, undefined, saved
    )
    if not _agrees_with_its_sums(score, row):
        raise RecipeError(f"a score's {score.metric} or counts were changed after it was saved")
    return score


def _agrees_with_its_sums(score: Score, row: Mapping[str, Any]) -> bool:
    try:
        if any(row[name] != getattr(score, name) for name in COUNTS if row.get(name) is not None):
            return False
        # Loading a file must not run a plugin, so only built-in rates are recomputed.
        if score.undefined or not registry().has("metric", score.metric):
            return True
        entry = registry().get("metric", score.metric)
        return not entry.built_in or isclose(score.rate, entry.component.rate_of(score.sums))
    except (AttributeError, KeyError, ValueError, ArithmeticError):
        return False


def _figures(row: Mapping[str, Any]) -> list[Figure]:
    _check(row, _Figures, "score")
    figures = []
    for key, value in row["figures"].items():
        name, _, part = key.partition(":")
        figures.append(Figure(name, value, row["figure_units"].get(key, ""), part))
    return figures


def _check_format(content: Any, known: int) -> None:
    _check(content, _Versioned, "")
    if content["format"] != known:
        raise RecipeError(
            f"it is in format {content['format']}, and this polywer reads format {known}. "
            "Install a newer polywer"
        )


def _check(value: Any, schema: Any, key: str) -> None:
    try:
        check_data(value, schema, key, extra_keys=True)
    except SettingsError as error:
        raise RecipeError(str(error).removesuffix(".")) from None
