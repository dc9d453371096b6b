"""A language's marks, units, currencies, months, scales and plural rules, from CLDR by Babel."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from .data import wrong

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
# An entry's fields, as plain words. The first of `say` follow `Cldr.categories`.
Fields = dict[str, list[str]]

_WORD_BREAK = re.compile(r"[ \-]")
# Currencies that are called by the same noun.
_NAMESAKES = {
    "USD": ("CAD", "AUD"),
    "CAD": ("AUD",),
    "GBP": ("GIP", "FKP", "EGP"),
    "INR": ("PKR", "NPR"),
}
# The SI prefixes, each with its key in CLDR.
_PREFIXES = {
    "nano": "10p-9",
    "micro": "10p-6",
    "milli": "10p-3",
    "centi": "10p-2",
    "kilo": "10p3",
    "mega": "10p6",
    "giga": "10p9",
    "tera": "10p12",
}
_PREFIX = re.compile("|".join(_PREFIXES))


def english_name(unit: str) -> str:
    """The name of a unit, from its identifier: "mega electric-volt" gives "megavolt"."""
    if " per " in unit:
        return " per ".join(map(english_name, unit.split(" per ")))
    prefix, _, identifier = unit.rpartition(" ")
    name = identifier.partition("-")[2]
    return _PREFIX.sub(prefix, name) if prefix and _PREFIX.search(name) else prefix + name


def _own(value: Any) -> Any:
    """What a language states itself. Babel keeps it beside an alias to the shorter forms."""
    return value[1] if isinstance(value, tuple) else value if isinstance(value, Mapping) else {}


def _plain(text: str) -> str:
    return " ".join(re.sub("[\u200b\u200e\u200f\u061c]", "", text).split())


def _is_word(text: str) -> bool:
    return any(map(str.isalpha, text))


class Cldr:
    """One of Babel's locales. Its data is read on first use, which takes some 30 ms."""

    def __init__(self, language: str) -> None:
        self._language = language

    @cached_property
    def _data(self) -> Mapping[str, Any]:
        from babel import localedata

        if not localedata.exists(self._language):
            raise wrong("language", f"CLDR has no locale {self._language!r}.")
        data: Mapping[str, Any] = localedata.load(localedata.normalize_locale(self._language) or "")
        return data

    @cached_property
    def categories(self) -> list[str]:
        """The language's plural categories."""
        used = {*self._data["plural_form"].tags, "other"} if "plural_form" in self._data else ()
        return [name for name in CATEGORIES if name in used] or ["other"]

    def category(self, digits: str) -> str:
        rule = self._data.get("plural_form")
        return str(rule(Decimal(digits))) if rule and len(digits) < 28 else "other"

    def mark(self, name: str) -> str:
        """The "decimal" or "group" mark of Latin digits."""
        mark = self._data["number_symbols"]["latn"][name]
        return " " if mark.isspace() else "'" if mark == "’" else str(mark)

    def word(self, name: str) -> str | None:
        """The word for "and" or "per", if it stands between the two things that it links."""
        patterns = {
            "and": _own(self._data["list_patterns"]["standard"]).get("2", ""),
            "per": _own(self._data["compound_unit_patterns"]["per"]["long"]).get("compound", ""),
        }
        link = re.fullmatch(r"\{0\}(.+)\{1\}", patterns.get(name, ""))
        word = _plain(link[1]) if link else ""
        # "a(n)" is two words, and "ne-" is a prefix.
        return word if _is_word(word) and not re.search("[()-]", word) else None

    def _unit_patterns(self, unit: str, length: str) -> dict[str, str]:
        own = _own(self._data["unit_patterns"].get(unit, {}).get(length))
        if length == "long" and "other" not in own:
            # A language gives no long patterns where its short ones are whole words.
            short, symbols = self._unit_patterns(unit, "short"), _root_symbols(unit)
            own = {
                name: pattern
                for name, pattern in short.items()
                if not re.search("[./]", pattern) and _without_number(pattern) not in symbols
            } | dict(own)
        return {name: _plain(pattern) for name, pattern in own.items()}

    def unit(self, unit: str) -> Fields:
        """`say`, and for a unit that is named before its number, `before` and `after`.

        Args:
            unit: CLDR's identifier, such as "electric-volt". A prefix may stand before it, as in
                "kilo electric-volt", and two may be joined by " per ".
        """
        if " per " in unit:
            return self._divided(*unit.split(" per "))
        if " " in unit:
            return self._prefixed(*unit.split(" "))
        patterns, symbols = self._unit_patterns(unit, "long"), self._symbols(unit)
        listed = [patterns.get(name) or patterns.get("other", "") for name in self.categories]
        # A pattern may be only the symbol, or stand for the number too, as Arabic's dual does.
        usable = [
            pattern
            for pattern in listed
            if "{0}" in pattern and _is_word(pattern) and _without_number(pattern) not in symbols
        ]
        if not usable:
            return {}
        listed = [pattern if pattern in usable else usable[-1] for pattern in listed]
        fields = {"say": list(map(_without_number, listed))}
        if not listed[-1].startswith("{0}"):
            sides = [pattern.partition("{0}") for pattern in listed]
            fields |= {
                "before": [s[0].strip() for s in sides],
                "after": [s[2].strip() for s in sides],
            }
        return fields

    def _divided(self, unit: str, divisor: str) -> Fields:
        phrase = self.per_unit(divisor).get("phrase")
        names = self.unit(unit).get("say")
        return {"say": [f"{name} {phrase[0]}" for name in names]} if names and phrase else {}

    def _prefixed(self, prefix: str, unit: str) -> Fields:
        """A unit with another prefix in place of its own. Its endings stay as they are."""
        own = _PREFIX.search(unit)
        old, new = self._prefix(own[0]) if own else "", self._prefix(prefix)
        names = [name.lower() for name in self.unit(unit).get("say", [])]
        if not new or not names or (own and not (old and all(old in name for name in names))):
            return {}
        return {"say": [name.replace(old, new, 1) for name in names]}

    def _prefix(self, name: str) -> str:
        lengths = self._data["compound_unit_patterns"].get(_PREFIXES[name], {})
        pattern = _plain(_own(lengths.get("long")).get("prefix", ""))
        return pattern.removesuffix("{0}").lower() if pattern.endswith("{0}") else ""

    def per_unit(self, unit: str) -> Fields:
        """`say` is the unit alone, and `phrase` all that follows what it divides."""
        names = self.unit(unit).get("say")
        if not names:
            return {}
        phrase = self._unit_patterns(unit, "long").get("per", "")
        singular = names[self.categories.index("one")] if "one" in self.categories else names[0]
        fields = {"say": [singular] * len(names)}
        if phrase.startswith("{0}") and "/" not in phrase:
            fields["phrase"] = [_without_number(phrase)]
        return fields

    def _symbols(self, unit: str) -> set[str]:
        """The short forms that are no word of the long ones, and "km" where none is given."""
        short = self._unit_patterns(unit, "short")
        symbols = {_without_number(pattern) for name, pattern in short.items() if name != "per"}
        return {symbol for symbol in symbols if len(symbol) <= 3 and symbol.isascii()}

    def local_symbols(self, unit: str) -> set[str]:
        """The language's own abbreviations of a unit, such as "км"."""
        patterns = self._unit_patterns(unit, "short")
        symbols = {
            _without_number(pattern)
            for name, pattern in patterns.items()
            if name != "per" and pattern.startswith("{0}")
        }
        names = self.unit(unit).get("say", [])
        return {symbol for symbol in symbols - {*names} if names and _is_word(symbol)}

    def _currency_names(self, code: str) -> list[str]:
        plurals = self._data["currency_names_plural"].get(code, {})
        other = plurals.get("other") or self._data["currency_names"].get(code, "")
        names = [_plain(plurals.get(name) or other) for name in self.categories]
        return [] if code in names or not all(names) else names

    def currency(self, code: str, *, is_sign: bool) -> Fields:
        """A sign is said by the bare noun ("dollars"), and a code by the name ("US dollars")."""
        names = self._currency_names(code)
        if not names:
            return {}
        nouns = [self._noun(code, form) for form in range(len(names))]
        return {"say": [*nouns, *names]} if is_sign else {"say": names, "loose": nouns}

    def _noun(self, code: str, form: int) -> str:
        """The noun in one plural form of a currency's name, or the whole name if it is not clear.

        A currency without a namesake has it at the end where the others have theirs.
        """
        if shared := self._shared_noun(code, form):
            return shared
        known = [(self._words(c, form), self._shared_noun(c, form)) for c in ("CAD", "INR")]
        for end in 0, -1:
            if all(words[end] == noun for words, noun in known):
                return self._words(code, form)[end]
        return self._currency_names(code)[form]

    def _words(self, code: str, form: int) -> list[str]:
        names = self._currency_names(code)
        return _WORD_BREAK.split(names[form] if names else "")

    def _shared_noun(self, code: str, form: int) -> str | None:
        """What a currency's name has in common with a namesake's, and not with the yen's."""
        ours, linking = self._words(code, form), set(map(str.lower, self._words("JPY", form)))
        for theirs in (self._words(namesake, form) for namesake in _NAMESAKES.get(code, ())):
            known = set(map(str.lower, theirs)) - linking
            if shared := [
                word for word in ours if word.lower() in known and len(word.encode()) > 2
            ]:
                return shared[0]
            if len(ours) == 1:  # A compound, such as Bandaríkjadalur.
                endings = (ours[0][at:] for at in range(len(ours[0]) - 3))
                if ending := next(filter(theirs[-1].endswith, endings), None):
                    return ending
        return None

    def local_currency_signs(self) -> dict[str, str]:
        """The codes of the currencies that the language has its own abbreviation for, as "zł"."""
        return {
            _plain(sign): code
            for code, sign in self._data["currency_symbols"].items()
            if sign.replace(".", "").isalpha() and not sign.isupper() and self._currency_names(code)
        }

    def months(self) -> Iterator[tuple[str, int, list[str]]]:
        """Each spelling of a month, its number, and its names with the fitting one first."""
        contexts = [self._data["months"][context] for context in ("format", "stand-alone")]
        for month in range(1, 13):
            wide = (_plain(_own(context["wide"]).get(month, "")) for context in contexts)
            names = [name for name in dict.fromkeys(wide) if name and not re.search(r"\d", name)]
            for name in names:
                yield name.lower(), month, [name] * len(self.categories) + names
            short = _plain(_own(contexts[0]["abbreviated"]).get(month, "")).lower()
            if names and short.endswith(".") and not re.search(r"\d", short):
                yield short, month, names[:1] * len(self.categories) + names

    def scales(self) -> Iterator[tuple[str, int, list[str]]]:
        """Each spelling of a word such as "million", its value, and how it is said."""
        lengths = [
            _own(self._data["compact_decimal_formats"].get(name)) for name in ("long", "short")
        ]
        for power in range(3, 15):
            long, short = (
                [_scale_word(formats.get(name, {}).get(str(10**power))) for name in self.categories]
                for formats in lengths
            )
            names = [name or long[-1] for name in long]
            # Some languages have only the root's letters, and 5 m is not five million.
            if not long[-1] or (len(long[-1]) == 1 and long[-1].isascii()):
                continue
            for name in dict.fromkeys(names):
                yield name.lower(), 10**power, [name] * len(names) + names
            for symbol in filter(None, dict.fromkeys(short)):
                if len(symbol) > 1 and symbol not in names:
                    yield symbol, 10**power, names


def _root_symbols(unit: str) -> set[str]:
    """The international symbols, which a language inherits where it has none of its own."""
    from babel import localedata

    patterns = _own(localedata.load("root")["unit_patterns"].get(unit, {}).get("short"))
    return set(map(_without_number, patterns.values()))


def _without_number(pattern: str) -> str:
    return _plain(pattern.replace("{0}", " "))


def _scale_word(pattern: Any) -> str:
    """The word of a compact pattern such as "0 million", if one digit stands before it."""
    found = (
        re.fullmatch(r"0 ?([^0;]+)", _plain(pattern.pattern).replace("'", "")) if pattern else None
    )
    return found[1] if found else ""
