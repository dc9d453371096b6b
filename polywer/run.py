"""Files in, a report out."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple, TypeAlias

from polywer.components.registry import registry
from polywer.inputs.checks import Checks
from polywer.inputs.datasets import Totals
from polywer.inputs.groups import FileGroup, groups_of
from polywer.inputs.language_checks import LanguageChecks
from polywer.inputs.languages import Languages, LocaleChoice, tag_of_cell
from polywer.inputs.progress import Progress
from polywer.inputs.systems import Inputs
from polywer.locales.loading import load_locale
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.measuring.texts import Texts, sides_of
from polywer.scoring.results import Report, Result
from polywer.scoring.scorer import DEFAULT_METRICS, Scorer
from polywer.scoring.workers import WORTH_SHARING, Job, checked, prepare_stream, share_tasks
from polywer.sources.options import InputOptions, PathLike
from polywer.values.segments import Pair

# Whether results keep their utterances. A function is given the report of each group of files,
# with its utterances, and returns the report to keep.
Keep: TypeAlias = bool | Callable[[Report], Report]

_MANY_GROUPS = 20
_MANY_PAIRS = 150_000  # from which workers are started at once
_BATCH_PAIRS = 2048
_BATCH_CHARACTERS = 2_000_000


class PairBatch(NamedTuple):
    """Some of one system's pairs in one test set, and the locale to give the `Scorer` for them."""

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
        locale: LocaleChoice = None,
        profile: str = DEFAULT_PROFILE,
        metrics: Iterable[str] | None = None,
    ) -> None:
        options = options or InputOptions()
        known = (name for name in metrics or () if name != DEFAULT_METRICS)
        needs = {need for name in known for need in registry().get("metric", name).component.needs}
        self._groups, self._notes = groups_of(paths, options.also_references)
        self._open = partial(
            _GroupRun,
            options=options,
            locale=locale,
            profile=profile,
            needs=needs,
            is_one_of_many=len(self._groups) > _MANY_GROUPS,
        )
        self._only = self._open(self._groups[0]) if len(self._groups) == 1 else None

    def batches(self) -> Iterator[PairBatch]:
        """Every pair, a system at a time. Within a test set they keep the references' order."""
        for run in [self._only] if self._only else map(self._open, self._groups):
            yield from run.batches()

    def score(
        self,
        scorer_for: Callable[[str], Scorer],
        *,
        utterances: Keep,
        progress: bool = False,
        workers: int | None = None,
    ) -> Report:
        """A result for each system and test set. `scorer_for` gives the scorer for a locale."""
        if self._only:
            reports = [self._only.score(scorer_for, utterances, progress, checked(workers))]
        else:
            reports = self._score_groups(scorer_for, utterances, progress, checked(workers))
        report = Report.joined(reports)
        return replace(report, notes=[*self._notes, *report.notes])

    def _score_groups(
        self, scorer_for: Callable[[str], Scorer], keep: Keep, progress: bool, workers: int | None
    ) -> list[Report]:
        """A language at a time, so that its scorer is built once, and can then be let go."""
        tasks = [list(own) for _, own in groupby(self._groups, lambda g: g.language or g.dataset)]
        work = partial(_score_task, self._open, inspect.unwrap(scorer_for), keep)
        size = sum(given.size for group in self._groups for given in group.files)
        # Utterances that are kept would take longer to send back than to score.
        if keep is not True and size >= WORTH_SHARING // 2 and len(tasks) > 1:
            done = share_tasks(partial(work, 1), tasks, workers)
        else:
            done = map(partial(work, workers), tasks)
        reports: list[Report] = []
        with closing(Progress(None, wanted=progress)) as bar:
            for own in done:
                reports += own
                bar.advance(sum(result.primary.utterances for each in own for result in each))
        return reports


def _score_task(
    open_group: Callable[[FileGroup], _GroupRun],
    scorer_for: Callable[[str], Scorer],
    keep: Keep,
    workers: int | None,
    groups: Sequence[FileGroup],
) -> list[Report]:
    scorer_for = cache(scorer_for)
    return [open_group(group).score(scorer_for, keep, False, workers) for group in groups]


class _GroupRun:
    """One group of files: all the systems, on the test sets that it holds."""

    def __init__(
        self,
        group: FileGroup,
        options: InputOptions,
        locale: LocaleChoice,
        profile: str,
        needs: Collection[str],
        is_one_of_many: bool,
    ) -> None:
        self._is_one_of_many = is_one_of_many
        self._languages = Languages(locale, profile)
        given = self._languages.given
        tag = load_locale(given).tag if given else group.language and tag_of_cell(group.language)
        self._inputs = Inputs(group, options, needs, tag)
        self._totals = partial(Totals, self._languages, group.other_languages)
        self._checks: dict[tuple[str, str], Checks] = {}

    def batches(self) -> Iterator[PairBatch]:
        self._checks.clear()
        split = self._totals().split
        for system in self._inputs.systems:
            for pairs in _in_batches(system.pairs()):
                for locale, own in self._languages.split(pairs, system.references).items():
                    self._checks_for(system.name, locale, own[0]).look_at(own)
                    yield from (PairBatch(system.name, locale, part) for part in split(own))

    def score(
        self, scorer_for: Callable[[str], Scorer], keep: Keep, progress: bool, workers: int | None
    ) -> Report:
        totals = self._totals()
        expected = [system.expected_pairs for system in self._inputs.systems]
        with closing(Progress(sum(expected) if all(expected) else None, wanted=progress)) as bar:
            for (system, locale, pairs), scorer, texts in self._normalized(scorer_for, workers):
                totals.add(scorer.score_texts(texts, system, bool(keep)), pairs[0])
                checks = self._checks[system, locale]
                checks.look_at_scored(pairs, texts.references)
                if scorer.profile == DEFAULT_PROFILE:
                    checks.look_at_brackets(pairs, texts.references, texts.hypotheses)
                bar.advance(len(pairs))
        report = self._report(totals.results())
        return keep(report) if callable(keep) else report

    def _normalized(
        self, scorer_for: Callable[[str], Scorer], workers: int | None
    ) -> Iterator[tuple[PairBatch, Scorer, Texts]]:
        """Each batch with its scorer and its texts, which other processes may have prepared."""
        scorers = ((batch, scorer_for(batch.locale)) for batch in self.batches())
        jobs = (
            (batch, Job(each, *sides_of(each.pipeline.normalization, batch.pairs)))
            for batch, each in scorers
        )
        is_long = sum(each.expected_pairs for each in self._inputs.systems) >= _MANY_PAIRS
        for batch, job, prepared in prepare_stream(jobs, workers, is_long=is_long):
            normalization = job.scorer.pipeline.normalization
            texts = Texts(normalization, job.references, job.hypotheses, batch.pairs, prepared)
            yield batch, job.scorer, texts

    def _report(self, results: Sequence[Result]) -> Report:
        """The results, with what was read and noticed while the batches were taken."""
        notes = [*self._inputs.notes(), *self._languages.notes]
        notes += (note for checks in self._checks.values() for note in checks.notes())
        notes += (note for result in results for note in result.notes)
        records = [
            record | {"locale_from": self._languages.origins} if "system" in record else record
            for record in self._inputs.records()
        ]
        return Report(results, records, list(dict.fromkeys(notes)), self._inputs.options.record)

    def _checks_for(self, system: str, tag: str, first: Pair) -> Checks:
        if (system, tag) not in self._checks:
            languages = LanguageChecks(
                system,
                load_locale(tag),
                has_rules=self._languages.has_rules,
                from_column=self._languages.given is None and first.language is not None,
            )
            self._checks[system, tag] = Checks(system, languages, brief=self._is_one_of_many)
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
