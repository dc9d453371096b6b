"""Puts values into a locale's words: the default wording, or every wording."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any

from polywer.plugin import Either, Readings, Replacement, Settings, Wording

from .cldr import CATEGORIES, Cldr
from .data import check_name, inherit, wrong
from .dictation import DigitByDigit
from .libraries import Libraries
from .spellers import Speller, Spelling, compiled, either, loosely
from .tables import Entry, Value, Values, read_tables
from .templates import Choice, Node, Slot, Test, Word, fit, leaves, one_of, parse

# A piece of a default wording, with the slot that it fills.
Said = tuple[str, Slot | None]


class Phrasing:
    """The `say` and `loose` templates of a form or rule.

    A template is used only if it says every group that was caught, so nothing written is lost.
    Groups whose names start with "_" are context, and the group `whole` stands for all the others.
    """

    def __init__(
        self,
        verbalizer: Verbalizer,
        key: str,
        data: Mapping[str, Any],
        groups: Collection[str] | None,
        whole: str | None = None,
    ) -> None:
        self._verbalizer = verbalizer
        self._templates = [parse(f"{key}.{name}", data.get(name, [])) for name in ("say", "loose")]
        verbalizer.check(key, (*self._templates[0], *self._templates[1]), groups)
        self._whole = whole
        self._fitted: dict[tuple[bool, tuple[str, ...]], Node] = {}

    def default(self, values: Values) -> str | None:
        said = self.said(values)
        return None if said is None else "".join([text for text, _ in said]).strip()

    def said(self, values: Values) -> list[Said] | None:
        """The default, piece by piece."""
        return self._verbalizer.default(self._node(values, False), values)

    def every(self, values: Values) -> Wording | None:
        every = partial(self._verbalizer.every, values=values)
        exact = every(self._node(values, False))
        if not self._templates[True]:
            return exact
        return either([exact, loosely(every(self._node(values, True)))])

    def _node(self, values: Values, loose: bool) -> Node:
        key = (loose, tuple(values))
        if key not in self._fitted:
            present = frozenset(values)
            needed = {group for group in present if not group.startswith("_")}
            parts = needed - {self._whole} or needed
            fits = (fit(node, present, self._verbalizer.word) for node in self._templates[loose])
            self._fitted[key] = one_of(
                [f.node for f in fits if f and (parts <= f.said or self._whole in f.said)]
            )
        return self._fitted[key]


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
        self._entry_every = lru_cache(4096)(self._entry_wordings)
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
        self._digits = DigitByDigit(self._digit, settings["repeats"], self.space)
        self.spellers.update(named, digits=self._digits)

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

    def default(self, node: Node, values: Values) -> list[Said] | None:
        if isinstance(node, str):
            return [(node if self.space else node.replace(" ", ""), None)]
        if isinstance(node, Slot):
            text = self._slot_default(node, values)
            return None if text is None else [(text, node)]
        if isinstance(node, tuple):
            said = []
            for part in node:
                if (more := self.default(part, values)) is None:
                    return None
                said += more
            return said
        if isinstance(node, Choice):
            for option in node.options:
                if (found := self.default(option, values)) is not None:
                    return found
            return None
        return [] if _passes(node, values) else None

    def every(self, node: Node, values: Values) -> Wording | None:
        if isinstance(node, str):
            return node
        if isinstance(node, Slot):
            return self._slot_every(node, values)
        if isinstance(node, tuple):
            parts = []
            for part in node:
                if (wording := self.every(part, values)) is None:
                    return None
                parts.append(wording)
            return tuple(parts)
        if isinstance(node, Choice):
            return either([self.every(option, values) for option in node.options])
        return "" if _passes(node, values) else None

    def span(self, text: str, slot: Slot, values: Values) -> Readings:
        """A slot's default `text` as a span of its own."""
        others = partial(self._slot_every, slot, values)
        value = values.get(slot.group)
        if value is None or value.entry or slot.speller == "written" or not value.digits:
            return Readings(text, others, True)
        if slot.computed or slot.speller in self.tables:
            return Readings(text, others, True)
        if " " not in value.digits:
            digits = value.digits if value.digits.isdigit() else ""
            return Readings(text, others, True, False, value_of(value), digits)
        # Each group is a span too, so that a wrong one does not cost the others.
        groups: list[Replacement] = []
        for group in value.digits.split():
            own = {**values, slot.group: Value(group, group)}
            groups += [self.span(self._slot_default(slot, own) or "", slot, own), self.space]
        return Readings(tuple(groups), others, True)

    def _slot_default(self, slot: Slot, values: Values) -> str | None:
        source = self._source(slot, values)
        if source is None or isinstance(source, str):
            return source
        if isinstance(source, list):
            options = self.wordings(source[0], slot.field)
            if not options:
                return None
            plural = self._plural(slot, values, source[0]) if len(options) > 1 else 0
            said = self.default(options[min(plural, len(options) - 1)], {})
            return None if said is None else "".join([text for text, _ in said])
        speller, digits = source
        if " " not in digits:
            return speller.default(digits)
        words = [word for group in digits.split() if (word := speller.default(group))]
        return self.space.join(words) if len(words) == len(digits.split()) else None

    def _slot_every(self, slot: Slot, values: Values) -> Wording | None:
        source = self._source(slot, values)
        if source is None or isinstance(source, str):
            return source
        value = _value(slot, values)
        if isinstance(source, list):
            written = value.written if value.entry else ""
            return either([self._entry_every(entry, slot.field, written) for entry in source])
        speller, digits = source
        if " " in digits or slot.speller == "group":
            return self._groups(speller, digits.split(), slot.speller == "group")
        if value.trimmed and not slot.computed:
            return either([speller.every(digits), speller.every(value.trimmed)])
        return speller.every(digits)

    def _groups(self, speller: Spelling, groups: list[str], dictated: bool) -> Wording | None:
        """Several runs of digits. If they are dictated, they are also one value in any grouping."""
        parts: list[Wording] = []
        for group in groups:
            if (wording := speller.every(group)) is None:
                return None
            parts += [self._dash if dictated else "", wording]
        if not dictated:
            return tuple(parts)
        digits = "".join(groups)
        regrouped = self._digits.regrouped(digits, self._cardinal)
        return either([tuple(parts[1:]), self._digits.every(digits), regrouped])

    @cached_property
    def _dash(self) -> Wording:
        return either(["", loosely(self.every(self.word("dash"), {}))]) or ""

    def _entry_wordings(self, entry: Entry, field: str, written: str) -> Wording | None:
        options = self.wordings(entry, field)
        if field != "say":
            return self.every(Choice(options), {})
        if written.isalpha() and written.islower():
            # Lower case may hide which symbol was meant: "mb" matches any entry that lists it.
            options = [*options, written]
        written = written.rstrip(".")
        spelled_out = [written, " ".join(written)] if written.isalpha() else []
        loose = self.every(Choice([*self.wordings(entry, "loose"), *spelled_out]), {})
        return either([self.every(Choice(options), {}), loosely(loose)])

    def _source(
        self, slot: Slot, values: Values
    ) -> str | list[Entry] | tuple[Spelling, str] | None:
        """What fills a slot: plain text, a table's entries, or a speller with its digits."""
        value, name = _value(slot, values), slot.speller
        if slot.chooser:
            entry = values[slot.chooser].entry
            if entry is None or entry.speller is None:
                return None
            name = entry.speller
            check_name(f"{entry.key}.speller", "speller", name, self.spellers)
        if name == "written":
            return value.written
        if name is None and not slot.computed and (value.entry or value.digits is None):
            return [value.entry] if value.entry else value.written
        digits = _compute(slot, values) if slot.computed else value.digits
        if digits is None:
            return None
        if name is None or name in self.spellers:
            return self.spellers[name or "number"], digits
        return self.tables[name].with_value(digits) or None

    def wordings(self, entry: Entry, field: str) -> list[Node]:
        """The templates of an entry's field that the locale has the words for."""
        if (entry, field) not in self._entries:
            nodes = entry.fields.get(field, [])
            self.check(entry.key, tuple(nodes), ())
            fits = (fit(node, frozenset(), self.word) for node in nodes)
            self._entries[entry, field] = [fitted.node for fitted in fits if fitted]
        return self._entries[entry, field]

    def _plural(self, slot: Slot, values: Values, entry: Entry) -> int:
        """Which of an entry's wordings agrees with its count."""
        name = slot.count or ("scale" if "scale" in values and slot.group != "scale" else "n")
        count = values.get(name) or values.get("_n") or values.get("_word")
        digits = _canonical(count.digits.split()[-1]) if count and count.digits else ""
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
        others = entry and self._entry_every(entry, "say", "")
        return Either(written, others) if others else written

    def digit_words(self) -> dict[str, list[str]]:
        """The words for each digit, with the default first."""
        words = {}
        for digit in "0123456789":
            listed = [self._digit.default(digit), *self._digit.texts(digit)]
            words[digit] = [word.lower() for word in dict.fromkeys(listed) if word]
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


def value_of(value: Value) -> str:
    """What two numbers in digits must share to be the same."""
    return value.trimmed or value.digits or ""


def _canonical(digits: str) -> str:
    return digits if digits[:1] != "0" or digits[1:2] == "." else digits.lstrip("0") or "0"


def _value(slot: Slot, values: Values) -> Value:
    return Value(slot.group, slot.group) if slot.constant else values[slot.group]


def _passes(test: Test | Word, values: Values) -> bool:
    assert isinstance(test, Test), "fitting a template replaces its words"
    digits = values[test.group].digits or ""
    return digits.isdigit() and any(int(digits) in allowed for allowed in test.ranges)


def _compute(slot: Slot, values: Values) -> str | None:
    """A slot's arithmetic, if it gives a whole number from zero up."""
    value = _value(slot, values)
    whole, _, part = (value.trimmed or value.digits or "").partition(".")
    factor = values[slot.times].digits or "" if slot.times else "1"
    # A final zero was said aloud, and the product would lose it.
    if not (whole + part).isdigit() or not factor.isdigit() or part.endswith("0"):
        return None
    number, remainder = divmod(int(whole + part) * int(factor), 10 ** len(part))
    number = (number if slot.minuend is None else slot.minuend - number) + slot.addend
    return None if remainder or number < 0 else str(number)
