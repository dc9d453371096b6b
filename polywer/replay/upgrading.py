"""Takes the settings of a saved result to this installation, whose rules may be different."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from polywer.components.kinds import Option
from polywer.components.registry import Entry, registry
from polywer.errors import PluginError, RecipeError, SettingsError
from polywer.inputs.further import FURTHER
from polywer.locales.loading import is_folder, load_locale
from polywer.locales.saved import SavedLocale
from polywer.pipeline.assembly import Recorded
from polywer.pipeline.custom import profile_of
from polywer.recipes.recipe import Recipe
from polywer.replay import changes, remedies
from polywer.replay.rerun import new_inputs, read_differently, score_again
from polywer.replay.scorers import Replay
from polywer.scoring.results import Report
from polywer.scoring.scorer import Scorer
from polywer.sources.options import InputOptions, PathLike
from polywer.support.messages import indented
from polywer.values.frozen import thawed


class Upgrader(Replay):
    """Builds scorers from what the user chose: the locale, profile, metrics, options and lists.

    Everything else, defaults included, is this installation's. Options given now win.
    """

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._pairs: list[tuple[Recipe, Recipe]] = []
        self._dropped: list[str] = []

    @property
    def new_recipes(self) -> list[Recipe]:
        """Those of the scorers that it has built."""
        return [new for _, new in self._pairs]

    def settings_only(self, locale: PathLike | None = None) -> list[str]:
        """Builds the scorers, and returns what changed."""
        for each in [locale] if locale else self.recipes:
            self.scorer(each)
        return self._changes()

    def with_scores(
        self, paths: Sequence[PathLike], given: InputOptions, locale: PathLike | None, **how: Any
    ) -> tuple[Report, list[str]]:
        """The new scores, and what changed.

        Without `paths`, the saved run's own files are scored, if they are still the same.
        """
        saved = self.report
        report = score_again(self, paths or self._saved_paths(), given, locale, **how)
        # Workers build their own scorers, so this process may not have seen every locale.
        built = {recipe["locale"] for recipe in self.new_recipes}
        for tag in dict.fromkeys(result.primary.recipe["locale"] for result in report):
            if tag not in built:
                self.scorer(tag)
        found = self._changes()
        if saved is not None:
            new = ", ".join(new_inputs(saved, report)) if saved.inputs else ""
            if new and not paths:
                raise RecipeError(
                    f"{new} changed after {self.name} was saved, so it would make another "
                    "baseline. Give the files as they were. To accept these, give their paths."
                )
            if new:
                found.append(f"inputs: {new}: not those that were saved")
            found += read_differently(saved.inputs, report.inputs)
            moved = list(changes.in_scores(saved, report))
            if found or moved:
                found += moved or ["no score has moved"]
        return report, found

    def scorer(self, locale: str | os.PathLike[str] | None = None) -> Scorer:
        source = self._source(locale or self._tag(None))
        tags = list(self.recipes)
        saved = self.recipes[changes.former_tag(load_locale(source).tag, tags) or tags[0]]
        problems = (
            problem
            for recipe in saved.values()
            for problem in remedies.not_installed(
                _without_built_in_steps(recipe), locale_is_given=is_folder(source)
            )
        )
        if lines := indented(problems):
            raise RecipeError(f"{self.name} cannot be upgraded yet:{lines}")
        try:
            options = dict(self._chosen_options(list(saved.values()), source))
            scorer = self._scorer_type(source, self.profile, saved, options | self._options)
        except (SettingsError, PluginError) as error:
            raise RecipeError(
                f"{self.name} cannot be upgraded: {error} A saved option can be replaced with "
                "--set, or with options= in Python."
            ) from error
        self._pairs += zip(saved.values(), scorer.recipes.values(), strict=True)
        return scorer

    @property
    def advice(self) -> str:
        return f"It was made with polywer {self.version}."

    def _chosen_options(
        self, recipes: Sequence[Recipe], source: str | os.PathLike[str]
    ) -> Iterator[tuple[str, Any]]:
        steps = profile_of(load_locale(source), self.profile, self._options)["steps"]
        changed = {name for recipe in recipes for name in recipe["environment"]["changed"]}
        for recipe in recipes:
            for kind, record in recipe.parts():
                entry = _in_use(kind, record["name"], steps)
                for key, value in record["options"].items():
                    name = f"{record['name']}.{key}"
                    option = entry.component.options.get(key) if entry else None
                    chosen = name in changed or _left_to_the_recipe(source, option)
                    if name in self._options or not chosen:
                        continue
                    if not (entry and option):
                        self._dropped.append(f"{name}: no longer an option, so it was left out")
                    elif option.file and value is not None:
                        yield name, self._file(recipe, name, entry.built_in)
                    else:
                        yield name, Recorded(thawed(value))

    def _saved_paths(self) -> list[str]:
        records = self.report.inputs if self.report else ()
        records = [each for each in records if each.get("role") != FURTHER]
        if any(each.get("by_pattern") for each in records):
            raise RecipeError(f"{self.name} found its files by patterns. Give those after it.")
        inputs = dict.fromkeys((str(each.get("role")), str(each.get("path"))) for each in records)
        paths = [path for _, path in inputs]
        # Not a pipe or a device, which would never end.
        lost = [path for path in paths if not (os.path.isfile(path) or os.path.isdir(path))]  # noqa: PTH112, PTH113
        if lost or not paths:
            cause = f"{lost[0]!r:.200} is not there" if lost else "it names none"
            raise RecipeError(
                f"a new baseline needs the files that {self.name} was scored on, and {cause}. "
                "Give their paths after it. To upgrade only the settings, give --recipe-only, or "
                "recipe_only=True in Python."
            )
        return paths

    def _changes(self) -> list[str]:
        return list(dict.fromkeys([*self._dropped, *changes.in_recipes(self._pairs)]))


def _in_use(kind: str, name: str, steps: Sequence[str]) -> Entry | None:
    """The component, unless it is a step that is gone, or that the profile no longer has."""
    if not registry().has(kind, name):
        return None
    entry = registry().get(kind, name)
    return entry if kind != "normalizer" or name in steps or entry.component.on_request else None


def _left_to_the_recipe(source: object, option: Option | None) -> bool:
    """Whether only the recipe has this option: a saved locale omits lists and files."""
    if not isinstance(source, SavedLocale) or option is None:
        return False
    return bool(option.parse or (option.file and not option.digest))


def _without_built_in_steps(recipe: Recipe) -> Recipe:
    """polywer's own steps may have been replaced, with their libraries. Plugins must be there."""
    return Recipe({**recipe, "steps": [step for step in recipe["steps"] if step.get("package")]})
