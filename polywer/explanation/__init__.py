"""How much of a score is the normalizer's doing: for a text, a pair, a corpus or a ranking."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from polywer import api
from polywer.errors import InputError
from polywer.explanation.corpus import Explanation, explain_results
from polywer.explanation.pair import PairExplanation, TextExplanation, explain_text
from polywer.inputs.lists import TextOrTexts, as_lists
from polywer.results import Report, Result


def explain(
    reference: TextOrTexts | Result | Report,
    hypothesis: TextOrTexts | Mapping[str, TextOrTexts] | None = None,
    locale: str | os.PathLike[str] = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
) -> TextExplanation | PairExplanation | Explanation:
    """Explains one text, a pair of texts, a corpus, or systems given as {name: hypotheses}.

    A `Result` or a `Report` is explained under the settings that it was scored with.
    """
    if isinstance(reference, Result | Report):
        given = any(each is not None for each in (hypothesis, metrics, options))
        if given or (locale, profile) != ("auto", "standard"):
            raise InputError("a result is explained as it was scored: pass nothing else with it.")
        return explain_results([reference] if isinstance(reference, Result) else reference)
    if hypothesis is None:
        if not isinstance(reference, str):
            raise InputError("give one text, or references and hypotheses.")
        scorer = api.score(reference, reference, locale, profile, metrics, options).scorer
        return explain_text(scorer.pipeline, reference)
    if not isinstance(hypothesis, Mapping):
        result = api.score(reference, hypothesis, locale, profile, metrics, options)
        if isinstance(reference, str):
            return result.utterances[0].explain()
        return explain_results([result])
    results: list[Result] = []
    for system, texts in hypothesis.items():
        reference, texts = as_lists(reference, texts)
        if results:
            result = results[0].scorer.score(reference, texts)
        else:
            result = api.score(reference, texts, locale, profile, metrics, options)
        result.system = system
        results.append(result)
    if not results:
        raise InputError("there is nothing to explain: no system was given.")
    return explain_results(results)
