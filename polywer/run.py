"""Files in, a report out."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import cache
from typing import Any, NamedTuple

from polywer.errors import InputError, SettingsError
from polywer.inputs.checks import Checks, place
from polywer.inputs.folder import Folder
from polywer.inputs.options import InputOptions
from polywer.inputs.progress import Progress
from polywer.inputs.systems import Inputs, PathLike
from polywer.inputs.transcript import Transcript
from polywer.locales.loading import ROOT, is_path, load_locale
from polywer.measuring.batch import Texts
from polywer.registry import registry
from polywer.results import Report, Result
from polywer.scorer import DEFAULT_METRICS, Scorer
from polywer.segments import Pair, Segment
from polywer.workers import Job, checked, prepare_stream

_BATCH_PAIRS = 2048
_BATCH_CHARACTERS = 2_000_000


class PairBatch(NamedTuple):
    """Some of one system's pairs, and the locale to give the `Scorer` for them."""

    system: str
    locale: str
    pairs: list[Pair]


class Run:
    """The inputs of one run, as batches that are ready to score.

    The locale is the one given, else each row's own language, else identified once for the run.
    If one of the `metrics` compares speakers or times, the pairs are whole recordings.
    """

    def __init__(
        self,
        paths: Sequence[PathLike],
        options: InputOptions | None = None,
        locale: PathLike | None = None,
        profile: str = "standard",
        metrics: Iterable[str] | None = None,
    ) -> None:
        self._given = None if locale in (None, "auto") else os.fspath(locale or "")
        if self._given is not None:
            load_locale(self._given)  # so that a wrong one is told before any file is read
        known = (name for name in metrics or () if name != DEFAULT_METRICS)
        needs = {need for name in known for need in registry().get("metric", name).component.needs}
        self.inputs = Inputs(paths, options, needs)
        self._has_rules = profile != "none"
        self._identified: str | None = None
        self._locale_of_language: dict[str, str] = {}
        self._checks: dict[tuple[str, str], Checks] = {}
        self._notes: dict[str, None] = {}

    def batches(self) -> Iterator[PairBatch]:
        """Every pair, a system at a time. Within a locale they keep the references' order."""
        self._checks.clear()
        for system in self.inputs.systems:
            for pairs in _in_batches(system.pairs()):
                for locale, own in self._by_locale(pairs).items():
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
                totals[key] = totals[key] + result if key in totals else result
                bar.advance(len(pairs))
        return self.report(list(totals.values()))

    def _texts(
        self, scorer_for: Callable[[str], Scorer], workers: int | None
    ) -> Iterator[tuple[PairBatch, Scorer, Texts]]:
        jobs = ((batch, Job.of(scorer_for(batch.locale), batch.pairs)) for batch in self.batches())
        for batch, job, prepared in prepare_stream(jobs, checked(workers)):
            pipeline = job.scorer.pipeline
            texts = Texts(pipeline, job.references, job.hypotheses, batch.pairs, prepared)
            yield batch, job.scorer, texts

    def report(self, results: Sequence[Result]) -> Report:
        """The results, with what was read and noticed while the batches were taken."""
        checked = (note for checks in self._checks.values() for note in checks.notes())
        undefined = (note for result in results for note in result.notes)
        notes = dict.fromkeys([*self.inputs.notes(), *self._notes, *checked, *undefined])
        origins = ["option"] if self._given is not None else []
        origins += ["column"] if self._locale_of_language else []
        origins += ["text"] if self._identified not in (None, ROOT) else []
        records = [
            record | {"locale_from": origins} if "system" in record else record
            for record in self.inputs.records()
        ]
        options = self.inputs.options
        given = asdict(options) | {"hyp_column": options.hyp_columns}
        reading = {name: value for name, value in given.items() if value}
        return Report(results, records, list(notes), reading)

    def _by_locale(self, pairs: list[Pair]) -> dict[str, list[Pair]]:
        if self._given is not None:
            return {self._given: pairs}
        if not any(pair.language for pair in pairs):
            return {self._identify(pairs): pairs}
        groups: dict[str, list[Pair]] = {}
        for pair in pairs:
            locale = self._locale_of_language.get(pair.language or "") or self._locale(pair, pairs)
            groups.setdefault(locale, []).append(pair)
        return groups

    def _locale(self, pair: Pair, batch: list[Pair]) -> str:
        if not pair.language:
            if self._identified is None:
                locale = self._identify([other for other in batch if not other.language])
                self._note(f"pairs without a language, such as {place(pair)}, went under {locale}.")
            return self._identify(batch)
        try:
            tag = self._locale_of_language[pair.language] = tag_of_cell(pair.language)
        except SettingsError:
            line = next((segment.line for segment in pair.reference_segments), None)
            raise InputError(
                f"{pair.reference_file}, line {line}: {pair.language[:40]!r} is not a language "
                "tag. Write tags such as en or pt-BR, or give --locale for all the rows."
            ) from None
        return tag

    def _identify(self, pairs: list[Pair]) -> str:
        if self._identified is None and not self._has_rules:
            self._identified = ROOT
        if self._identified is None:
            from polywer.locales.identify import identify

            tag = identify([pair.reference for pair in pairs], [pair.hypothesis for pair in pairs])
            self._identified = load_locale(tag).tag if tag else ROOT
            if tag is None:
                self._note(
                    "the text is too short or too mixed to tell its language, so it was scored "
                    f"with the general rules ({ROOT}). Give --locale for a language's own."
                )
        return self._identified

    def _checks_for(self, system: str, tag: str, first: Pair) -> Checks:
        if (system, tag) not in self._checks:
            locale = load_locale(tag)
            if locale.note and self._has_rules:
                self._note(locale.note)
            labelled = self._given is None and first.language is not None
            checks = Checks(system, locale, languages=self._has_rules, labelled=labelled)
            self._checks[system, tag] = checks
        return self._checks[system, tag]

    def _note(self, note: str) -> None:
        self._notes[note] = None


def score_files(
    *paths: PathLike,
    locale: PathLike | None = "auto",
    profile: str = "standard",
    metrics: str | Iterable[str] | None = None,
    options: Mapping[str, Any] | None = None,
    utterances: bool = True,
    progress: bool = False,
    workers: int | None = None,
    **input_options: Any,
) -> Report:
    """Scores REFERENCE HYPOTHESIS..., or tables that hold both: a result a system and locale.

    `input_options` are the fields of `InputOptions`, such as `hyp_column="asr"`. With
    `utterances=False` only the totals are kept, and a table of any length takes little memory.
    """
    names = None if metrics is None else [metrics] if isinstance(metrics, str) else list(metrics)
    run = Run(paths, InputOptions(**input_options), locale, profile, names)
    scorer_for = cache(lambda tag: Scorer(tag, profile, names, options))
    return run.score(scorer_for, utterances=utterances, progress=progress, workers=workers)


def read(path: PathLike, **input_options: Any) -> list[Segment]:
    """The segments of a file or a folder. Of a table with both sides, they are the references."""
    name, options = os.fspath(path), InputOptions(**input_options)
    role = "hypothesis" if options.hyp_columns and not options.ref_column else None
    if Folder.is_one(name):
        return list(Folder(name, options, role).segments())
    transcript = Transcript(name, options, role)
    transcript.refuse_if_empty(has_partner=False)
    return list(transcript.segments())


def tag_of_cell(language: str) -> str:
    """The locale for a cell that holds a tag, or a language's name in English."""
    if is_path(language):  # a cell must not choose which files are read
        raise SettingsError(f"{language!r} is a path.")
    if len(language) > 3 and language.isalpha():
        import pycld2

        names = {name.casefold(): tag for name, tag in pycld2.LANGUAGES}
        language = names.get(language.casefold(), language)
    return load_locale(language).tag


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
