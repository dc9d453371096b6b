"""Checks on what a locale's files say."""

from collections.abc import Iterator

from polywer.conformance.subject import Subject
from polywer.errors import PolywerError
from polywer.locales.files import TABLES, check_files
from polywer.locales.names import check_names
from polywer.pipeline.assembly import Assembly


def is_sound(subject: Subject) -> Iterator[str]:
    """every key, name, pattern and template can be read, and is used"""
    locale = subject.scorer.locale
    check_files(subject.locale.own_files)
    check_names(subject.locale)
    in_use = {step.entry.component.name: step for step in subject.scorer.pipeline.steps}
    listed = {step for profile in locale.data["profiles"].values() for step in profile["steps"]}
    assembly = Assembly(locale, {}, {})
    for kind, section in TABLES.items():
        for name in locale.data.get(section, {}):
            try:
                step = in_use.get(name) if kind == "normalizer" else None
                (step or assembly.part(kind, name, subject.scorer.normalize)).check()
            except PolywerError as error:
                yield str(error)
    for path, table in subject.locale.own_files.items():
        for name in sorted(table.get("steps", {}).keys() - listed):
            yield (
                f"{path}: steps.{name}: no profile runs this step. Add it under "
                f'[profiles.standard.steps], as in after.case = "{name}".'
            )


def cases_hold(subject: Subject) -> Iterator[str]:
    """the locale's own cases hold, both ways round"""
    cases = subject.cases
    if not cases and subject.locale.has_folder:
        yield f"{subject.locale.folder}: there are no cases. Write some in cases.toml."
    there = subject.errors([case.texts for case in cases])
    back = subject.errors([case.texts[::-1] for case in cases])
    for case, *errors in zip(cases, there, back, strict=True):
        if any(errors) if case.same else not all(errors):
            one, other = case.texts
            verdict = "should match, and do not" if case.same else "should differ, and match"
            scored = subject.as_scored(case.texts)
            yield f"{case.path.name}: {one!r} and {other!r} {verdict} ({scored})"
