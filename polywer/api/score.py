"""Scoring in one call."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from polywer.api.results import Result
from polywer.api.scorer import Scorer
from polywer.errors import InputError, PolywerWarning
from polywer.locales.loading import ROOT, has_rules, is_path
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.values.text_lists import ReferenceTexts, TextOrTexts, as_sides

_SCALARS = (str, bool, int, float)


def score(
    references: ReferenceTexts,
    hypotheses: TextOrTexts,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
    workers: int | None = None,
    *,
    normalizer: OwnNormalizer | None = None,
) -> Result:
    """Scores hypotheses against references, in every metric that is asked for.

    Args:
        references: what was said: a str, or a sequence or column of them. An item may itself be a
            list of several references.
        hypotheses: what was recognized: a str, or a sequence of the same length.
        locale: a BCP 47 tag such as "en" or "pt-BR", or the path of a locale folder. "auto" tells
            the language from the text.
        profile: the set of rules, such as "standard", "basic" or "none". `polywer locale show`
            lists them.
        metrics: names, such as ["wer", "cer"]. None, or "default" among them, gives the locale's
            own.
        options: settings of steps, tokenizers and metrics, such as {"fillers.mode": "keep"}.
        workers: how many cores to use on large input. The default is all of them.
        normalizer: your own function from text to text, in place of the profile. It may also be a
            class whose instances are called, or "MODULE:NAME".

    Returns:
        A `Result`, with a `Score` for each metric and the pairs behind them.

    Raises:
        InputError: if the sides differ in length or hold no pair, or an item is not text.
        SettingsError: if a locale, profile, metric or option is unknown or wrong.
        PluginError: if a plugin, or a library that it needs, is missing or fails.
    """
    profile, options = with_normalizer(normalizer, profile, options)
    if type(references) is str and _may_be_a_path(references):
        refuse_paths(references, hypotheses, "polywer.score_files")
    if locale is None or locale == "auto":
        firsts, hypotheses, others = as_sides(references, hypotheses)
        references = firsts
        if others:
            references = [[first, *more] for first, more in zip(firsts, others, strict=True)]
        locale = _identified(firsts) if has_rules(profile) else ROOT
    if not (metrics is None or isinstance(metrics, str)):
        metrics = tuple(metrics)
    scorer = _scorer(locale, profile, metrics, options or {})
    if scorer.locale.note and scorer.pipeline.steps:
        _warn(scorer.locale.note)
    result = scorer.score(references, hypotheses, workers=workers)
    if not result.primary.utterances:
        raise InputError("there is nothing to score: references and hypotheses are both empty.")
    if any(each.undefined for each in result.scores.values()):
        _warn(" ".join(result.notes))
    return result


def wer(
    reference: ReferenceTexts,
    hypothesis: TextOrTexts,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    options: Mapping[str, Any] | None = None,
    workers: int | None = None,
    *,
    normalizer: OwnNormalizer | None = None,
) -> float:
    """Computes the word error rate, (S + D + I) / N.

    Args:
        reference: what was said: a str, or a sequence or column of them. An item may itself be a
            list of several references.
        hypothesis: what was recognized: a str, or a sequence of the same length.
        locale: a BCP 47 tag such as "en" or "pt-BR", or the path of a locale folder. "auto" tells
            the language from the text.
        profile: the set of rules, such as "standard", "basic" or "none". `polywer locale show`
            lists them.
        options: settings of steps, tokenizers and metrics, such as {"fillers.mode": "keep"}.
        workers: how many cores to use on large input. The default is all of them.
        normalizer: your own function from text to text, in place of the profile. It may also be a
            class whose instances are called, or "MODULE:NAME".

    Returns:
        The rate as a fraction, which may exceed 1. Sequences are pooled, not averaged.

    Raises:
        InputError: if the sides differ in length or hold no pair, or an item is not text.
        SettingsError: if the locale, the profile or an option is unknown or wrong.
        PluginError: if a plugin, or a library that it needs, is missing or fails.
    """
    return _rate("wer", reference, hypothesis, locale, profile, options, workers, normalizer)


def cer(
    reference: ReferenceTexts,
    hypothesis: TextOrTexts,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    options: Mapping[str, Any] | None = None,
    workers: int | None = None,
    *,
    normalizer: OwnNormalizer | None = None,
) -> float:
    """Computes the character error rate, (S + D + I) / N.

    Args:
        reference, hypothesis, locale, profile, options, workers, normalizer: as for `wer`.

    Returns:
        The rate as a fraction, which may exceed 1. Sequences are pooled, not averaged.

    Raises:
        InputError, SettingsError, PluginError: as `wer` does.
    """
    return _rate("cer", reference, hypothesis, locale, profile, options, workers, normalizer)


def _rate(
    metric: str,
    reference: ReferenceTexts,
    hypothesis: TextOrTexts,
    locale: str | os.PathLike[str],
    profile: str,
    options: Mapping[str, Any] | None,
    workers: int | None,
    normalizer: OwnNormalizer | None,
) -> float:
    # A loop that calls `wer` for each sentence would spend most of its time on making results.
    if (
        type(reference) is str
        and type(hypothesis) is str
        and type(locale) is str
        and type(profile) is str
        and locale != "auto"
        and not options
        and normalizer is None
        and workers is None
    ):
        if _may_be_a_path(reference):
            refuse_paths(reference, hypothesis, "polywer.score_files")
        scorer = _kept_scorer(locale, profile, metric, ())
        if scorer and not scorer.locale.note:
            return scorer._rate(reference, hypothesis)
    settings = locale, profile, metric, options, workers
    return score(reference, hypothesis, *settings, normalizer=normalizer).primary.rate


def _may_be_a_path(text: str) -> bool:
    return "." in text[-6:-1] or (" " not in text and text.isascii())


def refuse_paths(reference: object, hypothesis: object, remedy: str) -> None:
    """Raises `InputError` if the two texts are the names of files or folders."""
    if not (isinstance(reference, str) and isinstance(hypothesis, str)):
        return
    # Unlike the methods of `Path`, these take any text without raising.
    if not all(map(os.path.exists, (reference, hypothesis))):
        return
    are_files = all(map(os.path.isfile, (reference, hypothesis)))
    if are_files or (reference != hypothesis and reference.strip("./")):
        raise InputError(
            f"{reference!r} and {hypothesis!r} are the names of files or folders. Score what they "
            f"hold with {remedy}, or the names themselves by putting each in a list."
        )


def _scorer(locale: Any, profile: Any, metrics: Any, options: Mapping[str, Any]) -> Scorer:
    kept = None
    if type(locale) is type(profile) is str and all(type(v) in _SCALARS for v in options.values()):
        # With the types, since True and 1 are equal as keys.
        given: Any = tuple((name, value, type(value)) for name, value in options.items())
        kept = _kept_scorer(locale, profile, metrics, given)
    return kept or Scorer(locale, profile, metrics, options)


@lru_cache(maxsize=32)
def _kept_scorer(locale: str, profile: str, metrics: Any, given: Any) -> Scorer | None:
    """A scorer for later calls too, unless it is built from files, which may change."""
    if is_path(locale):
        return None
    scorer = Scorer(locale, profile, metrics, {name: value for name, value, _ in given})
    assembly = scorer.pipeline.assembly
    # A path has become the list that its file held.
    read_a_list = any(type(assembly.options[name]) not in _SCALARS for name, _, _ in given)
    return None if read_a_list or assembly.files else scorer


def _identified(references: list[str]) -> str:
    from polywer.inputs.language_sample import language_of
    from polywer.locales.identify import cannot_tell

    tag = language_of(references, "locale=")
    if tag is None and references:
        _warn(cannot_tell("locale="))
    return tag or ROOT


def _warn(message: str) -> None:
    """Warns at the line that called into this module."""
    level = 1
    while sys._getframe(level).f_globals is globals():
        level += 1
    warnings.warn(message, PolywerWarning, stacklevel=level + 1)
