"""`polywer.explain`: what normalization did to a text, a pair or a corpus."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from polywer.api.explanations import Explanation, PairExplanation, TextExplanation
from polywer.api.publish import publish
from polywer.api.score import score
from polywer.errors import InputError
from polywer.explanation.corpus import explain_results
from polywer.explanation.pair import explain_text
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.pipeline.custom import OwnNormalizer, with_normalizer
from polywer.scoring.results import Report, Result
from polywer.values.text_lists import ReferenceTexts, TextOrTexts


def explain(
    reference: ReferenceTexts | Result | Report,
    hypothesis: TextOrTexts | Mapping[str, TextOrTexts] | None = None,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    normalizer: OwnNormalizer | None = None,
) -> TextExplanation | PairExplanation | Explanation:
    """Shows what each step of normalization did to a text, a pair or a score.

    Args:
        reference: a text or texts; or a `Result` or `Report`, which is explained under the settings
            that it was scored with, and takes no other argument.
        hypothesis: nothing, a text, texts, or `{system: texts}`.
        locale, profile, metrics, options, normalizer: as for `polywer.score`.

    Returns:
        A `TextExplanation` for one text, a `PairExplanation` for two, and else an `Explanation`.
            Each prints itself.

    Raises:
        InputError: if the arguments are in none of these forms, or the texts cannot be scored.
        SettingsError: if a locale, profile, metric or option is unknown or wrong.
    """
    profile, options = with_normalizer(normalizer, profile, options)
    if isinstance(reference, Result | Report):
        given = any(each is not None for each in (hypothesis, metrics, options))
        if given or (locale, profile) != ("auto", DEFAULT_PROFILE):
            raise InputError("a result is explained as it was scored: pass nothing else with it.")
        return publish(
            Explanation,
            explain_results([reference] if isinstance(reference, Result) else reference),
        )
    if hypothesis is None:
        if not isinstance(reference, str):
            raise InputError("give one text, or references and hypotheses.")
        scorer = score(reference, reference, locale, profile, metrics, options).scorer
        return publish(TextExplanation, explain_text(scorer.pipeline, reference))
    if not isinstance(hypothesis, Mapping):
        result = score(reference, hypothesis, locale, profile, metrics, options)
        if isinstance(reference, str):
            return result.utterances[0].explain()
        return publish(Explanation, explain_results([result]))
    results: list[Result] = []
    if isinstance(reference, Iterator):
        reference = list(reference)
    for system, texts in hypothesis.items():
        if results:
            results.append(results[0].scorer.score(reference, texts, system=system))
        else:
            first = score(reference, texts, locale, profile, metrics, options)
            results.append(replace(first, system=system))
    if not results:
        raise InputError("there is nothing to explain: no system was given.")
    return publish(Explanation, explain_results(results))
