"""Scoring in one call."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from polywer.errors import InputError, PolywerWarning
from polywer.locales import ROOT, is_path
from polywer.results import Result
from polywer.scorer import Scorer
from polywer.texts import TextOrTexts, as_lists

_kept_scorer = lru_cache(maxsize=32)(Scorer)


def score(
    references: TextOrTexts,
    hypotheses: TextOrTexts,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
) -> Result:
    """Scores a str, or a sequence of str, on each side. See `Scorer` for the settings."""
    return _score(references, hypotheses, locale, profile, metrics, options)


def wer(
    reference: TextOrTexts,
    hypothesis: TextOrTexts,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    options: Mapping[str, Any] | None = None,
) -> float:
    """The word error rate, as a fraction. Sequences are pooled, not averaged."""
    return _score(reference, hypothesis, locale, profile, "wer", options).primary.rate


def cer(
    reference: TextOrTexts,
    hypothesis: TextOrTexts,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    options: Mapping[str, Any] | None = None,
) -> float:
    """The character error rate, as a fraction. Sequences are pooled, not averaged."""
    return _score(reference, hypothesis, locale, profile, "cer", options).primary.rate


def _score(
    references: TextOrTexts,
    hypotheses: TextOrTexts,
    locale: str | os.PathLike[str] | None,
    profile: str,
    metrics: str | Iterable[str] | None,
    options: Mapping[str, Any] | None,
) -> Result:
    if locale is None or locale == "auto":
        references, hypotheses = as_lists(references, hypotheses)
        locale = ROOT if profile == "none" else _identified(references, hypotheses)
    if not (metrics is None or isinstance(metrics, str)):
        metrics = tuple(metrics)
    scorer = _scorer(locale, profile, metrics, options)
    if scorer.locale.note and profile != "none":
        warnings.warn(scorer.locale.note, PolywerWarning, stacklevel=3)
    result = scorer.score(references, hypotheses)
    if not result.primary.utterances:
        raise InputError("there is nothing to score: references and hypotheses are both empty.")
    for note in result.notes:
        warnings.warn(note, PolywerWarning, stacklevel=3)
    return result


def _scorer(locale: Any, profile: Any, metrics: Any, options: Mapping[str, Any] | None) -> Scorer:
    """A scorer kept from an earlier call, unless it was built from files that may have changed."""
    if not isinstance(locale, str) or not isinstance(profile, str) or is_path(locale):
        return Scorer(locale, profile, metrics, options)
    if not options:
        return _kept_scorer(locale, profile, metrics)
    return Scorer(locale, profile, metrics, options)


def _identified(references: list[str], hypotheses: list[str]) -> str:
    from polywer.languages import identify

    tag = identify(references, hypotheses)
    if tag is None and references:
        warnings.warn(
            "the text is too short or too mixed to tell its language, so it is scored with the "
            f"general rules ({ROOT}). Pass locale= for a language's own.",
            PolywerWarning,
            stacklevel=4,
        )
    return tag or ROOT
