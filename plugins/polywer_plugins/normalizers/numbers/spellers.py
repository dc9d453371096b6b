"""Spellers: named ways to say a string of digits, such as "cardinal" or "year"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Protocol

from polywer.plugin import Either, Loose, Numeral, Wording

from .composition import Composition, numbered
from .data import switched_on, texts, wrong
from .libraries import Libraries, Source
from .tables import Value, Values

_REMEMBERED = 8192
_SOURCES = {"names", "words", "num2words", "cldr"}
_HANDING_ON = re.compile(r"\{n(?::(\w+))?\}")

Variants = list[tuple[re.Pattern[str], list[str]]]
# The span of a text, and what else may stand there.
Found = tuple[tuple[int, int], list[str]]


def either(options: list[Wording | None]) -> Wording | None:
    if len(options) == 1:
        return options[0]
    found = [option for option in options if option is not None]
    return Either(*found) if len(found) > 1 else found[0] if found else None


def loosely(wording: Wording | None) -> Wording | None:
    return None if wording is None else Loose(wording)


def compiled(key: str, pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, TypeError) as error:
        raise wrong(key, f"cannot read the pattern {pattern!r}: {error}.") from None


class Spelling(Protocol):
    """Says a string of digits: in its default wording, or in every wording."""

    def default(self, digits: str, /) -> str | None: ...
    def every(self, digits: str, /) -> Wording | None: ...


class Phrases(Protocol):
    """Says the groups of a match."""

    def default(self, values: Values, /) -> str | None: ...
    def every(self, values: Values, /) -> Wording | None: ...


# Reads the templates of a table, given its key and the groups that they may name.
ReadPhrases = Callable[[str, Mapping[str, Any], list[str]], Phrases]


class DigitRule:
    """Templates for the digits that fit a pattern. `{n}` is all of them."""

    def __init__(
        self, key: str, data: Mapping[str, Any], spellers: Mapping[str, Spelling], read: ReadPhrases
    ) -> None:
        self._key, self._data, self._spellers, self._read = key, data, spellers, read

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return compiled(f"{self._key}.match", self._data.get("match", ".*"))

    @property
    def is_apart(self) -> bool:
        """Whether its slots are numbers of their own, as the 2 of "2 and a half" is."""
        return bool(self._data.get("apart", not self.pattern.groups))

    @cached_property
    def phrases(self) -> Phrases:
        return self._read(self._key, self._data, ["n", *self.pattern.groupindex])

    @cached_property
    def _handed_to(self) -> Spelling | None:
        """Most rules only hand their digits to another speller, which needs no template."""
        handing = "loose" not in self._data and _HANDING_ON.fullmatch(str(self._data.get("say")))
        return self._spellers.get(handing[1] or "number") if handing else None

    def default(self, digits: str) -> str | None:
        if not (match := self.pattern.fullmatch(digits)):
            return None
        speller = self._handed_to
        return speller.default(digits) if speller else self.phrases.default(_values(match))

    def every(self, digits: str) -> Wording | None:
        if not (match := self.pattern.fullmatch(digits)):
            return None
        speller = self._handed_to
        return speller.every(digits) if speller else self.phrases.every(_values(match))


def _no_library(number: object) -> None:
    return None


def _values(match: re.Match[str]) -> Values:
    groups = {"n": match[0]} | match.groupdict()
    return {name: Value(text, text) for name, text in groups.items() if text}


class Speller:
    """In order: rules marked `first`, listed words, the libraries' words, the other rules."""

    def __init__(
        self,
        name: str,
        data: Mapping[str, Any],
        libraries: Libraries,
        spellers: Mapping[str, Spelling],
        read: ReadPhrases,
    ) -> None:
        self._key = key = f"spellers.{name}"
        self._name, self._data = name, data
        self._libraries, self._spellers = libraries, spellers
        self._words = numbered(f"{key}.words", data.get("words", {}))
        # Attested names come first, and leave the libraries' other forms in place.
        names = data.get("names", [])
        self._names: dict[int, Sequence[Any]] = {
            number: name.split("|") for number, name in enumerate(names) if name
        }
        self._composition = Composition(key, data, self._words)
        self._only = compiled(f"{key}.only", data["only"]) if data.get("only") else None
        tables = switched_on(data.get("rules", {}))
        rules = {
            name: DigitRule(f"{key}.rules.{name}", table, spellers, read)
            for name, table in tables.items()
        }
        self._rules = list(rules.values())
        saying = {
            name: bool(table.get("first")) for name, table in tables.items() if table.get("say")
        }
        self._defaults = [
            *(rules[name].default for name, first in saying.items() if first),
            *([self._first_text] if data.keys() & _SOURCES else []),
            *(rules[name].default for name, first in saying.items() if not first),
        ]
        self.default = lru_cache(_REMEMBERED)(self._default)
        self.every = lru_cache(_REMEMBERED)(self._every)

    def read_all(self) -> None:
        """Reads what is otherwise left until a number needs it, and raises at any fault."""
        _ = self._sources, self._fixes, self._variants, self._keep
        _ = [rule.phrases for rule in self._rules]

    def _default(self, digits: str) -> str | None:
        if digits and (self._only is None or self._only.fullmatch(digits)):
            for default in self._defaults:
                if text := default(digits):
                    return text
        return None

    def _every(self, digits: str) -> Wording | None:
        if not digits or (self._only and not self._only.fullmatch(digits)):
            return None
        whole: list[Wording | None] = [*map(self._vary, dict.fromkeys(self.texts(digits)))]
        if (
            self._composition.varies
            and digits.isdigit()
            and int(digits) in self._composition.numbers
        ):
            whole.append(self._composition.every(int(digits), lambda n: self.every(str(n))))
        apart: list[Wording | None] = []
        for rule in self._rules:
            if (wording := rule.every(digits)) is not None:
                (apart if rule.is_apart else whole).append(wording)
        if (default := self.default(digits)) is None:
            return either(whole + apart)
        words = either(whole) or default
        return either([*(Numeral(value, words) for value in self._values(digits, default)), *apart])

    def _values(self, digits: str, default: str) -> list[str]:
        """Digits in other words than the cardinal's, as in 1st, are a value of another kind."""
        if self._name == "number":
            return [digits]
        plain = digits.lstrip("0") or "0"
        is_cardinal = default == self._spellers["cardinal"].default(digits)
        kinds = ["cardinal" if is_cardinal else default, *texts(self._data.get("kind", []))]
        return [plain if kind == "cardinal" else f"{plain} {kind}" for kind in kinds]

    def _first_text(self, digits: str) -> str | None:
        if not digits.isdigit():
            return None
        number = int(digits)
        if number in self._names:
            return str(self._names[number][0])
        for spell in self._sources:
            if text := spell(number):
                return text
        return None

    def texts(self, digits: str) -> Iterator[str]:
        """The listed words for a number, or else each library's."""
        if digits.isdigit():
            number = int(digits)
            yield from self._names.get(number, ())
            yield from self._words.get(number) or filter(None, (s(number) for s in self._sources))

    def _with_composition(self, source: Source) -> Callable[[int], str | None]:
        """A library's words. Large numbers are put together from remembered smaller ones."""

        @lru_cache(_REMEMBERED)
        def spell(number: int) -> str | None:
            if number in self._words:
                return self._words[number][0]
            if number in self._composition.numbers:
                text = self._composition.default(number, spell)
                return text and self._fixed(text) if source is _no_library else text
            text = source(number)
            return self._fixed(text) if text else self._names.get(number, [None])[0]

        return spell

    def _fixed(self, text: str) -> str | None:
        for pattern, replacement in self._fixes:
            text = pattern.sub(replacement, text)
        return text if self._keep.search(text) else None

    def _vary(self, text: str) -> Wording:
        """The text, with a choice wherever a variant's pattern is found in it."""
        exact, loose = _found(self._variants[0], text), _found(self._variants[1], text)
        varied = _with_choices(text, exact)
        return Either(varied, Loose(_with_choices(text, exact + loose))) if loose else varied

    @cached_property
    def _keep(self) -> re.Pattern[str]:
        return compiled(f"{self._key}.keep", self._data.get("keep", ""))

    @cached_property
    def _sources(self) -> list[Callable[[int], str | None]]:
        libraries, sources = self._libraries, []
        calls, rule_sets = self._data.get("num2words", []), texts(self._data.get("cldr", []))
        if language := self._data.get("language"):
            libraries = Libraries(language if calls else "", language if rule_sets else "")
        for call in calls:
            sources += libraries.num2words(f"{self._key}.num2words", call)
        for name in rule_sets:
            sources += libraries.cldr(f"{self._key}.cldr", name)
        return list(map(self._with_composition, sources or [_no_library]))

    @cached_property
    def _fixes(self) -> list[tuple[re.Pattern[str], str]]:
        key, fixes = f"{self._key}.fixes", self._data.get("fixes", [])
        if not all(len(fix) == 2 for fix in fixes):
            raise wrong(key, "each fix must be a list of a pattern and its replacement.")
        return [(compiled(key, pattern), replacement) for pattern, replacement in fixes]

    @cached_property
    def _variants(self) -> tuple[Variants, Variants]:
        def read(name: str) -> Variants:
            key = f"{self._key}.{name}"
            return [
                (compiled(key, pattern), texts(options) or [""])
                for pattern, options in switched_on(self._data.get(name, {})).items()
            ]

        return read("variants"), read("loose_variants")


def _found(variants: Variants, text: str) -> list[Found]:
    return [
        # `expand` is slow, and few options refer to a group.
        (match.span(), [match.expand(each) if "\\" in each else each for each in options])
        for pattern, options in variants
        for match in pattern.finditer(text)
    ]


def _with_choices(text: str, found: list[Found]) -> Wording:
    if not found:
        return text
    choices: dict[tuple[int, int], list[str]] = {}
    for span, options in found:
        choices.setdefault(span, []).extend(options)
    parts: list[Wording] = []
    done = 0
    for (start, end), options in sorted(choices.items()):
        if start >= done:
            parts += [text[done:start], Either(text[start:end], *options)]
            done = end
    return *parts, text[done:]
