"""Makes the step's rules from a locale's data."""

from __future__ import annotations

import unicodedata
from functools import partial

from polywer.plugin import (
    Dictation,
    Edits,
    Readings,
    Replacement,
    Rule,
    Settings,
    Wording,
    Words,
)

from .affixes import joining_prefixes
from .data import inherit, texts, wrong
from .form_index import FormIndex
from .forms import Form
from .patterns import Patterns
from .reading import Reading
from .scanner import Scanner
from .shape_compiler import ShapeCompiler
from .verbalizer import Verbalizer

_INHERITED = ("say", "loose", "parts", "padded")
_FRACTION_SIGNS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"


class Grammar:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.verbalizer = Verbalizer(settings)
        reading = Reading(settings, self.verbalizer)
        self.patterns = Patterns(reading, settings["pieces"])
        self.shapes = ShapeCompiler(reading, settings["shapes"], self.patterns, settings["pieces"])
        forms = settings["forms"]
        tables = {name: table or {} for name, table in forms.items()}
        named: dict[str, Form | None] = dict.fromkeys(tables)
        for name in filter(forms.get, tables):
            data = inherit("forms", tables, name, _INHERITED)
            named[name] = Form(name, data, self.verbalizer, self.shapes, self.patterns, named)
        self.forms = {name: form for name, form in named.items() if form}

    def rules(self) -> list[Rule]:
        index = FormIndex(self._searched_forms())
        marks = "".join(self._settings["suffix_marks"])
        with_suffix = partial(_with_suffix, self.verbalizer)
        scanner = Scanner(index, self._settings.spaced, marks, with_suffix)
        prefixes = self.verbalizer.tables["prefixes"].entries
        return [
            Words(_with_slashes, holding=f"[{_FRACTION_SIGNS}]"),
            Edits(joining_prefixes(scanner.find, prefixes) if prefixes else scanner.find),
            Dictation(self.verbalizer.digit_words),
        ]

    def _searched_forms(self) -> list[Form]:
        """The forms that are looked for in a text, in their order."""
        forms = [form for form in self.forms.values() if form.data.get("say")]
        helpers = {
            name
            for form in self.forms.values()
            for field in ("also", "also_loose")
            for name in texts(form.data.get(field, []))
        }
        for form in forms:
            if "order" not in form.data and form.name not in helpers:
                raise wrong(form.key, "needs an order, or another form that names it in `also`.")
        return sorted((f for f in forms if f.data.get("order")), key=lambda f: f.data["order"])


def _with_slashes(word: str) -> str:
    """1½ as 1 1/2."""
    for sign in set(word) & set(_FRACTION_SIGNS):
        fraction = unicodedata.normalize("NFKD", sign).replace("\u2044", "/")
        first, *others = word.split(sign)
        for other in others:
            first += f" {fraction}{other}" if first[-1:].isdigit() else fraction + other
        word = first
    return word


def _with_suffix(verbalizer: Verbalizer, replacement: Replacement, suffix: str) -> Replacement:
    """Glues letters to the last word of a form's span, which stands between two spaces."""
    span = replacement[1] if isinstance(replacement, tuple) else replacement
    assert isinstance(span, Readings) and callable(span.others)
    others = span.others

    def every() -> Wording | None:
        wording = others()
        return None if wording is None else (wording, verbalizer.suffix(suffix))

    default = span.text.rstrip() + suffix
    return " ", Readings(default, every, True, False, span.value and span.value + suffix), " "
