"""The one way from texts to scores."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from polywer.components.contracts import checked_columns
from polywer.components.kinds import Metric
from polywer.components.registry import registry
from polywer.errors import MetricUnavailable, SettingsError
from polywer.locales.loading import Locale, is_folder, load_locale
from polywer.measuring.batch import Batch
from polywer.measuring.texts import Texts, sides_of
from polywer.pipeline.pipeline import Pipeline
from polywer.recipes import recipe
from polywer.scoring.measure import Measure
from polywer.scoring.results import Result
from polywer.scoring.scored import Scored
from polywer.scoring.workers import Job, checked, prepare_whole
from polywer.values.frozen import FrozenDict
from polywer.values.segments import Pair
from polywer.values.sums import UNMEASURED, Columns, totals
from polywer.values.text_lists import ReferenceTexts, TextOrTexts, as_sides

# Among the names of metrics, this stands for the locale's own.
DEFAULT_METRICS = "default"


def metric_names(metrics: str | Iterable[str] | None, locale: Locale) -> list[str]:
    """Each metric once, with a locale's own for None or "default"."""
    metrics = DEFAULT_METRICS if metrics is None else metrics
    names: list[str] = []
    for given in [metrics] if isinstance(metrics, str) else metrics:
        for name in locale.data["default_metrics"] if given == DEFAULT_METRICS else [given]:
            if name not in names:
                names.append(name)
    if not names:
        raise SettingsError("metrics is empty. Name at least one, such as 'wer'.")
    return names


class Scorer:
    """Scores texts under one fixed recipe. `polywer.Scorer` documents the arguments."""

    # The public subclass gives results that can also print and export themselves.
    result_type: type[Result] = Result

    def __init__(
        self,
        locale: str | os.PathLike[str],
        profile: str = "standard",
        metrics: str | Iterable[str] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        if locale == "auto":
            raise SettingsError(
                "a Scorer's recipe is fixed before it sees any text, so it needs a locale such as "
                "'en'. polywer.score identifies the language."
            )
        self.locale = load_locale(locale)
        # Not the locale's tag, which may have lost a script that chose the units.
        self._source = self.locale.folder if is_folder(locale) else locale
        self.profile = profile
        self.pipeline = Pipeline(self.locale, profile, options or {})
        names = metric_names(metrics, self.locale)
        self.measures = {name: self._measure(name) for name in names}
        self.main: str = self.locale.data["main"] if self.locale.data["main"] in names else names[0]
        self.pipeline.assembly.refuse_unused_options()

    @property
    def recipes(self) -> dict[str, recipe.Recipe]:
        """Each metric's `Recipe`, by the metric's name."""
        return {name: measure.recipe for name, measure in self.measures.items()}

    def with_profile(self, profile: str, metric: str) -> Self:
        """Returns a scorer of one `metric` of this one's, under another `profile`.

        The metric and its tokenizer keep their options, and the steps take their defaults.
        """
        measure = self.measures[metric]
        kept = [record["name"] for kind, record in measure.recipe.parts() if kind != "normalizer"]
        given = self.pipeline.assembly.options
        options = {name: value for name, value in given.items() if name.partition(".")[0] in kept}
        return type(self)(self._source, profile, metric, options)

    def normalize(self, text: str) -> str:
        """Returns `text` as the steps leave it, in its default reading."""
        return self.pipeline.chain.normalize(text)

    def score(
        self,
        references: ReferenceTexts,
        hypotheses: TextOrTexts,
        *,
        system: str | None = None,
        utterances: bool = True,
        workers: int | None = None,
    ) -> Result:
        """Scores hypotheses against references.

        Args:
            references: what was said: a str, or a sequence or column of them. An item may itself be
                a list of several references.
            hypotheses: what was recognized: a str, or a sequence of the same length.
            system: a name for the recognizer, which tables and comparisons show.
            utterances: whether to keep the pairs, for `utterances`, listings and reports. Without
                them, input of any length takes little memory.
            workers: how many cores to use on large input. The default is all of them.

        Returns:
            A `Result`, with a `Score` for each metric.

        Raises:
            InputError: if the sides differ in length, or an item is not text.
            PluginError: if a step, tokenizer or metric fails.
        """
        return self.score_texts(
            self._texts(references, hypotheses, None, workers), system, utterances
        )

    def score_pairs(
        self,
        pairs: Sequence[Pair],
        *,
        system: str | None = None,
        utterances: bool = True,
        workers: int | None = None,
    ) -> Result:
        """Scores pairs that may have ids, speakers and times.

        Args:
            pairs: each `Pair` holds a reference and its hypothesis.
            system, utterances, workers: as for `score`.

        Returns:
            A `Result`, with a `Score` for each metric.

        Raises:
            InputError: if a text is not a str, or lacks speakers or times that a metric needs.
            PluginError: if a step, tokenizer or metric fails.
        """
        pairs = list(pairs)
        references, hypotheses = sides_of(self.pipeline.normalization, pairs)
        return self.score_texts(
            self._texts(references, hypotheses, pairs, workers), system, utterances
        )

    def _rate(self, reference: str, hypothesis: str) -> float:
        """The rate of one pair without the cost of a result, if the main metric is WER or CER."""
        measure = self.measures[self.main]
        texts = Texts(self.pipeline.normalization, [reference], [hypothesis])
        counts = Batch(texts, measure.unit).counts()
        return measure.metric.rate_of({name: column[0] for name, column in counts.items()})

    def _texts(
        self,
        references: ReferenceTexts,
        hypotheses: TextOrTexts,
        pairs: Sequence[Pair] | None,
        workers: int | None,
    ) -> Texts:
        left, right, others = as_sides(references, hypotheses)
        if others:
            has_markup = self.pipeline.normalization.networks is not None
            pairs = [
                Pair(one, other, alternations=has_markup, other_references=more)
                for one, other, more in zip(left, right, others, strict=True)
            ]
        prepared = None
        if checked(workers) != 1 and len(left) > 1:
            prepared = prepare_whole(Job(self, left, right), workers)
        return Texts(self.pipeline.normalization, left, right, pairs, prepared)

    def score_texts(self, texts: Texts, system: str | None, keep: bool) -> Result:
        """Returns the result for `texts` that this scorer has normalized. For polywer's own use.

        `system` names the result, and `keep` says whether it keeps the pairs.
        """
        batches: dict[int, Batch] = {}
        columns, scores = {}, {}
        references = texts.digest()
        if not keep:
            # Worked out now, so that the result does not hold on to the texts.
            references.value()
        for name, measure in self.measures.items():
            batch = batches.get(id(measure.unit))
            if batch is None:
                batch = batches[id(measure.unit)] = Batch(texts, measure.unit)
            measured = columns[name] = measure.part.guard(measure.columns, batch)
            own = texts.digest(measure.metric.needs) if measure.metric.needs else references
            scores[name] = measure.score(totals(measured), len(texts.references), own)
        kept = (Scored(self, texts, columns),) if keep else None
        return self.result_type(FrozenDict(scores), self.main, self.locale.tag, system, kept)

    def _measure(self, name: str) -> Measure:
        pipeline = self.pipeline
        metric: Metric = registry().get("metric", name).component

        def same(one: str, other: str) -> bool:
            references, hypotheses = pipeline.chain.prepare([one], [other])
            return references == hypotheses

        part = pipeline.assembly.part("metric", name, pipeline.chain.normalize, same, metric.uses)
        wanted = part.guard(metric.unit, part.settings) if callable(metric.unit) else metric.unit
        unit = pipeline.unit(wanted)
        content = {
            "format": recipe.FORMAT,
            "metric": part.record,
            "tokenizer": unit.record,
            **pipeline.record(),
            "environment": pipeline.environment(),
        }
        measure = Measure(
            part, metric, unit, Batch.counts, recipe.Recipe(content), metric.undefined
        )
        try:
            if metric.observe:
                from polywer.measuring.observations import Observer

                observe = part.guard(metric.observe, part.settings)
                observer = Observer(
                    name, observe, metric.needs, metric.sums, metric.severity, metric.slow
                )
                return replace(measure, columns=observer.columns, observer=observer)
            if not metric.build:
                return measure
            built = part.build()
            return replace(
                measure, columns=built if part.entry.built_in else checked_columns(built)
            )
        except MetricUnavailable as reason:
            return replace(measure, columns=_unmeasured, undefined=str(reason))

    def __reduce__(self) -> tuple[Any, ...]:
        options = self.pipeline.assembly.options
        settings = self._source, self.profile, list(self.measures), options
        return _unpickle, (type(self), *settings, self.recipes)

    def __repr__(self) -> str:
        return f"<Scorer {' '.join(each.signature for each in self.recipes.values())}>"


def _unmeasured(batch: Batch) -> Columns:
    return {UNMEASURED: [1] * len(batch)}


def _unpickle(
    kind: type[Scorer],
    locale: str | os.PathLike[str],
    profile: str,
    metrics: list[str],
    options: Mapping[str, Any],
    recipes: Mapping[str, recipe.Recipe],
) -> Scorer:
    scorer = kind(locale, profile, metrics, options)
    for name, expected in recipes.items():
        recipe.require_same_recipe(expected, scorer.recipes[name], "made by one scorer")
    return scorer
