"""Turns a written shape, such as "{n:number}[ ]{scale:scales}", into the scanner's nodes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from . import shapes
from .data import check_name, texts, wrong
from .patterns import SHARED_PIECES, Patterns
from .reading import ROMAN, SURE_ROMAN, Reading
from .templates import Choice, one_of, parse_choices

DIGITS = "0123456789"
# Each primitive, with the characters that it can start with. Words can start with any letter.
_PRIMITIVES = {
    **dict.fromkeys(["digits", "integer", "number", "decimal", "grouped"], DIGITS),
    **dict.fromkeys(["amount", "marked_digits", "list"], DIGITS),
    **dict.fromkeys(["roman", "any_roman", "word", "name", "spelled", "edge", "unquoted"], ""),
    "dictated": f"{DIGITS}(",
    "superscript": "⁰¹²³⁴⁵⁶⁷⁸⁹",
}
_LONGEST_PRIMITIVE = 30
_MARKS = "%‰°٪′″"
_JOINTS = "-–~〜:/⁄^,"
_RANGE = re.compile(r"(\d{1,18})\.\.(\d{1,18})")
# Each key of a form that gives context: whether it looks behind, and whether it must be there.
_CONTEXTS = {
    "after": (True, True),
    "not_after": (True, False),
    "not_before": (False, False),
    "before": (False, True),
}


class Element(NamedTuple):
    """<name> or {group:name}. <?name> and <!name> say what must, and must not, come next."""

    group: str | None
    name: str


@dataclass
class Starts:
    """Where a form can start: at some characters, at some classes of them, and at some keys."""

    characters: str = ""
    classes: int = 0
    keys: list[str] = field(default_factory=list)

    def __or__(self, other: Starts) -> Starts:
        characters = "".join(dict.fromkeys(self.characters + other.characters))
        return Starts(characters, self.classes | other.classes, self.keys + other.keys)


class Compiled(NamedTuple):
    """A node with all that follows it. `reach` is the most characters that they can take."""

    node: shapes.Node
    starts: Starts
    reach: int


def _element(token: str) -> Element | None:
    group, _, name = token[1:-1].rpartition(":")
    return Element(group or None, name) if bool(group) == (token[0] == "{") else None


@cache
def _parse(key: str, shape: str) -> Any:
    return parse_choices(key, shape, _element)


class ShapeCompiler:
    def __init__(
        self,
        reading: Reading,
        named: Mapping[str, Any],
        patterns: Patterns,
        pieces: Mapping[str, str],
    ) -> None:
        self._reading, self._patterns, self._pieces = reading, patterns, pieces
        orders = ["<day_month>", "<month_day>"][:: 1 if reading.day_first else -1]
        self._named = {"usual_order": orders[0], "other_order": orders[1], **named}
        currency = shapes.CLASSES["currency_sign"]
        # (classes, listed characters, characters left out)
        self._characters = {name: (classes, "", "") for name, classes in shapes.CLASSES.items()} | {
            "letter": (shapes.CLASSES["any_letter" if reading.spaced else "cased"], "", ""),
            "decimal_mark": (0, reading.decimal, ""),
            "mark": (currency, _MARKS, ""),
            "unworded_mark": (currency, _MARKS, reading.worded_marks),
            "unworded_joint": (0, _JOINTS, reading.worded_joints),
        }

    def check_named(self) -> None:
        for name in self._named:
            self._compile(f"shapes.{name}", Element(None, name), _END, [], ())

    def compile(self, key: str, form: Mapping[str, Any], groups: list[str]) -> Compiled | None:
        """A form's shape within its context, or None if it needs a table that is empty.

        The names of the groups that it catches are added to `groups`.
        """
        last: shapes.Node | None = shapes.Node()
        for name, (behind, wanted) in _CONTEXTS.items():
            if form.get(name):
                end = Compiled(shapes.Limit() if behind else shapes.Node(), Starts(), 0)
                inner = self._shape(f"{key}.{name}", form[name], end, groups, ())
                if inner and last:
                    last = shapes.Context(
                        inner.node, wanted, inner.reach + 1 if behind else 0, last
                    )
                elif wanted:
                    last = None
        end = Compiled(last or shapes.Node(), Starts(), 0)
        compiled = self._shape(f"{key}.written", form["written"], end, groups, ())
        return compiled if last else None

    def _shape(
        self, key: str, shape: Any, following: Compiled, groups: list[str], within: tuple[str, ...]
    ) -> Compiled | None:
        options = [_parse(key, each) for each in texts(shape)]
        return self._compile(key, one_of(options), following, groups, within)

    def _compile(
        self, key: str, node: Any, following: Compiled, groups: list[str], within: tuple[str, ...]
    ) -> Compiled | None:
        if isinstance(node, str):
            starts = (
                Starts(keys=[node.lower(), node.upper()]) if node[0].isalpha() else Starts(node[0])
            )
            reach = following.reach + len(node)
            return Compiled(shapes.Literal(node, following.node), starts, reach)
        if isinstance(node, Element):
            if node.group:
                return self._group(key, node.group, node.name, following, groups, within)
            return self._element(key, node.name, following, groups, within)
        if isinstance(node, Choice):
            # What is optional is taken if it is there.
            options = sorted(node.options, key=lambda option: option == ())
            made = [self._compile(key, each, following, groups, within) for each in options]
            return _any(list(filter(None, made)))
        possible = True
        for part in reversed(node):
            compiled = self._compile(key, part, following, groups, within)
            possible, following = possible and compiled is not None, compiled or following
        return following if possible else None

    def _group(
        self,
        key: str,
        group: str,
        name: str,
        following: Compiled,
        groups: list[str],
        within: tuple[str, ...],
    ) -> Compiled | None:
        if group not in groups:
            groups.append(group)
        is_checked = name in ("roman", "any_roman", "spelled")
        last = shapes.GroupEnd(
            groups.index(group), self._reading.reader(name), is_checked, following.node
        )
        inner = self._element(key, name, following._replace(node=last), groups, within)
        return inner and inner._replace(node=shapes.Group(inner.node, last))

    def _element(
        self, key: str, name: str, following: Compiled, groups: list[str], within: tuple[str, ...]
    ) -> Compiled | None:
        tables, after, reach = self._reading.tables, following.node, following.reach
        if name[0] in "!?":
            wanted, ahead = name[0] == "?", self._element(key, name[1:], _END, groups, within)
            if ahead is None:
                return None if wanted else following
            context = shapes.Context(ahead.node, wanted, 0, after)
            return Compiled(context, ahead.starts if wanted else following.starts, reach)
        is_taken = name in tables or name in self._named or name in _PRIMITIVES
        if name in self._pieces and (name in SHARED_PIECES or not is_taken):
            piece = shapes.Expression(cache(partial(self._patterns.piece, name)), after)
            return Compiled(piece, Starts(_PRIMITIVES["dictated"]), reach + _LONGEST_PRIMITIVE)
        if name in tables:
            table = tables[name]
            node = shapes.Key(table.keys, after)
            starts = Starts(keys=table.keys.spellings)
            return Compiled(node, starts, reach + table.keys.longest) if table.entries else None
        if name in self._named:
            if name in within:
                raise wrong(f"shapes.{name}", "is made of itself.")
            shape = self._named[name]
            return self._shape(f"shapes.{name}", shape, following, groups, (*within, name))
        if name in self._characters:
            classes, listed, unless = self._characters[name]
            character = shapes.Character(classes, listed, unless, after)
            return Compiled(character, Starts(listed, classes), reach + 1)
        if bounds := _RANGE.fullmatch(name):
            return Compiled(
                shapes.Range(bounds[1], bounds[2], after), Starts(DIGITS), reach + len(bounds[2])
            )
        known = [*tables, *self._named, *self._characters, *_PRIMITIVES]
        check_name(key, "shape or table", name, known)
        primitive = shapes.Primitive(name.removeprefix("any_"), self._reading.notation, after)
        return Compiled(primitive, _starts_of(name, following), reach + _LONGEST_PRIMITIVE)


_END = Compiled(shapes.Node(), Starts(), 0)


def _starts_of(primitive: str, following: Compiled) -> Starts:
    if primitive in ("edge", "unquoted"):
        return following.starts
    if primitive.endswith("roman"):
        return roman_starts(SURE_ROMAN if primitive == "roman" else ROMAN)
    characters = _PRIMITIVES[primitive]
    return Starts(characters, 0 if characters else shapes.CLASSES["any_letter"])


def roman_starts(numerals: Iterable[str]) -> Starts:
    return Starts(keys=[case for each in numerals for case in (each, each.lower())])


def _any(options: list[Compiled]) -> Compiled | None:
    if len(options) < 2:
        return options[0] if options else None
    starts = options[0].starts
    for option in options[1:]:
        starts |= option.starts
    choice = shapes.Alternatives([option.node for option in options])
    return Compiled(choice, starts, max(option.reach for option in options))
