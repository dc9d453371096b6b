"""A locale's number words: its templates' words, its tables and its spellers."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property, lru_cache, partial

from polywer.plugin import Either, Settings, Wording

from .choices import either, loosely
from .cldr import CATEGORIES, Cldr
from .data import check_name, compiled, inherit, wrong
from .dictation import DigitByDigit
from .libraries import Libraries
from .phrases import bind
from .phrasing import Phrasing
from .spellers import Speller, Spelling
from .table_sources import read_tables
from .tables import Entry
from .templates import Choice, Node, Slot, Word, fit, leaves, one_of, parse
from .values import Value


class Verbalizer:
    """A locale's words, tables and spellers."""

    def __init__(self, settings: Settings) -> None:
        self.space = " " if settings.spaced else ""
        self.libraries = Libraries(settings["num2words"], settings["cldr"])
        self.cldr = Cldr(settings["language"]) if settings["language"] else None
        self.tables = read_tables(settings, self.cldr)
        self._plurals = [
            rule if self.cldr and rule in CATEGORIES else compiled("plurals", rule)
            for rule in settings["plurals"]
        ]
        self._words = settings["words"]
        self._cldr_words = self.cldr if settings["cldr_tables"] else None
        self._entries: dict[tuple[Entry, str], list[Node]] = {}
        self.entry_every = lru_cache(4096)(self._wordings_of)
        self.word = lru_cache(None)(self._word)
        self.spelled = lru_cache(4096)(self._spelled)
        data = settings["spellers"]
        self._speller_names = {*data, *self.tables, "digits", "written"}
        self.spellers: dict[str, Spelling] = {}
        read = partial(Phrasing, self, whole="n")
        named = {
            name: Speller(
                name, inherit("spellers", data, name), self.libraries, self.spellers, read
            )
            for name in data
        }
        self._digit, self._cardinal = named["digit"], named["cardinal"]
        self.digits = DigitByDigit(self._digit, settings["repeats"], self.space)
        self.spellers.update(named, digits=self.digits)

    def check_words(self) -> None:
        for name in self._words:
            self.check(f"words.{name}", self.word(name), None, (name,))

    def check(
        self, key: str, node: Node, groups: Collection[str] | None, within: tuple[str, ...] = ()
    ) -> None:
        for leaf in leaves(node):
            if isinstance(leaf, Word):
                check_name(key, "word", leaf.name, self._words)
                if leaf.name in within:
                    raise wrong(key, f"the word {leaf.name!r} is made of itself.")
                if within:
                    self.check(key, self.word(leaf.name), None, (*within, leaf.name))
                continue
            if isinstance(leaf, Slot) and leaf.speller:
                check_name(key, "speller", leaf.speller, self._speller_names)
            if groups is not None:
                for group in leaf.needs:
                    check_name(key, "group", group, groups)

    def _word(self, name: str) -> Node:
        if templates := parse(f"words.{name}", self._words[name]):
            return one_of(templates)
        found = self.libraries.words(name)
        if not found and self._cldr_words and (word := self._cldr_words.word(name)):
            found = [word]
        return one_of([*found])

    def speller_named_by(self, entry: Entry | None) -> Spelling | None:
        if entry is None or entry.speller is None:
            return None
        if entry.speller not in self.spellers:
            check_name(f"{entry.key}.speller", "speller", entry.speller, self.spellers)
        return self.spellers[entry.speller]

    def entry_defaults(self, entry: Entry, field: str) -> list[str | None]:
        """The default wording of an entry's field, for each of its plural forms."""
        options = self.wordings(entry, field)
        if field == "say":
            # It ends with the wordings of `also`, which are not plural forms.
            options = options[: max(1, len(options) - len(self.wordings(entry, "also")))]
        return [bind(node, self).default({}) for node in options]

    def _wordings_of(self, entry: Entry, field: str, written: str) -> Wording | None:
        options = self.wordings(entry, field)
        if field != "say":
            return self._any_of(options)
        if written.isalpha() and written.islower():
            # Lower case may hide which symbol was meant: "mb" matches any entry that lists it.
            options = [*options, written]
        written = written.rstrip(".")
        spelled_out = [written, " ".join(written)] if written.isalpha() else []
        loose = self._any_of([*self.wordings(entry, "loose"), *spelled_out])
        return either([self._any_of(options), loosely(loose)])

    def _any_of(self, options: list[Node]) -> Wording | None:
        return bind(Choice(options), self).every({})

    def _said(self, word: str) -> Wording | None:
        fitted = fit(Word(word), frozenset(), self.word)
        return self._any_of([fitted.node]) if fitted else None

    def dictated(self, groups: list[str]) -> Wording | None:
        """Runs of digits, each as the speller "group" has it, or all in any other grouping."""
        mark = either(["", self._said("dash"), loosely(self._said("between_groups"))]) or ""
        parts: list[Wording] = []
        for group in groups:
            if (wording := self.spellers["group"].every(group)) is None:
                return None
            parts += [mark, wording]
        digits = "".join(groups)
        regrouped = self.digits.regrouped(digits, self._cardinal)
        return either([tuple(parts[1:]), self.digits.every(digits), regrouped])

    def wordings(self, entry: Entry, field: str) -> list[Node]:
        """The templates of an entry's field that the locale has the words for."""
        if (entry, field) not in self._entries:
            nodes = entry.fields.get(field, [])
            self.check(entry.key, tuple(nodes), ())
            fits = (fit(node, frozenset(), self.word) for node in nodes)
            self._entries[entry, field] = [fitted.node for fitted in fits if fitted]
        return self._entries[entry, field]

    def plural(self, entry: Entry, digits: str) -> int:
        """Which of an entry's wordings agrees with a count, which is "" if there is none."""
        rules = self.cldr.categories[:-1] if self.cldr and entry.from_cldr else self._plurals
        for index, rule in enumerate(rules if digits else ()):
            if isinstance(rule, str):
                if self.cldr and self.cldr.category(digits) == rule:
                    return index
            elif rule.fullmatch(digits):
                return index
        return len(rules)

    def suffix(self, written: str) -> Wording:
        """A suffix follows the sounds of the word before it, so the table `suffixes` has others."""
        entry = self.tables["suffixes"].entry(written)
        others = entry and self.entry_every(entry, "say", "")
        return Either(written, others) if others else written

    def digit_words(self) -> dict[str, list[str]]:
        """The words for each digit, with the default first."""
        words = {}
        for digit in "0123456789":
            listed = [self._digit.default(digit), *self._digit.texts(digit)]
            # Some languages have no word for zero.
            words[digit] = [word for word in dict.fromkeys(listed) if word] or [digit]
        return words

    def _spelled(self, written: str) -> Value | None:
        """The value of a word that ends a spelled-out number, or None for any other word."""
        word = written.lower()
        # Without spaces, and in long compounds, the number is only the end of the run of letters.
        tails = (word[start:] for start in range(len(word) - (3 if self.space else 0)))
        for tail in (word, *tails):
            if tail in self._last_words:
                return Value(written, self._last_words[tail])
        return None

    @cached_property
    def _last_words(self) -> dict[str, str]:
        numbers = [*range(30), *range(30, 100, 10), *range(100, 1000, 100)]
        numbers += [factor * 10**power for power in (3, 4, 5, 6, 8, 9, 12) for factor in (1, 2, 5)]
        words = {key: entry.value or "" for key, entry in self.tables["scales"].entries.items()}
        words = {key: value for key, value in words.items() if len(key) > 2 or not key.isascii()}
        for digits in map(str, reversed(numbers)):
            if text := self.spellers["cardinal"].default(digits):
                words[text.lower().replace("-", " ").split()[-1]] = digits
        return words
