"""Forms: the written shapes of numbers, each with a pattern and the ways to say it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from polywer.plugin import Pattern, Readings, Replacement, Wording

from .checks import (
    TEXTS,
    Kinds,
    check_name,
    check_table,
    checked_pattern,
    inherit,
    switched_on,
    texts,
    wrong,
)
from .patterns import Patterns
from .spellers import either, loosely
from .tables import Value, Values
from .voice import Voice

if TYPE_CHECKING:
    import regex

_SCHEMA: dict[str, Kinds] = {
    "pattern": str,
    "order": int,
    "starts": TEXTS,
    "like": str,
    "say": TEXTS,
    "loose": TEXTS,
    "parts": bool,
    "also": TEXTS,
    "also_loose": TEXTS,
}
_INHERITED = ("say", "loose", "parts")
_DIGIT = "[0-9]"


class Form:
    def __init__(
        self, name: str, data: Mapping[str, Any], patterns: Patterns, voice: Voice
    ) -> None:
        self.key = key = f"forms.{name}"
        if "pattern" not in data:
            raise wrong(key, "needs a pattern.")
        self.data = data
        self._voice = voice
        self._in_parts: bool = data.get("parts", False)
        starts = texts(f"{key}.starts", data.get("starts", _DIGIT))
        self.starts, self.words = patterns.triggers(f"{key}.starts", starts)
        source, self.readers = patterns.expand(f"{key}.pattern", data["pattern"])
        # No form starts in the middle of a number, or of a word in a script that has cases.
        guards = ["(?<![0-9])"] if starts == [_DIGIT] else []
        if not voice.space and any(not start.startswith("[") for start in starts):
            guards.append(r"(?!(?<=\p{LC})\p{LC})")
        self.source = f"{''.join(guards)}(?:{source})"
        # The forms that add their wordings, and those that add them as loose ones.
        self.also: list[Form] = []
        self.also_loose: list[Form] = []

    def bind(self, forms: Mapping[str, Form], names: Mapping[str, Any]) -> None:
        """Reads the templates, which may name the groups of any form that shares them."""
        family = self.data.get("like") or self.key.removeprefix("forms.")
        relatives = [f for name, f in forms.items() if family in (name, f.data.get("like"))]
        groups = {group for form in (self, *relatives) for group in form.readers}
        self._script = self._voice.script(self.key, self.data, groups)
        for field, found in (("also", self.also), ("also_loose", self.also_loose)):
            for name in texts(f"{self.key}.{field}", self.data.get(field, [])):
                check_name(f"{self.key}.{field}", "form", name, names)
                found += [forms[name]] if name in forms else []

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return checked_pattern(f"{self.key}.pattern", self.source)

    def rule(self) -> Pattern:
        return Pattern(self.source, self.read, self.starts, self.words)

    def read(self, match: regex.Match[str]) -> Replacement | None:
        values = self._values(match)
        if values is None:
            return None
        default = (self._script.in_parts if self._in_parts else self._script.default)(values)
        if not default:
            return None
        span = Readings(default, partial(self._every, values, match[0]), numeric=True)
        space = self._voice.space
        return (space, span, space) if space else span

    def _values(self, match: regex.Match[str]) -> Values | None:
        values: dict[str, Value] = {}
        for name, read in self.readers.items():
            if written := match[name]:
                if (value := read(written)) is None:
                    return None
                values[name] = value
        return values

    def _every(self, values: Values, written: str) -> Wording | None:
        exact = [form._also(written) for form in self.also]
        loose = [loosely(form._also(written)) for form in self.also_loose]
        return either([self._script.every(values), *exact, *loose])

    def _also(self, written: str) -> Wording | None:
        """This form's wordings of a text that another form has read, if it fits."""
        match = self.compiled.fullmatch(written)
        values = self._values(match) if match else None
        return None if values is None else self._script.every(values)


def searched_forms(data: Mapping[str, Any], patterns: Patterns, voice: Voice) -> list[Form]:
    """The forms that are looked for in a text, in their order."""
    tables = {name: table or {} for name, table in data.items()}
    for name, table in tables.items():
        check_table(f"forms.{name}", table, _SCHEMA)
    forms = {
        name: Form(name, inherit("forms", tables, name, _INHERITED), patterns, voice)
        for name in switched_on(data)
    }
    for form in forms.values():
        form.bind(forms, tables)
    helpers = {helper for form in forms.values() for helper in form.also + form.also_loose}
    for form in forms.values():
        if "order" not in form.data and form not in helpers and form.data.get("say"):
            raise wrong(form.key, "needs an order, or another form that names it in `also`.")
    searched = [
        form
        for form in forms.values()
        if form.data.get("order") and form.data.get("say") and (form.starts or form.words)
    ]
    return sorted(searched, key=lambda form: form.data["order"])
