"""Writes a new locale folder, or a package that holds one."""

import json
import os
import shlex
import tempfile
from collections.abc import Mapping
from pathlib import Path
from string import Template

from polywer.errors import SettingsError
from polywer.locales import tags as locale_tags
from polywer.locales.coverage import coverage_of
from polywer.locales.loading import ROOT, Locale, load_locale
from polywer.scaffold.facts import Facts, facts_about
from polywer.scoring.scorer import Scorer

_TEMPLATES = Path(__file__).parent / "templates"
_NO_WORDS = """\
# Digits stay digits until the language's number words are listed. In docs/reference/numbers.md,
# see "Numbers from names".\
"""
_INHERITED = ("main", "default_metrics", "spaced")


def write_locale(tag: str, into: Path, *, package: bool = False) -> str:
    """Writes a folder that is not there yet. Returns what to tell the user."""
    facts = facts_about(tag)
    tag = facts.tag
    name = f"polywer-{tag.lower()}"
    folder = into / (name if package else tag)
    if os.path.lexists(folder):
        raise SettingsError(
            f"{folder} is there already. Move it, or give another place with --into."
        )
    base = load_locale(tag)
    files, start = _working_files(facts, base)
    path = shlex.quote(str(folder) if folder.is_absolute() else f".{os.sep}{folder}")
    selector = path
    if package:
        module, selector = name.replace("-", "_"), locale_tags.set_apart(tag)
        values = {"tag": tag, "name": facts.name, "package": name, "module": module}
        values |= {"selector": selector, "description": _toml(f"{facts.name} for polywer")}
        files = {f"{module}/{tag}/{file}": text for file, text in files.items()} | {
            "pyproject.toml": _filled("pyproject", values),
            f"{module}/__init__.py": _filled("module", values),
            "tests/test_locale.py": _filled("test", values),
        }
    try:
        folder.mkdir(parents=True)
        _write(folder, files)
    except OSError as error:
        raise SettingsError(f"cannot write {error.filename}: {error.strerror}.") from error
    return "\n".join(
        [
            f"Wrote {folder} for {facts.name}. {start}",
            *(f"  {file}" for file in sorted(files)),
            "Next:",
            *([f"  pip install -e {path}"] if package else []),
            f"  polywer locale check {selector}",
            f"  polywer score REFERENCE HYPOTHESIS -l {selector}",
        ]
    )


def _working_files(facts: Facts, base: Locale) -> tuple[dict[str, str], str]:
    """The locale's files, and a sentence on what it starts with."""
    # Whatever plugins are installed, the parent is built in.
    parent = base.tag if base.built_in and not base.is_fallback else ROOT
    values = {"tag": facts.tag, "name": _toml(facts.name), "parent": _toml(parent)}
    shown = base.data if base.built_in else load_locale(ROOT).data
    scoring = {key: shown[key] for key in _INHERITED}
    if parent == ROOT and facts.script:
        scoring = {"written_in": [facts.script]} | scoring
    values |= {"scoring": _assignments(scoring), "units": _assignments(shown["units"])}
    marks = {"decimal": [facts.decimal], "grouping": [facts.grouping], "day_first": facts.day_first}
    if parent == ROOT:
        numbers = {"source": _NO_WORDS, "marks": _assignments(marks)}
        start = "No source has number words for it: see numbers.toml."
    else:
        # The marks are commented out, since the parent's number forms may depend on its own.
        commented = "\n".join(f"# {line}" for line in _assignments(marks).splitlines())
        numbers = {"source": f"# The number words are those of {parent}.", "marks": commented}
        start = (
            f"polywer covers it already with {parent} ({coverage_of(base).level}), so the folder "
            "inherits those rules. Write only what should differ."
        )
    files = {
        "locale.toml": _filled("locale", values),
        "words.toml": _filled("words", {}),
        "numbers.toml": _filled("numbers", numbers),
    }
    return _with_cases(files, facts), start


def _with_cases(files: Mapping[str, str], facts: Facts) -> dict[str, str]:
    """The files with sample cases, whose number words are the locale's own."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, facts.tag)
        _write(folder, files)
        say = Scorer(folder).normalize
        spelled = {number: say(number) for number in ("7", "25", "300") if say(number) != number}
    word = facts.own_name
    same = [[f"{word}!", word], [f"[laughter] {word}", word]]
    different = [[f"{word} {word}", word], ["-5", "5"], [f"2{facts.decimal}5", "25"]]
    same += [[number, words] for number, words in spelled.items()]
    different += [[str(int(number) + 1), words] for number, words in spelled.items()]
    lists = {"same": same, "different": different}
    rows = {key: "\n".join(f"    {_toml(pair)}," for pair in lists[key]) for key in lists}
    return {**files, "cases.toml": _filled("cases", rows)}


def _write(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def _filled(template: str, values: Mapping[str, str]) -> str:
    return Template((_TEMPLATES / f"{template}.txt").read_text("utf-8")).substitute(values)


def _toml(value: object) -> str:
    """A text, a truth value or a list of them, which TOML writes as JSON does."""
    return json.dumps(value, ensure_ascii=False)


def _assignments(table: Mapping[str, object]) -> str:
    return "\n".join(f"{key} = {_toml(value)}" for key, value in table.items())
