"""An earlier result that new scores are held against."""

from __future__ import annotations

from collections.abc import Sequence

from polywer.errors import RecipeError
from polywer.replay.remedies import made_by_other_rules, upgrade_advice
from polywer.replay.stored import Saved, SavedRun
from polywer.scoring.counterparts import counterpart
from polywer.scoring.results import Report, Result, require_comparable
from polywer.scoring.scores import Score
from polywer.version import VERSION


class Baseline:
    """A saved result, or its path. Each method raises `RecipeError` where it does not fit."""

    def __init__(self, saved: Saved) -> None:
        self._saved = SavedRun(saved)
        self.name = f"the baseline {self._saved.path}" if self._saved.path else "the baseline"

    def load(self) -> Report:
        """Call this before long work, to fail early."""
        return self._saved.required_report()

    def require_test_sets(self, results: Sequence[Result]) -> None:
        """A test set that has gone from a run must not pass unseen."""
        ours = {result.test_set for result in results}
        if lost := {old.test_set for old in self.load()} - ours:
            raise RecipeError(
                f"{self.name} has scores in {', '.join(sorted(lost))}, and this run has them in "
                f"{', '.join(sorted(ours))}. Score the same references in the same locales."
                f"{self._advice()}"
            )

    def _advice(self) -> str:
        """How to upgrade the baseline if another version, perhaps with other locales, made it."""
        version = self.load()[0].primary.recipe["environment"]["polywer"]
        return "" if version == VERSION else f"\n{upgrade_advice(self._saved.path)}"

    def result_for(self, result: Result) -> Result:
        return counterpart(result, self.load(), self.name)

    def score_for(self, result: Result, metric: str) -> Score:
        """The earlier score, which has the same recipe and references."""
        old = self.result_for(result)
        if metric not in old.scores:
            raise RecipeError(
                f"{self.name} has no {metric}, only {', '.join(old)}. Save it again with that "
                "metric."
            )
        sides = (self.name, old), (result.system or "this run", result)
        try:
            require_comparable(
                Result({metric: own[metric]}, metric, result.locale, name) for name, own in sides
            )
        except RecipeError as error:
            if not made_by_other_rules(old[metric].recipe, result[metric].recipe):
                remedy = "If the change is meant, score the old hypotheses again as a new baseline."
                raise RecipeError(f"{error}\n{remedy}") from None
            raise RecipeError(f"{error}\n{upgrade_advice(self._saved.path)}") from None
        return old[metric]
