"""Files in, a report out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from typing import NamedTuple

from polywer.components.registry import registry
from polywer.inputs.checks import Checks
from polywer.inputs.languages import Languages
from polywer.inputs.progress import Progress
from polywer.inputs.systems import Inputs, PathLike
from polywer.locales.loading import load_locale
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.measuring.texts import Texts, sides_of
from polywer.scoring.results import Report, Result
from polywer.scoring.scorer import DEFAULT_METRICS, Scorer
from polywer.scoring.workers import Job, checked, prepare_stream
from polywer.sources.options import InputOptions
from polywer.values.segments import Pair

_BATCH_PAIRS = 2048
_BATCH_CHARACTERS = 2_000_000


class PairBatch(NamedTuple):
    """Some of one system's pairs, and the locale to give the `Scorer` for them."""

    system: str
    locale: str
    pairs: list[Pair]


class Run:
    """The inputs of one run, as batches that are ready to score.

    If one of the `metrics` compares speakers or times, the pairs are whole recordings.
    """

    def __init__(
        self,
        paths: Sequence[PathLike],
        options: InputOptions | None = None,
        locale: PathLike | None = None,
        profile: str = DEFAULT_PROFILE,
        metrics: Iterable[str] | None = None,
    ) -> None:
        self._languages = Languages(locale, profile)
        known = (name for name in metrics or () if name != DEFAULT_METRICS)
        needs = {need for name in known for need in registry().get("metric", name).component.needs}
        given = self._languages.given
        self.inputs = Inputs(paths, options, needs, given and load_locale(given).tag)
        self._checks: dict[tuple[str, str], Checks] = {}

    def batches(self) -> Iterator[PairBatch]:
        """Every pair, a system at a time. Within a locale they keep the references' order."""
        self._checks.clear()
        for system in self.inputs.systems:
            for pairs in _in_batches(system.pairs()):
                for locale, own in self._languages.split(pairs, system.references).items():
                    self._checks_for(system.name, locale, own[0]).look_at(own)
                    yield PairBatch(system.name, locale, own)

    def score(
        self,
        scorer_for: Callable[[str], Scorer],
        *,
        utterances: bool,
        progress: bool = False,
        workers: int | None = None,
    ) -> Report:
        totals: dict[tuple[str, str], Result] = {}
        expected = [system.expected_pairs or 0 for system in self.inputs.systems]
        with closing(Progress(sum(expected) if all(expected) else None, wanted=progress)) as bar:
            for (system, locale, pairs), scorer, texts in self._texts(scorer_for, workers):
                result = scorer.score_texts(texts, system, utterances)
                key = system, locale
                self._checks[key].look_at_scored(pairs, texts.references)
                if scorer.profile == DEFAULT_PROFILE:
                    self._checks[key].look_at_brackets(pairs, texts.references, texts.hypotheses)
                totals[key] = totals[key] + result if key in totals else result
                bar.advance(len(pairs))
        return self._report(list(totals.values()))

    def _texts(
        self, scorer_for: Callable[[str], Scorer], workers: int | None
    ) -> Iterator[tuple[PairBatch, Scorer, Texts]]:
        scorers = ((batch, scorer_for(batch.locale)) for batch in self.batches())
        jobs = (
            (batch, Job(each, *sides_of(each.pipeline.normalization, batch.pairs)))
            for batch, each in scorers
        )
        for batch, job, prepared in prepare_stream(jobs, checked(workers)):
            normalization = job.scorer.pipeline.normalization
            texts = Texts(normalization, job.references, job.hypotheses, batch.pairs, prepared)
            yield batch, job.scorer, texts

    def _report(self, results: Sequence[Result]) -> Report:
        """The results, with what was read and noticed while the batches were taken."""
        notes = [*self.inputs.notes(), *self._languages.notes]
        notes += (note for checks in self._checks.values() for note in checks.notes())
        notes += (note for result in results for note in result.notes)
        records = [
            record | {"locale_from": self._languages.origins} if "system" in record else record
            for record in self.inputs.records()
        ]
        options = self.inputs.options
        given = asdict(options) | {"hyp_column": options.hyp_columns}
        reading = {name: value for name, value in given.items() if value}
        return Report(results, records, list(dict.fromkeys(notes)), reading)

    def _checks_for(self, system: str, tag: str, first: Pair) -> Checks:
        if (system, tag) not in self._checks:
            labelled = self._languages.given is None and first.language is not None
            self._checks[system, tag] = Checks(
                system, load_locale(tag), languages=self._languages.has_rules, labelled=labelled
            )
        return self._checks[system, tag]


def _in_batches(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    batch: list[Pair] = []
    characters = 0
    for pair in pairs:
        batch.append(pair)
        characters += len(pair.reference) + len(pair.hypothesis)
        if len(batch) == _BATCH_PAIRS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
