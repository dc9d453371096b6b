"""Spellers: named ways to say a string of digits, such as "cardinal" or "year"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from polywer.plugin import Either, Wording

from .checks import TEXTS, Kinds, check_kind, check_table, switched_on, texts, wrong
from .libraries import Source
from .tables import Value, Values

if TYPE_CHECKING:
    from .voice import Script, Voice

SCHEMA: dict[str, Kinds] = {
    "like": str,
    "num2words": list,
    "cldr": TEXTS,
    "words": dict,
    "only": str,
    "fixes": list,
    "keep": str,
    "variants": dict,
    "loose_variants": dict,
    "rules": dict,
}
_RULE: dict[str, Kinds] = {"match": str, "say": TEXTS, "loose": TEXTS, "first": bool}
_REMEMBERED = 4096


def either(options: list[Wording | None]) -> Wording | None:
    if len(options) == 1:
        return options[0]
    found = [option for option in dict.fromkeys(options) if option is not None]
    return Either(*found) if len(found) > 1 else found[0] if found else None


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
        self.script = voice.script(key, data, groups, whole="n")

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return compiled(f"{self._key}.match", self._source)

    def values(self, digits: str) -> Values | None:
        match = self._pattern.fullmatch(digits)
        if match is None:
            return None
        groups = {"n": digits} | match.groupdict()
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
        rules = [
            DigitRule(f"{key}.rules.{rule}", table, voice)
            for rule, table in switched_on(data.get("rules", {})).items()
        ]
        self._early = [rule for rule in rules if rule.first]
        self._late = [rule for rule in rules if not rule.first]
        self.default = lru_cache(_REMEMBERED)(self._default)
        self.every = lru_cache(_REMEMBERED)(self._every)
        self._fitting = lru_cache(_REMEMBERED)(self._what_fits)
        self._spell = lru_cache(_REMEMBERED)(self._from_source)

    def read_all(self) -> None:
        """Reads what is otherwise left until a number needs it, and raises at any fault."""
        _ = self._sources, self._fixes, self._variants
        _ = [rule._pattern for rule in self._early + self._late]
        for name in "only", "keep":
            compiled(f"{self._key}.{name}", self._data.get(name, ""))

    def _default(self, digits: str) -> str | None:
        if not self._takes(digits):
            return None
        return (
            self._by_rule(self._early, digits)
            or next(self._texts(digits), None)
            or self._by_rule(self._late, digits)
        )

    def _every(self, digits: str, loose: bool) -> Wording | None:
        if not self._takes(digits):
            return None
        options: list[Wording | None]
        texts, scripts = self._fitting(digits)
        options = [self._vary(text, loose) for text in texts]
        return either(options + [script.every(values, loose) for script, values in scripts])

    def _what_fits(self, digits: str) -> tuple[list[str], list[tuple[Script, Values]]]:
        """What the exact wordings and the loose ones are both made from."""
        fits = ((rule.script, rule.values(digits)) for rule in self._early + self._late)
        scripts = [(script, values) for script, values in fits if values]
        return list(dict.fromkeys(self._texts(digits))), scripts

    def _takes(self, digits: str) -> bool:
        only = self._data.get("only")
        return not only or bool(compiled(f"{self._key}.only", only).fullmatch(digits))

    @staticmethod
    def _by_rule(rules: list[DigitRule], digits: str) -> str | None:
        for rule in rules:
            if (values := rule.values(digits)) and (text := rule.script.default(values)):
                return text
        return None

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
        text = source(number)
        if text is None:
            return None
        for pattern, replacement in self._fixes:
            text = pattern.sub(replacement, text)
        keep = self._data.get("keep")
        return text if not keep or compiled(f"{self._key}.keep", keep).search(text) else None

    def _vary(self, text: str, loose: bool) -> Wording:
        """The text, with a choice wherever a variant's pattern is found in it."""
        choices: dict[tuple[int, int], list[str]] = {}
        for pattern, options in self._variants[loose]:
            for match in pattern.finditer(text):
                # `expand` is slow, and few options refer to a group.
                said = [match.expand(each) if "\\" in each else each for each in options]
                choices.setdefault(match.span(), [match[0]]).extend(said)
        parts: list[Wording] = []
        done = 0
        for (start, end), options in sorted(choices.items()):
            if start >= done:
                parts += [text[done:start], Either(*options)]
                done = end
        return (*parts, text[done:]) if parts else text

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
    def _variants(self) -> dict[bool, list[tuple[re.Pattern[str], list[str]]]]:
        def read(name: str) -> list[tuple[re.Pattern[str], list[str]]]:
            key = f"{self._key}.{name}"
            return [
                (compiled(key, pattern), texts(key, options) or [""])
                for pattern, options in switched_on(self._data.get(name, {})).items()
            ]

        return {False: read("variants"), True: read("variants") + read("loose_variants")}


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

    def every(self, digits: str, loose: bool) -> Wording | None:
        runs = []
        for digit, run in groupby(digits):
            word = self._digit.every(digit, loose)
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
