"""Builds scorers from saved recipes, or says why this installation cannot.

A recipe only ever selects among installed components by name. The scorer is then built in the
usual way, and accepted if its own recipes come out the same.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from polywer.components.registry import OWN_PACKAGE, registry
from polywer.errors import PluginError, RecipeError, SettingsError
from polywer.inputs.languages import LocaleChoice
from polywer.locales.loading import is_folder, load_locale
from polywer.locales.saved import SavedLocale
from polywer.pipeline.assembly import Recorded
from polywer.recipes.recipe import Difference, Recipe, compare
from polywer.replay import remedies
from polywer.replay.stored import Saved, SavedRun
from polywer.scoring.scorer import Scorer
from polywer.support.messages import at_most, indented
from polywer.values.frozen import thawed
from polywer.version import VERSION

_MOST_SHOWN = 6


class Replay:
    """Builds the scorers of a saved run.

    options: may say where its files are now, and may repeat its settings.
    profile: may repeat its profile.
    metrics: may choose among its metrics.
    scorer_type: the class of the scorers that it builds.
    """

    def __init__(
        self,
        saved: Saved | SavedRun,
        options: Mapping[str, Any] | None = None,
        profile: str | None = None,
        metrics: Sequence[str] | None = None,
        scorer_type: type[Scorer] = Scorer,
    ) -> None:
        self._scorer_type = scorer_type
        saved = saved if isinstance(saved, SavedRun) else SavedRun(saved)
        self.report, recipes, self._path = saved.report, saved.recipes, saved.path
        self.name = saved.path or "the recipe"
        self.version: str = recipes[0]["environment"]["polywer"]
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

    def locale(self, given: LocaleChoice) -> LocaleChoice:
        """The locale for every row, or None if each row is to give its own, as in the saved run."""
        if isinstance(given, list | tuple):
            return list(map(self._source, given))
        if given is not None and given != "auto":
            return self._source(given)
        by_row = self.report is not None and any(map(has_locale_by_row, self.report.inputs))
        return None if by_row or len(self.recipes) > 1 else self._source(next(iter(self.recipes)))

    def scorer(self, locale: str | os.PathLike[str] | None = None) -> Scorer:
        """The scorer for one of the saved locales. A folder stands in for the one of its name."""
        tag = self._tag(locale)
        recipes = list(self.recipes[tag].values())
        source, folder = self._source(locale or tag), is_folder(locale)
        self._refuse(
            (problem, self.version == VERSION)
            for recipe in recipes
            for problem in remedies.not_installed(recipe, locale_is_given=folder)
        )
        options = dict(option for recipe in recipes for option in self._saved_options(recipe))
        try:
            scorer = self._scorer_type(
                source, self.profile, self.recipes[tag], options | self._options
            )
        except (SettingsError, PluginError) as error:
            advice = "" if self._options else f"\n{self.advice}"
            raise RecipeError(f"{self.name} cannot be followed: {error}{advice}") from error
        self._refuse(
            self._problem(recipe, difference, folder)
            for recipe, ours in zip(recipes, scorer.recipes.values(), strict=True)
            for difference in _differences(recipe, ours)
        )
        return scorer

    @property
    def advice(self) -> str:
        return f"It was made with polywer {self.version}. {remedies.upgrade_advice(self._path)}"

    def _source(self, locale: str | os.PathLike[str]) -> str | os.PathLike[str]:
        """For the name of a locale folder, the copy that the recipe holds."""
        if not isinstance(locale, str) or locale not in self.recipes:
            return locale
        environment = next(iter(self.recipes[locale].values()))["environment"]
        if copies := environment.get("locale_folders"):
            return SavedLocale(copies)
        if not environment.get("locale_package"):
            raise RecipeError(
                f"{self.name} was made with a locale folder named {locale!r}, and has no copy of "
                f"it: give the folder with -l, or as locale= in Python.\n{self.advice}"
            )
        return locale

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
                    # A recipe must not cause a download. The digests are compared afterwards.
                    continue
                if option.file and value is not None:
                    yield name, self._file(recipe, name, entry.package == OWN_PACKAGE)
                else:
                    yield name, Recorded(thawed(value))

    def _file(self, recipe: Recipe, name: str, built_in: bool) -> Path:
        """Built-ins read their files as data. Another package's file may be code."""
        path = recipe["environment"]["files"].get(name, "")
        if built_in and os.path.isfile(path):  # noqa: PTH113 (Path raises on long names)
            return Path(path)
        cause = "is not there" if built_in else "is not opened just because a recipe names it"
        raise RecipeError(
            f"{self.name} needs the file {path!r}, which {cause}. Give it with --set {name}=FILE, "
            "or in options= in Python."
        )

    def _refuse(self, problems: Iterable[tuple[str, bool]]) -> None:
        """Raises `RecipeError` for any problems. Each comes with whether the user can mend it.

        Those come first, and any others add the advice to upgrade.
        """
        found = sorted(dict.fromkeys(problems), key=lambda problem: not problem[1])
        if not found:
            return
        lines = at_most([line for line, _ in found], _MOST_SHOWN)
        advice = "" if all(is_mendable for _, is_mendable in found) else f"\n{self.advice}"
        raise RecipeError(f"{self.name} cannot be followed exactly:{indented(lines)}{advice}")

    def _problem(self, recipe: Recipe, difference: Difference, folder: bool) -> tuple[str, bool]:
        saved, here = difference.shown()
        key = ".".join(difference.path)
        advice = remedies.remedy(recipe, difference, self._options, folder)
        *owner, option = difference.path
        given = any(name.endswith(f".{option}") for name in self._options) and "options" in owner
        return f"{key} is {saved} there and {here} here.{advice}", given or option == "sha256"


def has_locale_by_row(record: Mapping[str, Any]) -> bool:
    """Whether an input's rows were each scored in their own language."""
    return "column" in str(record.get("locale_from"))


def _differences(saved: Recipe, ours: Recipe) -> Sequence[Difference]:
    if saved.digest == ours.digest:
        return []
    return compare(saved, ours) or [Difference(("digest",), saved.digest, ours.digest)]
