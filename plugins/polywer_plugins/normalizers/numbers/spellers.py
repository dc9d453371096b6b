"""Spellers: named ways to say a string of digits, such as "cardinal" or "year"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from polywer.plugin import Either, Loose, Wording

from .checks import TEXTS, Kinds, check_kind, check_table, switched_on, texts, wrong
from .libraries import Source
from .tables import Value, Values

if TYPE_CHECKING:
    from .voice import Voice

SCHEMA: dict[str, Kinds] = {
    "like": str,
    "num2words": list,
    "cldr": TEXTS,
    "words": dict,
    "only": str,
    "fixes": list,
    "keep": str,
    "thousands": TEXTS,
    "variants": dict,
    "loose_variants": dict,
    "rules": dict,
}
_RULE: dict[str, Kinds] = {"match": str, "say": TEXTS, "loose": TEXTS, "first": bool}
_REMEMBERED = 4096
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


class DigitRule:
    """Templates for the digits that fit a pattern. `{n}` is all of them."""

    def __init__(self, key: str, data: Mapping[str, Any], voice: Voice) -> None:
        check_table(key, data, _RULE)
        self.first: bool = data.get("first", False)
        self._key = key
        self._source: str = data.get("match", ".*")
        groups = ["n", *re.findall(r"\(\?P<(\w+)>", self._source)]
        self._script = voice.script(key, data, groups, whole="n")
        self._voice = voice
        # Most rules only hand their digits to another speller, which needs no template.
        handing = "loose" not in data and _HANDING_ON.fullmatch(str(data.get("say")))
        self._handed_to = (handing[1] or "number") if handing else ""

    def default(self, match: re.Match[str]) -> str | None:
        if speller := self._voice.spellers.get(self._handed_to):
            return speller.default(match[0])
        return self._script.default(_values(match))

    def every(self, match: re.Match[str]) -> Wording | None:
        if speller := self._voice.spellers.get(self._handed_to):
            return speller.every(match[0])
        return self._script.every(_values(match))

    def pattern(self) -> re.Pattern[str]:
        return compiled(f"{self._key}.match", self._source)


def _values(match: re.Match[str]) -> Values:
    groups = {"n": match[0]} | match.groupdict()
    return {name: Value(text, text) for name, text in groups.items() if text}


class Speller:
    """In order: rules marked `first`, listed words, the libraries' words, the other rules."""

    def __init__(self, name: str, data: Mapping[str, Any], voice: Voice) -> None:
        self._key = key = f"spellers.{name}"
        self._data = data
        self._voice = voice
        self._words = {
            digits: texts(f"{key}.words.{digits}", words)
            for digits, words in data.get("words", {}).items()
        }
        self._thousands = texts(f"{key}.thousands", data.get("thousands", []))
        rules = [
            DigitRule(f"{key}.rules.{rule}", table, voice)
            for rule, table in switched_on(data.get("rules", {})).items()
        ]
        self._rules = sorted(rules, key=lambda rule: not rule.first)
        self.default = lru_cache(_REMEMBERED)(self._default)
        self.every = lru_cache(_REMEMBERED)(self._every)
        self._spell = lru_cache(_REMEMBERED)(self._from_source)

    def read_all(self) -> None:
        """Reads what is otherwise left until a number needs it, and raises at any fault."""
        _ = self._sources, self._fixes, self._variants, self._patterns, self._only, self._keep

    def _default(self, digits: str) -> str | None:
        if not digits or not self._only.fullmatch(digits):
            return None
        return (
            self._by_rule(digits, first=True)
            or next(self._texts(digits), None)
            or self._by_rule(digits, first=False)
        )

    def _by_rule(self, digits: str, first: bool) -> str | None:
        for pattern, rule in self._patterns:
            match = rule.first == first and pattern.fullmatch(digits)
            if match and (text := rule.default(match)):
                return text
        return None

    def _every(self, digits: str) -> Wording | None:
        if not digits or not self._only.fullmatch(digits):
            return None
        options: list[Wording | None] = [*map(self._vary, dict.fromkeys(self._texts(digits)))]
        for pattern, rule in self._patterns:
            if match := pattern.fullmatch(digits):
                options.append(rule.every(match))
        return either(options)

    def _texts(self, digits: str) -> Iterator[str]:
        if not digits.isdigit():
            return
        number = int(digits)
        if str(number) in self._words:
            yield from self._words[str(number)]
            return
        for source in self._sources:
            if text := self._spell(source, number):
                yield text

    def _from_source(self, source: Source, number: int) -> str | None:
        if 1000 <= number < 1000 ** (len(self._thousands) + 1):
            return self._in_thousands(source, number)
        text = source(number)
        if text is None:
            return None
        for pattern, replacement in self._fixes:
            text = pattern.sub(replacement, text)
        return text if self._keep.search(text) else None

    def _in_thousands(self, source: Source, number: int) -> str | None:
        """Put together from remembered groups, which is far quicker than asking the library."""
        words = []
        for name in ("", *self._thousands):
            number, group = divmod(number, 1000)
            if group:
                if (text := self._spell(source, group)) is None:
                    return None
                words += [name, text]
        return " ".join(filter(None, reversed(words)))

    def _vary(self, text: str) -> Wording:
        """The text, with a choice wherever a variant's pattern is found in it."""
        exact, loose = _found(self._variants[0], text), _found(self._variants[1], text)
        varied = _with_choices(text, exact)
        return Either(varied, Loose(_with_choices(text, exact + loose))) if loose else varied

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], DigitRule]]:
        return [(rule.pattern(), rule) for rule in self._rules]

    @cached_property
    def _only(self) -> re.Pattern[str]:
        return compiled(f"{self._key}.only", self._data.get("only") or ".*")

    @cached_property
    def _keep(self) -> re.Pattern[str]:
        return compiled(f"{self._key}.keep", self._data.get("keep", ""))

    @cached_property
    def _sources(self) -> list[Source]:
        libraries, sources = self._voice.libraries, []
        for call in self._data.get("num2words", []):
            check_kind(f"{self._key}.num2words", call, (str, dict))
            sources += libraries.num2words(f"{self._key}.num2words", call)
        for name in texts(f"{self._key}.cldr", self._data.get("cldr", [])):
            sources += libraries.cldr(f"{self._key}.cldr", name)
        return sources

    @cached_property
    def _fixes(self) -> list[tuple[re.Pattern[str], str]]:
        key, fixes = f"{self._key}.fixes", self._data.get("fixes", [])
        if not all(isinstance(fix, list) and len(texts(key, fix)) == 2 for fix in fixes):
            raise wrong(key, "each fix must be a list of a pattern and its replacement.")
        return [(compiled(key, pattern), replacement) for pattern, replacement in fixes]

    @cached_property
    def _variants(self) -> tuple[Variants, Variants]:
        def read(name: str) -> Variants:
            key = f"{self._key}.{name}"
            return [
                (compiled(key, pattern), texts(key, options) or [""])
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


class DigitByDigit:
    """The speller "digits": each digit by the speller "digit", with `repeats` such as "double"."""

    def __init__(self, digit: Speller, repeats: Mapping[str, Any], space: str) -> None:
        if not all(map(str.isdigit, repeats)):
            raise wrong("repeats", 'each key must be a count, as in { 2 = "double" }.')
        self._digit = digit
        self._space = space
        self._repeats = {int(n): Either(*texts("repeats", words)) for n, words in repeats.items()}

    def default(self, digits: str) -> str | None:
        words = [word for digit in digits if (word := self._digit.default(digit))]
        return self._space.join(words) if len(words) == len(digits) else None

    def every(self, digits: str) -> Wording | None:
        runs = []
        for digit, run in groupby(digits):
            word = self._digit.every(digit)
            if word is None:
                return None
            runs.append(self._run(word, len(list(run))))
        return tuple(runs)

    def _run(self, word: Wording, length: int) -> Wording:
        # Nobody counts off a longer run, and the ways to cut one up multiply.
        if not self._repeats or not 2 <= length <= 5:
            return (word,) * length
        heads: dict[int, Wording] = {n: (repeat, word) for n, repeat in self._repeats.items()}
        heads[1] = word
        cuts = [(head, self._run(word, length - n)) for n, head in heads.items() if n <= length]
        return Either(*cuts)
