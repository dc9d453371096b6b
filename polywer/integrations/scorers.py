"""Recipes that are fixed in one process, and scorers that follow them in any other."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from polywer.errors import PolywerError, PolywerWarning, RecipeError
from polywer.integrations.installation import installation
from polywer.locales import tags as locale_tags
from polywer.locales.loading import ROOT, load_locale
from polywer.pipeline.custom import profile_of
from polywer.scoring.scorer import Scorer, metric_names

_MOST_KEPT = 256
# By locale and digests. A cluster unpickles a function anew for each task, so they are kept here.
_kept: dict[tuple[str, ...], Scorer] = {}


def warn_of_general_rules(scorer: Scorer) -> None:
    if scorer.locale.note and scorer.pipeline.steps:
        warnings.warn(scorer.locale.note, PolywerWarning, stacklevel=3)


class Scorers:
    """Settings for one locale, or with None for any, and what a worker must match to use them.

    It pickles as plain data. One *first* scorer is built at once, and a worker's must have its
    digests. A process builds the others as rows need them, and holds them to the same installation.
    """

    def __init__(
        self,
        locale: str | os.PathLike[str] | None,
        profile: str,
        metrics: str | Iterable[str] | None,
        options: Mapping[str, Any] | None,
    ) -> None:
        self._profile, self._options = profile, dict(options or {})
        self._installation = None
        if locale is None:
            self._installation = installation()
            # Every row needs the same columns, whatever its own locale's default metrics are.
            self.first_locale, first = self._any_locale(metric_names(metrics, load_locale(ROOT)))
        else:
            self.first_locale, first = os.fspath(locale), Scorer(locale, profile, metrics, options)
        self.metrics, self._digests = list(first.measures), _digests(first)
        _keep(self._key(self.first_locale), first)

    def __getitem__(self, locale: str) -> Scorer:
        """The scorer for rows in this locale. Raises `RecipeError` in a worker that differs."""
        if self._installation:
            self._installation.require_same_locales()
        scorer = self._scorer(locale)
        if self._installation:
            # The first one's digests vouch for the libraries that it uses.
            checked = self._scorer(self.first_locale).pipeline.assembly.packages
            for name, release in scorer.pipeline.assembly.packages.items():
                if name not in checked:
                    self._installation.require_release(name, release)
        return scorer

    def __iter__(self) -> Iterator[Scorer]:
        """The first scorer, and then that of each installed locale that takes these settings."""
        yield self[self.first_locale]
        for tag in self._installation.locales if self._installation else ():
            with suppress(PolywerError):
                yield self[tag]

    def _any_locale(self, metrics: list[str]) -> tuple[str, Scorer]:
        """The root's scorer or, for a profile or an option that only some locales have, theirs."""
        tried = []
        for tag in ROOT, *locale_tags.tags():
            with suppress(PolywerError):
                profile = profile_of(load_locale(tag), self._profile, self._options)
                if (parts := (profile["steps"], profile["units"])) not in tried:
                    tried.append(parts)
                    return tag, Scorer(tag, self._profile, metrics, self._options)
        # This raises the root's error.
        return ROOT, Scorer(ROOT, self._profile, metrics, self._options)

    def _key(self, locale: str) -> tuple[str, ...]:
        # The digests do not tell an option that was given from the first locale's default.
        return locale, self.first_locale, *self._digests.values(), *sorted(self._options)

    def _scorer(self, locale: str) -> Scorer:
        return _kept.get(self._key(locale)) or _keep(self._key(locale), self._build(locale))

    def _build(self, locale: str) -> Scorer:
        scorer = Scorer(locale, self._profile, self.metrics, self._options)
        if locale == self.first_locale:
            is_same = _digests(scorer) == self._digests
        else:
            # A file that an option names may have changed since the first scorer read it.
            first = self._scorer(self.first_locale)
            is_same = self._recorded_options(scorer) == self._recorded_options(first)
        if not is_same:
            raise RecipeError(
                f"this worker has another recipe, {scorer!r}, than the process that made the "
                "BatchScorer. Give both the same files, and the same versions of polywer, its "
                "plugins and their libraries."
            )
        return scorer

    def _recorded_options(self, scorer: Scorer) -> dict[str, Any]:
        """What the recipes hold for the options that were given, such as a file's digest."""
        return {
            name: value
            for recipe in scorer.recipes.values()
            for name, value in recipe.options().items()
            if name in self._options
        }


def _keep(key: tuple[str, ...], scorer: Scorer) -> Scorer:
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[key] = scorer
    return scorer


def _digests(scorer: Scorer) -> dict[str, str]:
    return {name: recipe.digest for name, recipe in scorer.recipes.items()}
