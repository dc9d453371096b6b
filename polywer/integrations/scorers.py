"""Recipes that are fixed in one process, and scorers that follow them in any other."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from polywer.errors import PolywerError, PolywerWarning, RecipeError
from polywer.locales import tags as locale_tags
from polywer.locales.loading import ROOT, load_locale
from polywer.scoring.scorer import DEFAULT_METRICS, Scorer

_MOST_KEPT = 256
# By locale and digests. A cluster unpickles a function anew for each task, so they are kept here.
_kept: dict[tuple[str, ...], Scorer] = {}


def warn_of_general_rules(scorer: Scorer) -> None:
    if scorer.locale.note and scorer.pipeline.steps:
        warnings.warn(scorer.locale.note, PolywerWarning, stacklevel=3)


class Scorers:
    """Settings, and the digests that they give for one locale, or with None for each installed one.

    It pickles as plain data. A process builds each scorer once, and refuses one with other digests.
    """

    def __init__(
        self,
        locale: str | os.PathLike[str] | None,
        profile: str,
        metrics: str | Iterable[str] | None,
        options: Mapping[str, Any] | None,
    ) -> None:
        self.locale = None if locale is None else os.fspath(locale)
        self._profile, self._options = profile, dict(options or {})
        metrics = DEFAULT_METRICS if metrics is None else metrics
        self._metrics = [metrics] if isinstance(metrics, str) else list(metrics)
        self._digests: dict[str, dict[str, str]] = {}
        self._installed = sorted(locale_tags.tags()) if locale is None else []
        if self.locale is None:
            self._fix_every_locale()
        else:
            self._fix(self.locale)

    def __getitem__(self, locale: str) -> Scorer:
        """The scorer for rows in this locale. It warns if the locale lacks rules."""
        scorer = self._scorer(locale)
        warn_of_general_rules(scorer)
        return scorer

    def _scorer(self, locale: str) -> Scorer:
        if self.locale is None and locale not in self._installed:
            # A language without a locale of its own has the root's rules, so those are checked.
            key = locale, *_digests(self._scorer(ROOT)).values()
            return _kept.get(key) or _keep(key, self._build(locale))
        key = locale, *self._digests.get(locale, {}).values()
        return _kept.get(key) or _keep(key, self._checked(locale))

    def fixed(self) -> list[Scorer]:
        return [self._scorer(locale) for locale in self._digests]

    def require_same_locales(self) -> None:
        """One locale more or fewer can change which of them a row's tag selects."""
        if self.locale is None and (odd := set(locale_tags.tags()) ^ set(self._installed)):
            raise RecipeError(
                "this worker and the process that made the BatchScorer differ in their locales: "
                f"only one has {', '.join(sorted(odd))}. Install the same packages on both."
            )

    def _fix_every_locale(self) -> None:
        # Every row needs the same columns, whatever its own locale's default metrics are.
        usual = load_locale(ROOT).data["default_metrics"]
        self._metrics = [
            name
            for given in self._metrics
            for name in (usual if given == DEFAULT_METRICS else [given])
        ]
        for tag in self._installed:
            # The error is raised again if a row turns out to be in this locale.
            with suppress(PolywerError):
                self._fix(tag)
        if not self._digests:
            self._fix(ROOT)

    def _fix(self, locale: str) -> None:
        scorer = self._build(locale)
        self._digests[locale] = _digests(scorer)
        _keep((locale, *self._digests[locale].values()), scorer)

    def _build(self, locale: str) -> Scorer:
        return Scorer(locale, self._profile, self._metrics, self._options)

    def _checked(self, locale: str) -> Scorer:
        scorer = self._build(locale)
        expected = self._digests.get(locale, {})
        if expected != _digests(scorer):
            digests = ", ".join(f"{name} {digest}" for name, digest in expected.items())
            raise RecipeError(
                f"this worker has another recipe, {scorer!r}, than the process that made the "
                f"BatchScorer ({digests or 'which could not build one'}). Give both the same "
                "files, and the same versions of polywer, its plugins and their libraries."
            )
        return scorer


def _keep(key: tuple[str, ...], scorer: Scorer) -> Scorer:
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[key] = scorer
    return scorer


def _digests(scorer: Scorer) -> dict[str, str]:
    return {name: recipe.digest for name, recipe in scorer.recipes.items()}
