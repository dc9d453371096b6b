"""Fills templates with a locale's words: the default wording, or every wording."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any

from polywer.plugin import Readings, Replacement, Settings, Wording

from . import spellers
from .checks import check_name, check_table, inherit, texts, wrong
from .libraries import Libraries
from .spellers import DigitByDigit, Speller, compiled, either, loosely
from .tables import Entry, Table, Value, Values
from .templates import Choice, Node, Slot, Test, Word, fit, leaves, one_of, parse

# A piece of a default wording, with the slot that it fills.
Said = tuple[str, Slot | None]


class Script:
    """The `say` and `loose` templates of a form or rule.

    A template is used only if it says every group that was caught, so nothing written is lost.
    Groups whose names start with "_" are context, and the group `whole` stands for all the others.
    """

    def __init__(self, voice: Voice, say: list[Node], loose: list[Node], whole: str | None) -> None:
        self._voice = voice
        self._templates = say, loose
        self._whole = whole
        self._fitted: dict[tuple[bool, tuple[str, ...]], Node] = {}

    def default(self, values: Values) -> str | None:
        said = self._voice.default(self._node(values, False), values)
        return None if said is None else "".join([text for text, _ in said]).strip()

    def in_parts(self, values: Values) -> Replacement | None:
        """The default, with a span of its own for each slot."""
        said = self._voice.default(self._node(values, False), values)
        if said is None:
            return None
        every = self._voice.every
        return tuple(
            Readings(text, partial(every, slot, values), numeric=True) if slot else text
            for text, slot in said
        )

    def every(self, values: Values) -> Wording | None:
        exact = self._voice.every(self._node(values, False), values)
        if not self._templates[True]:
            return exact
        return either([exact, loosely(self._voice.every(self._node(values, True), values))])

    def _node(self, values: Values, loose: bool) -> Node:
        key = (loose, tuple(values))
        if key not in self._fitted:
            present = frozenset(values)
            needed = {group for group in present if not group.startswith("_")}
            parts = needed - {self._whole} or needed
            fits = (fit(node, present, self._voice.word) for node in self._templates[loose])
            self._fitted[key] = one_of(
                [f.node for f in fits if f and (parts <= f.said or self._whole in f.said)]
            )
        return self._fitted[key]


class Voice:
    """A locale's words, tables and spellers."""

    def __init__(self, settings: Settings) -> None:
        self.space = " " if settings.spaced else ""
        self.libraries = Libraries(settings["num2words"], settings["cldr"])
        self.tables = {
            name: Table(name, data, settings.normalize) for name, data in settings["tables"].items()
        }
        self._plurals = [
            compiled("plurals", rule) for rule in texts("plurals", settings["plurals"])
        ]
        self._words = {name: parse(f"words.{name}", v) for name, v in settings["words"].items()}
        self._entries: dict[tuple[Entry, str], list[Node]] = {}
        self._said = lru_cache(4096)(self._entry_every)
        data = settings["spellers"]
        self._speller_names = {*data, *self.tables, "digits", "written"}
        for name, nodes in self._words.items():
            self._check(f"words.{name}", tuple(nodes), None, (name,))
        for name, table in data.items():
            check_table(f"spellers.{name}", table, spellers.SCHEMA)
        named = {
            name: Speller(name, inherit("spellers", data, name, spellers.SCHEMA), self)
            for name in data
        }
        self.spellers: dict[str, Speller | DigitByDigit] = dict(named)
        self.spellers["digits"] = DigitByDigit(named["digit"], settings["repeats"], self.space)

    def script(
        self, key: str, data: Mapping[str, Any], groups: Collection[str], whole: str | None = None
    ) -> Script:
        say, loose = (parse(f"{key}.{name}", data.get(name, [])) for name in ("say", "loose"))
        self._check(key, (*say, *loose), groups)
        return Script(self, say, loose, whole)

    def _check(
        self, key: str, node: Node, groups: Collection[str] | None, within: tuple[str, ...] = ()
    ) -> None:
        for leaf in leaves(node):
            if isinstance(leaf, Word):
                check_name(key, "word", leaf.name, self._words)
                if leaf.name in within:
                    raise wrong(key, f"the word {leaf.name!r} is made of itself.")
                if within:
                    self._check(key, tuple(self._words[leaf.name]), None, (*within, leaf.name))
                continue
            if isinstance(leaf, Slot) and leaf.speller:
                check_name(key, "speller", leaf.speller, self._speller_names)
            if groups is not None:
                for group in leaf.needs:
                    check_name(key, "group", group, groups)

    def word(self, name: str) -> Node:
        return one_of(self._words[name] or list(filter(None, [self.libraries.word(name)])))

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

    def _slot_default(self, slot: Slot, values: Values) -> str | None:
        source = self._source(slot, values)
        if source is None or isinstance(source, str):
            return source
        if isinstance(source, Entry):
            options = self.wordings(source, slot.field)
            plural = min(self._plural(slot, values), len(options) - 1)
            said = self.default(options[plural], {}) if options else None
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
        if isinstance(source, Entry):
            return self._said(source, slot.field, _value(slot, values).written)
        speller, digits = source
        if digits and " " not in digits:
            return speller.every(digits)
        groups = [w for group in digits.split() if (w := speller.every(group)) is not None]
        return tuple(groups) if len(groups) == len(digits.split()) else None

    def _entry_every(self, entry: Entry, field: str, written: str) -> Wording | None:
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
    ) -> str | Entry | tuple[Speller | DigitByDigit, str] | None:
        """What fills a slot: plain text, a table's entry, or a speller with its digits."""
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
            return value.entry or value.written
        digits = _compute(slot, values) if slot.computed else value.digits
        if digits is None:
            return None
        if name is None or name in self.spellers:
            return self.spellers[name or "number"], digits
        return self.tables[name].with_value(digits)

    def wordings(self, entry: Entry, field: str) -> list[Node]:
        """The templates of an entry's field that the locale has the words for."""
        if (entry, field) not in self._entries:
            nodes = entry.fields.get(field, [])
            self._check(entry.key, tuple(nodes), ())
            fits = (fit(node, frozenset(), self.word) for node in nodes)
            self._entries[entry, field] = [fitted.node for fitted in fits if fitted]
        return self._entries[entry, field]

    def _plural(self, slot: Slot, values: Values) -> int:
        name = slot.count or ("scale" if "scale" in values and slot.group != "scale" else "n")
        count = values.get(name) or values.get("_n") or values.get("_word")
        if count and count.digits:
            digits = count.digits.lstrip("0") if count.digits.isdigit() else count.digits
            for index, rule in enumerate(self._plurals):
                if rule.fullmatch(digits or "0"):
                    return index
        return len(self._plurals)

    def spelled(self, written: str) -> Value | None:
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


def _value(slot: Slot, values: Values) -> Value:
    return Value(slot.group, slot.group) if slot.constant else values[slot.group]


def _passes(test: Test | Word, values: Values) -> bool:
    assert isinstance(test, Test), "fitting a template replaces its words"
    digits = values[test.group].digits or ""
    return digits.isdigit() and any(int(digits) in allowed for allowed in test.ranges)


def _compute(slot: Slot, values: Values) -> str | None:
    """A slot's arithmetic, if it gives a whole number from zero up."""
    whole, _, part = (_value(slot, values).digits or "").partition(".")
    factor = values[slot.times].digits or "" if slot.times else "1"
    # A final zero was said aloud, and the product would lose it.
    if not (whole + part).isdigit() or not factor.isdigit() or part.endswith("0"):
        return None
    number, remainder = divmod(int(whole + part) * int(factor), 10 ** len(part))
    number = (number if slot.minuend is None else slot.minuend - number) + slot.addend
    return None if remainder or number < 0 else str(number)
