"""Reads all of a locale's number data now, so that no fault waits for a text that meets it."""

from __future__ import annotations

import regex

from polywer.plugin import Settings

from .checks import check_name, checked_pattern, wrong
from .forms import searched_forms
from .patterns import Patterns
from .spellers import Speller
from .voice import Voice


def audit(settings: Settings) -> None:
    voice = Voice(settings)
    for table in voice.tables.values():
        for entry in table.entries.values():
            if entry.speller is not None:
                check_name(f"{entry.key}.speller", "speller", entry.speller, voice.spellers)
            for field in entry.fields:
                voice.wordings(entry, field)
    spellers = {name: each for name, each in voice.spellers.items() if isinstance(each, Speller)}
    for speller in spellers.values():
        speller.read_all()
    for name, speller in spellers.items():
        try:
            for digits in "0", "7", "21", "100", "1984":
                speller.every(digits)
        except RecursionError:
            raise wrong(f"spellers.{name}", "a rule hands it its own digits again.") from None
    patterns = Patterns(settings, voice)
    for name, piece in settings["pieces"].items():
        source, _ = patterns.expand(f"pieces.{name}", piece)
        # A piece may refer to a group that only its form catches.
        checked_pattern(f"pieces.{name}", regex.sub(r"\(\?P=\w+\)", "x", source))
    for form in searched_forms(settings["forms"], patterns, voice):
        checked_pattern(f"{form.key}.starts", form.starts or "")
        for each in form, *form.also, *form.also_loose:
            checked_pattern(f"{each.key}.pattern", each.source)
