"""Reads all of a locale's number data now, so that no fault waits for a text that meets it."""

from __future__ import annotations

from polywer.plugin import Settings, check_data

from .data import check_name, wrong
from .grammar import Grammar
from .schema import SCHEMA
from .spellers import Speller
from .verbalizer import Verbalizer


def check_schema(settings: Settings) -> None:
    for key, schema in SCHEMA.items():
        check_data(settings[key], schema, f"numbers.{key}")


def audit(settings: Settings) -> None:
    Verbalizer(settings).check_words()
    grammar = Grammar(settings)
    verbalizer = grammar.verbalizer
    for table in verbalizer.tables.values():
        for entry in table.entries.values():
            if entry.speller is not None:
                check_name(f"{entry.key}.speller", "speller", entry.speller, verbalizer.spellers)
            for field in entry.fields:
                verbalizer.wordings(entry, field)
    spellers = {
        name: each for name, each in verbalizer.spellers.items() if isinstance(each, Speller)
    }
    for speller in spellers.values():
        speller.read_all()
    for name, speller in spellers.items():
        try:
            for digits in "0", "7", "21", "100", "1984":
                speller.every(digits)
        except RecursionError:
            raise wrong(f"spellers.{name}", "a rule hands it its own digits again.") from None
    grammar.patterns.check_pieces()
    grammar.shapes.check_named()
    for form in grammar.forms.values():
        form.read_all()
    grammar.rules()
