"""Builds scorers from saved recipes, or says why this installation cannot.

A recipe only ever selects among installed components by name. The scorer is then built in the
usual way, and accepted if its own recipes come out the same.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from polywer.components.registry import OWN_PACKAGE, library_version, registry
from polywer.errors import PluginError, RecipeError, SettingsError
from polywer.locales.loading import is_path, load_locale
from polywer.pipeline.assembly import Recorded
from polywer.recipes.recipe import Difference, Recipe, compare
from polywer.replay import stored
from polywer.scoring.scorer import Scorer
from polywer.support.messages import indented


class Replay:
    """A saved run.

    options: may say where its files are now, and may repeat its settings.
    profile: may repeat its profile.
    metrics: may choose among its metrics.
    scorer_type: the class of the scorers that it builds.
    """

    def __init__(
        self,
        saved: stored.Saved,
        options: Mapping[str, Any] | None = None,
        profile: str | None = None,
        metrics: Sequence[str] | None = None,
        scorer_type: type[Scorer] = Scorer,
    ) -> None:
        self._scorer_type = scorer_type
        self.report, recipes = stored.read(saved)
        self.name = stored.path_of(saved) or "the recipe"
        self._options = dict(options or {})
        if not profile and len({recipe["profile"] for recipe in recipes}) > 1:
            raise RecipeError(f"{self.name} holds several profiles. Give one recipe alone.")
        self.profile: str = profile or recipes[0]["profile"]
        self._refuse_others("profile", [self.profile], [each["profile"] for each in recipes])
        if metrics:
            self._refuse_others("metric", metrics, [each["metric"]["name"] for each in recipes])
        recipes = [
            recipe
            for recipe in recipes
            if recipe["profile"] == self.profile
            and (not metrics or recipe["metric"]["name"] in metrics)
        ]
        self.recipes: dict[str, dict[str, Recipe]] = {}
        for recipe in recipes:
            by_metric = self.recipes.setdefault(recipe["locale"], {})
            if by_metric.setdefault(recipe["metric"]["name"], recipe).digest != recipe.digest:
                raise RecipeError(
                    f"{self.name} holds several recipes for {recipe['metric']['name']} in "
                    f"{recipe['locale']}. Give one of them alone."
                )

    def locale(self, given: str | os.PathLike[str] | None) -> str | os.PathLike[str] | None:
        """The one to score every row in, or None if the rows are to tell, as they did before."""
        if given not in (None, "auto"):
            return given
        by_row = self.report is not None and any(map(has_locale_by_row, self.report.inputs))
        return None if by_row or len(self.recipes) > 1 else next(iter(self.recipes))

    def scorer(self, locale: str | os.PathLike[str] | None = None) -> Scorer:
        """The scorer for one of the saved locales. A folder stands in for the one of its name."""
        tag = self._tag(locale)
        recipes = list(self.recipes[tag].values())
        first = recipes[0]
        folder = isinstance(locale, os.PathLike) or is_path(locale or "")
        if not folder and not first["environment"].get("locale_package"):
            raise RecipeError(
                f"{self.name} was made with a locale folder named {tag!r}. A recipe's paths are "
                "not followed: give the folder with -l, or as locale= in Python."
            )
        self._stop(problem for recipe in recipes for problem in _missing(recipe, folder))
        options = dict(option for recipe in recipes for option in self._saved_options(recipe))
        try:
            scorer = self._scorer_type(
                locale or tag, self.profile, self.recipes[tag], options | self._options
            )
        except (SettingsError, PluginError) as error:
            remedy = "" if self._options else f" It was made with {_polywer(first)}."
            raise RecipeError(f"{self.name} cannot be followed: {error}{remedy}") from error
        self._stop(
            self._problem(recipe, difference, folder)
            for recipe, ours in zip(recipes, scorer.recipes.values(), strict=True)
            for difference in _differences(recipe, ours)
        )
        return scorer

    def _refuse_others(self, what: str, asked: Sequence[str], saved: Sequence[str]) -> None:
        for name in asked:
            if name not in saved:
                raise RecipeError(
                    f"the {what} {name!r} contradicts {self.name}, which has "
                    f"{', '.join(dict.fromkeys(saved))}. Leave out one of the two."
                )

    def _tag(self, locale: str | os.PathLike[str] | None) -> str:
        tags = ", ".join(self.recipes)
        if locale is None:
            if len(self.recipes) > 1:
                raise RecipeError(f"{self.name} has several locales. Choose one of: {tags}.")
            return tags
        tag = locale if locale in self.recipes else load_locale(locale).tag
        if tag not in self.recipes:
            raise RecipeError(
                f"{self.name} has no recipe for the locale {tag!r}, only for {tags}. If the text "
                "is in one of those, name it with -l. If not, score it without the recipe."
            )
        return str(tag)

    def _saved_options(self, recipe: Recipe) -> Iterator[tuple[str, Any]]:
        for kind, record in recipe.parts():
            entry = registry().get(kind, record["name"])
            for key, option in entry.component.options.items():
                name, value = f"{record['name']}.{key}", record["options"].get(key)
                if key not in record["options"] or name in self._options:
                    continue
                if option.digest:
                    # No model is fetched on a recipe's word. The digests are compared afterwards.
                    continue
                if option.file and value is not None:
                    yield name, self._file(recipe, name, entry.package == OWN_PACKAGE)
                else:
                    yield name, Recorded(value)

    def _file(self, recipe: Recipe, name: str, built_in: bool) -> Path:
        """Built-ins read their files as data. Another package's file may be code."""
        path = recipe["environment"]["files"].get(name, "")
        if built_in and os.path.isfile(path):  # noqa: PTH113 (Path raises on long names)
            return Path(path)
        cause = "is not there" if built_in else "is not opened on a recipe's word"
        raise RecipeError(
            f"{self.name} needs the file {path!r}, which {cause}. Give it with --set {name}=FILE, "
            "or in options= in Python."
        )

    def _problem(self, recipe: Recipe, difference: Difference, folder: bool) -> str:
        saved, here = difference.shown()
        remedy = self._remedy(recipe, difference, folder)
        return f"{'.'.join(difference.path)} is {saved} there and {here} here. {remedy}"

    def _remedy(self, recipe: Recipe, difference: Difference, folder: bool) -> str:
        top, *inner = difference.path
        record = recipe.get(top)
        if top == "steps" and inner:
            name = inner.pop(0)
            record = next(step for step in recipe["steps"] if step["name"] == name)
        field = inner[0] if inner else None
        if field == "options" and len(inner) > 1 and isinstance(record, dict):
            option = f"{record.get('name')}.{inner[1]}"
            if inner[2:] == ["sha256"]:
                return f"Give the file that it was made with: --set {option}=FILE"
            if inner[2:] in (["name"], ["source"]):
                return "Give the normalizer that it was made with, with its source as it was then."
            if option in self._options:
                return f"Leave out {option}, or leave out the recipe."
        if field in ("libraries", "package") and len(inner) > 1 and difference.first:
            return _install({inner[1]: difference.first})
        if top == "unicode" and difference.first:
            return _install({"unicodedata2": f"{difference.first}".removesuffix(".0") + ".*"})
        if field == "data" or top == "step list" or (top == "tokenizer" and not inner):
            if folder:
                return "The locale folder has changed: give it as it was."
            return _install(recipe["environment"].get("locale_package") or {})
        package = record.get("package") if isinstance(record, dict) else None
        return _install(package or {OWN_PACKAGE: recipe["environment"]["polywer"]})

    def _stop(self, problems: Iterable[str]) -> None:
        if lines := indented(problems):
            raise RecipeError(f"{self.name} cannot be followed exactly:{lines}")


def has_locale_by_row(record: Mapping[str, Any]) -> bool:
    """Whether an input's rows were each scored in their own language."""
    return "column" in str(record.get("locale_from"))


def _differences(saved: Recipe, ours: Recipe) -> Sequence[Difference]:
    if saved.digest == ours.digest:
        return []
    return compare(saved, ours) or [Difference(("digest",), saved.digest, ours.digest)]


def _missing(recipe: Recipe, folder: bool) -> Iterator[str]:
    """What is not installed at all. Versions are read from package metadata, with no import."""
    own = {OWN_PACKAGE: recipe["environment"]["polywer"]}
    packages = recipe["environment"].get("locale_package") or {}
    if not folder and not all(map(_installed, packages)):
        yield f"the locale {recipe['locale']!r} is not installed. {_install(packages)}"
    for kind, record in recipe.parts():
        name = f"the {kind} {record['name']!r}"
        if not registry().has(kind, record["name"]):
            yield f"{name} is not installed. {_install(record.get('package') or own)}"
            yield from registry().failures
        for library, version in record["libraries"].items():
            if not _installed(library):
                yield f"{name} needs {library}, which is missing. {_install({library: version})}"


def _installed(distribution: str) -> bool:
    try:
        return bool(distribution and library_version(distribution))
    except PluginError:
        return False


def _install(versions: Mapping[str, Any]) -> str:
    import shlex

    if versions and all(
        _installed(name) and library_version(name) == version for name, version in versions.items()
    ):
        names = " and ".join(f"{name} {version}" for name, version in versions.items())
        return f"Install the build of {names} that made it: this one has been changed."
    pins = (shlex.quote(f"{name}=={version}") for name, version in versions.items())
    return f"Run: pip install {' '.join(pins)}"


def _polywer(recipe: Recipe) -> str:
    return f"{OWN_PACKAGE} {recipe['environment']['polywer']}"
