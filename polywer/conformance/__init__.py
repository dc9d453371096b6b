"""Checks that a locale, with its steps and tokenizers, can be trusted to score.

In a plugin's tests:

    def test_the_locale_conforms():
        conformance.require("sw")
"""

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from polywer.conformance import behaviour, context, data, marks, numbers
from polywer.conformance.subject import Subject
from polywer.errors import PolywerError, SettingsError, unknown
from polywer.locales.loading import load_locale

__all__ = ["CHECKS", "Outcome", "check", "require"]

_SHOWN = 10

# Each yields the problems that it finds. The first line of its docstring says what must hold.
CHECKS: Mapping[str, Callable[[Subject], Iterable[str]]] = {
    "data": data.is_sound,
    "cases": data.cases_hold,
    "identity": behaviour.scores_zero_against_itself,
    "repeatable": behaviour.is_repeatable,
    "context": context.patterns_read_only_their_groups,
    "spans": behaviour.spans_stay_in_bounds,
    "unicode": behaviour.composed_and_decomposed_agree,
    "length": behaviour.length_is_the_references_alone,
    "marks": marks.marks_survive,
    "digits": numbers.changed_numbers_count,
    "numbers": numbers.different_numbers_differ,
    "neighbours": numbers.neighbours_stay_apart,
    "number-words": numbers.digits_match_no_other_numbers_words,
    "recipe": behaviour.recipe_replays,
}


class Outcome(NamedTuple):
    """What one check found.

    Attributes:
        name: the check's.
        summary: what must hold.
        problems: each case where it does not. The check passed if there are none.
    """

    name: str
    summary: str
    problems: list[str]

    def __str__(self) -> str:
        lines = [f"{'FAIL' if self.problems else 'ok':4}  {self.name:12}  {self.summary}"]
        lines += self.problems[:_SHOWN]
        if len(self.problems) > _SHOWN:
            lines.append(f"and {len(self.problems) - _SHOWN} more")
        return "\n        ".join(lines)


def check(
    locale: str | os.PathLike[str] = "und",
    *,
    texts: Iterable[str] = (),
    normalizers: Sequence[str] = (),
    metrics: Sequence[str] = (),
    only: Iterable[str] = CHECKS,
) -> list[Outcome]:
    """Runs the conformance checks on a locale.

    Args:
        locale: a tag, or the path of a folder.
        texts: sentences to try, beside those of the locale's cases.
        normalizers: installed steps to add at the end of the `standard` profile.
        metrics: installed metrics to try, with their tokenizers, beside the locale's.
        only: the names of the checks to run.

    Returns:
        An `Outcome` for each check, passed or failed.

    Raises:
        SettingsError: if the locale cannot be loaded, or a name is unknown.
    """
    for given in texts, normalizers, metrics, only:
        if isinstance(given, str):
            raise SettingsError(f"give a list, such as [{given!r:.40}], and not one string.")
    names = list(only)
    for name in names:
        if name not in CHECKS:
            raise SettingsError(unknown("check", name, CHECKS))
    with _with_steps(locale, normalizers) as source:
        subject = Subject(source, load_locale(locale), list(texts), metrics)
        return [_run(name, subject) for name in names]


def require(
    locale: str | os.PathLike[str] = "und",
    *,
    texts: Iterable[str] = (),
    normalizers: Sequence[str] = (),
    metrics: Sequence[str] = (),
    only: Iterable[str] = CHECKS,
) -> None:
    """Runs the conformance checks in a test.

    Args:
        locale, texts, normalizers, metrics, only: as for `check`.

    Raises:
        AssertionError: if a check fails. It lists the problems.
        SettingsError: if the locale cannot be loaded, or a name is unknown.
    """
    __tracebackhide__ = True
    outcomes = check(locale, texts=texts, normalizers=normalizers, metrics=metrics, only=only)
    if failed := [str(outcome) for outcome in outcomes if outcome.problems]:
        raise AssertionError("\n".join([f"{locale} does not conform:", *failed]))


def _run(name: str, subject: Subject) -> Outcome:
    function = CHECKS[name]
    problems: dict[str, None] = {}
    try:
        for problem in function(subject):
            problems[problem] = None
    except PolywerError as error:
        problems[str(error)] = None
    return Outcome(name, (function.__doc__ or "").partition("\n")[0], list(problems))


@contextmanager
def _with_steps(
    locale: str | os.PathLike[str], steps: Sequence[str]
) -> Iterator[str | os.PathLike[str]]:
    """The locale, or a child of it that adds some steps."""
    loaded = load_locale(locale)
    if loaded.is_fallback:
        folder = Path(locale, "locale.toml").is_file()
        raise SettingsError(
            f"no locale {loaded.tag!r} is installed."
            + (f" To check the folder, write ./{locale}" if folder else f" {loaded.note}")
        )
    if not steps:
        yield locale
        return
    parent = loaded.tag if loaded.entry else str(loaded.folder)
    with tempfile.TemporaryDirectory() as scratch:
        child = Path(scratch, loaded.tag)
        child.mkdir()
        values = (json.dumps(value, ensure_ascii=False) for value in (parent, list(steps)))
        text = "parent = {}\nprofiles.standard.steps.add = {}\n".format(*values)
        (child / "locale.toml").write_text(text, "utf-8")
        yield child
