"""`polywer.upgrade` and `polywer.requirements`: saved results under another installation."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from polywer.api.comparison import Comparison
from polywer.api.results import Report
from polywer.api.scorer import Scorer
from polywer.comparison.assemble import compare_report
from polywer.comparison.saved import restored_method, saved_method
from polywer.errors import SettingsError
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.output.files import write_output
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.recipes.recipe import Recipe
from polywer.replay.requirements import requirements_text
from polywer.replay.stored import Saved, SavedRun
from polywer.replay.upgrading import Upgrader
from polywer.sources.options import InputOptions, PathLike
from polywer.support.messages import indented
from polywer.support.terminal import printable
from polywer.version import VERSION


@dataclass(frozen=True, repr=False)
class Upgrade:
    """A saved result or recipe, taken to this installation. Printed, it says what changed.

    Attributes:
        old_version: of the polywer that saved it.
        changes: a line for each change in the rules, in the reading of the files and in the scores.
        recipes: the new recipes.
        report: the new scores, or None if only the settings were upgraded.
        comparison: the new comparison, if a comparison was saved.
    """

    old_version: str
    changes: Sequence[str]
    recipes: Sequence[Recipe]
    report: Report | None = None
    comparison: Comparison | None = None

    def to_dict(self) -> dict[str, Any]:
        """Returns the new result as `--json` prints it, or else the new recipes by digest."""
        if self.comparison is not None:
            return self.comparison.to_dict()
        if self.report is not None:
            return self.report.to_dict()
        return {recipe.digest: recipe for recipe in self.recipes}

    def save(self, path: PathLike) -> None:
        """Writes `to_dict()` as JSON, for `--baseline` and `--recipe`.

        Args:
            path: the file to write. It may be the one that was upgraded.

        Raises:
            InputError: if it cannot be written, or is one of the files that were scored.
        """
        inputs = [record["path"] for record in self.report.inputs] if self.report else []
        write_output(path, json.dumps(self.to_dict(), indent=2) + "\n", inputs)

    def __repr__(self) -> str:
        versions = f"From polywer {printable(self.old_version)} to {VERSION}"
        if not self.changes:
            return f"{versions}, nothing changed."
        return f"{versions}:{indented(map(printable, self.changes))}"


def upgrade(
    saved: Saved,
    *paths: PathLike,
    locale: PathLike | None = None,
    options: Mapping[str, Any] | None = None,
    normalizer: OwnNormalizer | None = None,
    recipe_only: bool = False,
    progress: bool = False,
    workers: int | None = None,
    **input_options: Any,
) -> Upgrade:
    """Scores a saved result's files again, with its settings and this version's rules.

    The locale, the profile, the metrics, the reading options and every option and list that the
    user set are kept. An option that was left at its default takes today's default.

    Args:
        saved: a saved result, comparison or recipe: its path, its parsed JSON, or the object.
        *paths: the files to score, as for `score_files`. The default is those that it names,
            which must be unchanged. A recipe alone names none, and then nothing is scored.
        locale: another locale to score in, or the folder if `saved` holds no copy of it.
        options: options that replace or add to the saved ones.
        normalizer: your own, if `saved` was made with one. A recipe holds no code.
        recipe_only: upgrade the settings, and score nothing.
        progress: show a progress bar in a terminal.
        workers: how many cores to use on large input. The default is all of them.
        **input_options: options for reading the files, beyond the saved ones.

    Returns:
        An `Upgrade`, with the new baseline and what changed.

    Raises:
        RecipeError: if `saved` cannot be read, a plugin that it needs is missing, or its files
            are gone or changed and `paths` is empty.
        InputError: if the files cannot be scored.
        SettingsError: if an argument is wrong.
    """
    if recipe_only and paths:
        raise SettingsError("--recipe-only scores nothing. Leave it out, or leave out the files.")
    _, options = with_normalizer(normalizer, DEFAULT_PROFILE, options)
    run = SavedRun(saved)
    upgrader = Upgrader(run, options, scorer_type=Scorer)
    if recipe_only or not (paths or upgrader.report):
        changes = upgrader.settings_only(locale)
        return Upgrade(upgrader.version, changes, upgrader.new_recipes)
    is_comparison = saved_method(run) is not None
    reading = InputOptions.of(input_options)
    report, changes = upgrader.with_scores(
        paths, reading, locale, utterances=is_comparison, progress=progress, workers=workers
    )
    comparison = None
    if is_comparison:
        method, notes = restored_method(run, report, {})
        changes += notes
        missing = report.reading.get("missing") or reading.missing
        comparison = Comparison.of(compare_report(report, method, missing))
    return Upgrade(upgrader.version, changes, upgrader.new_recipes, Report.of(report), comparison)


def requirements(saved: Saved) -> str:
    """Lists what to install to get a saved result's very figures again.

    Args:
        saved: a saved result or recipe: its path, its parsed JSON, or the object.

    Returns:
        The text of a requirements file for pip: polywer, the plugins, and the libraries that had
        a part in the scores, each by its release or by the URL and commit that it came from.

    Raises:
        RecipeError: if `saved` cannot be read, or holds scores from several installations.
    """
    run = SavedRun(saved)
    return requirements_text(run.recipes, run.name)
