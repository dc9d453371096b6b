"""A running total over batches, which merges with those of other processes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from polywer.api.results import Result
from polywer.api.scorer import Scorer
from polywer.errors import InputError, RecipeError
from polywer.integrations.scorers import warn_of_general_rules
from polywer.values.frozen import FrozenDict
from polywer.values.references import References
from polywer.values.text_lists import TextOrTexts, as_lists


class Accumulator:
    """Pools the counts of batches, and keeps no text.

    Args:
        locale, profile, metrics, options: as for `polywer.Scorer`.

    Raises:
        SettingsError: if a locale, profile, metric or option is unknown or wrong.
    """

    def __init__(
        self,
        locale: str | os.PathLike[str],
        profile: str = "standard",
        metrics: str | Iterable[str] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.scorer = Scorer(locale, profile, metrics, options)
        self._total: Result | None = None
        warn_of_general_rules(self.scorer)

    def __len__(self) -> int:
        """The number of pairs so far."""
        return 0 if self._total is None else self._total.primary.utterances

    def update(self, references: TextOrTexts, hypotheses: TextOrTexts) -> None:
        """Adds a batch, which may be empty.

        Args:
            references, hypotheses: a str each, or sequences of the same length.

        Raises:
            InputError: if they are anything else. The total then stays as it was.
        """
        references, hypotheses = as_lists(references, hypotheses)
        if references:
            # One core, since starting workers from a training process is not safe.
            self._add(self.scorer.score(references, hypotheses, utterances=False, workers=1))

    def compute(self) -> Result:
        """Returns the result of all pairs since the last reset. Raises `InputError` if none."""
        if self._total is None:
            raise InputError("there is nothing to score: the accumulator has been given no pairs.")
        return self._total

    def reset(self) -> None:
        """Forgets every pair so far."""
        self._total = None

    def state(self) -> dict[str, Any]:
        """Returns each metric's sums and its recipe's digest, as JSON data that `merge` takes."""
        state = {}
        for name, recipe in self.scorer.recipes.items():
            score = self._total and self._total[name]
            state[name] = {
                "recipe": recipe.digest,
                "utterances": len(self),
                "sums": dict(score.sums) if score else {},
                "references": ((score and score.references) or References(0)).digest,
            }
        return state

    def merge(self, other: Accumulator | Mapping[str, Any]) -> None:
        """Adds the total of another process.

        Args:
            other: an accumulator, or its `state()`.

        Raises:
            RecipeError: if it has other recipes.
            InputError: if it is neither of the two.
        """
        state = other.state() if isinstance(other, Accumulator) else other
        try:
            self._require_own_recipes({name: each["recipe"] for name, each in state.items()})
            scores = {
                name: measure.score(
                    dict(state[name]["sums"]),
                    state[name]["utterances"],
                    References.from_digest(state[name]["references"]),
                )
                for name, measure in self.scorer.measures.items()
                if state[name]["utterances"]
            }
        except (AttributeError, KeyError, TypeError):
            raise InputError(
                f"merge takes an Accumulator or what its state() gave, not {state!r:.80}."
            ) from None
        if scores:
            self._add(Result(FrozenDict(scores), self.scorer.main, self.scorer.locale.tag))

    def _add(self, result: Result) -> None:
        self._total = result if self._total is None else self._total + result

    def _require_own_recipes(self, digests: Mapping[str, str]) -> None:
        own = {name: recipe.digest for name, recipe in self.scorer.recipes.items()}
        if digests != own:
            theirs = ", ".join(f"{name} with digest {digest}" for name, digest in digests.items())
            raise RecipeError(
                f"totals with different recipes cannot be merged: {theirs or 'none'} against "
                f"{self.scorer!r}. Give every process the same settings, files and versions."
            )

    def __repr__(self) -> str:
        return f"<Accumulator of {len(self):,} pairs, {self.scorer!r}>"
