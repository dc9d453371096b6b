"""The public scorer."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from polywer.api.results import Result
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.scoring import scorer

if TYPE_CHECKING:
    from polywer.replay.stored import Saved
    from polywer.values.segments import Pair
    from polywer.values.text_lists import ReferenceTexts, TextOrTexts


class Scorer(scorer.Scorer):
    """Scores texts under one fixed recipe. It can be reused, pickled and shared between threads.

    Args:
        locale: a BCP 47 tag such as "en" or "pt-BR", or the path of a locale folder.
        profile: the set of rules, such as "standard", "basic" or "none". `polywer locale show`
            lists them.
        metrics: names, such as ["wer", "cer"]. None, or "default" among them, gives the locale's
            own.
        options: settings of steps, tokenizers and metrics, such as {"fillers.mode": "keep"}.
        normalizer: your own function from text to text, in place of the profile. It may also be a
            class whose instances are called, or "MODULE:NAME".

    Raises:
        SettingsError: if a locale, profile, metric or option is unknown or wrong.
        PluginError: if a plugin, or a library that it needs, is missing or fails.
    """

    result_type = Result

    def __init__(
        self,
        locale: str | os.PathLike[str],
        profile: str = "standard",
        metrics: str | Iterable[str] | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        normalizer: OwnNormalizer | None = None,
    ) -> None:
        profile, options = with_normalizer(normalizer, profile, options)
        super().__init__(locale, profile, metrics, options)

    if TYPE_CHECKING:

        def score(
            self,
            references: ReferenceTexts,
            hypotheses: TextOrTexts,
            *,
            system: str | None = None,
            utterances: bool = True,
            workers: int | None = None,
        ) -> Result: ...

        def score_pairs(
            self,
            pairs: Sequence[Pair],
            *,
            system: str | None = None,
            utterances: bool = True,
            workers: int | None = None,
        ) -> Result: ...

    @classmethod
    def from_recipe(
        cls,
        recipe: Saved,
        locale: str | os.PathLike[str] | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        normalizer: OwnNormalizer | None = None,
    ) -> Scorer:
        """Builds the scorer that made a saved result.

        Args:
            recipe: a saved result or recipe: the path of its JSON, its parsed content, or the
                object.
            locale: which one, if there are several; or the folder, if it holds no copy of that.
            options: where a file that an option names is now. Nothing may contradict the recipe.
            normalizer: the one that the recipe was made with, if any. A recipe never loads code.

        Returns:
            A scorer whose recipes have the very same digests.

        Raises:
            RecipeError: if it cannot be read, or this installation would give other digests.
                `polywer.upgrade` then takes its settings to this version.
        """
        from polywer.replay.scorers import Replay

        _, options = with_normalizer(normalizer, DEFAULT_PROFILE, options)
        return cast(Scorer, Replay(recipe, options, scorer_type=cls).scorer(locale))
