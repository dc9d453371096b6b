"""Wording templates, such as "{n} {currency} [and] {cents} (cent|cents)", parsed into trees."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from .data import texts, wrong

_TOKEN = re.compile(r"\{[^{}]*\}|<[!?]?[\w.]+>|\\.|[^{}<>()\[\]|\\]+|.", re.DOTALL)
_SLOT = re.compile(
    r"\{(?:(?P<minuend>\d+)-)?(?P<group>[a-z_]\w*|\d+)(?P<addend>[+-]\d+)?(?:\*(?P<times>\w+))?"
    r"(?:\.(?P<field>\w+))?(?:\#(?P<count>\w+))?(?::(?P<speller>@?\w+))?\}"
)
_TEST = re.compile(r"\{(\w+)=(\d+(?:\.\.\d+)?(?:,\d+(?:\.\.\d+)?)*)\}")
_CLOSERS = {"(": ")", "[": "]"}


class Slot:
    """Says a group. docs/reference/numbers.md gives the meaning of each part."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self.group: str = parts["group"]
        self.minuend = int(parts["minuend"]) if parts["minuend"] else None
        self.addend = int(parts["addend"] or 0)
        self.times: str | None = parts["times"]
        self.field: str = parts["field"] or "say"
        self.count: str | None = parts["count"]
        speller: str = parts["speller"] or ""
        self.chooser = speller[1:] if speller.startswith("@") else None
        self.speller = None if self.chooser else speller or None
        self.computed = bool(self.minuend is not None or self.addend or self.times)
        # A slot may hold a number of its own in place of a group, as in {0:cardinal}.
        self.constant = self.group.isdigit()
        names = (self.group, self.times, self.chooser)
        self.needs = self.groups = frozenset(name for name in names if name and not name.isdigit())


class Test:
    """Says nothing, and lets its wording stand only if a group's value is in one of the ranges."""

    def __init__(self, group: str, values: str) -> None:
        self.group = group
        self.needs = frozenset([group])
        bounds = [item.split("..") for item in values.split(",")]
        self.ranges = [range(int(ends[0]), int(ends[-1]) + 1) for ends in bounds]
        # With one value allowed, the words around the test can stand for that value.
        self.groups = frozenset([group] if values.isdigit() else [])


class Word:
    """Stands for one of the locale's `words`."""

    def __init__(self, name: str) -> None:
        self.name = name


class Choice:
    """Any one of its options. The first that can be said is the default."""

    def __init__(self, options: list[Node]) -> None:
        self.options = options


# A tuple is its parts, one after another.
Node: TypeAlias = "str | Slot | Test | Word | Choice | tuple[Node, ...]"


class Fitted(NamedTuple):
    node: Node
    said: frozenset[str]


def parse(key: str, templates: str | Sequence[str]) -> list[Node]:
    return [parse_choices(key, text, _leaf) for text in texts(templates)]


def _leaf(token: str) -> Node | None:
    if token[0] == "<":
        return Word(token[1:-1])
    if slot := _SLOT.fullmatch(token):
        return Slot(slot.groupdict())
    test = _TEST.fullmatch(token)
    return Test(test[1], test[2]) if test else None


def parse_choices(key: str, text: str, leaf: Callable[[str], Any]) -> Node:
    """Reads (a|b) and [a]. `leaf` reads each {slot} and <name>, or gives None if it cannot."""
    tokens = iter(_TOKEN.findall(text))

    def choice(closer: str | None) -> Node:
        options: list[list[Node]] = [[], []] if closer == "]" else [[]]
        for token in tokens:
            if token == closer:
                break
            if token == "|":
                options.append([])
            elif token in _CLOSERS:
                options[-1].append(choice(_CLOSERS[token]))
            elif token[0] not in "{}<>)]":
                options[-1].append(token[1:] if token[0] == "\\" else token)
            elif len(token) > 1 and (node := leaf(token)) is not None:
                options[-1].append(node)
            else:
                raise wrong(key, f"cannot read {token!r} in {text!r}.")
        else:
            if closer:
                raise wrong(key, f"{text!r} lacks a {closer!r}.")
        return one_of([parts[0] if len(parts) == 1 else tuple(parts) for parts in options])

    return choice(None)


def one_of(options: list[Node]) -> Node:
    return options[0] if len(options) == 1 else Choice(options)


def leaves(node: Node) -> Iterator[Slot | Test | Word]:
    if isinstance(node, tuple | Choice):
        for part in node if isinstance(node, tuple) else node.options:
            yield from leaves(part)
    elif not isinstance(node, str):
        yield node


def fit(node: Node, present: frozenset[str], word: Callable[[str], Node]) -> Fitted | None:
    """A template cut down to the ways through it that say the most of the groups `present`."""
    if isinstance(node, str):
        return Fitted(node, frozenset())
    if isinstance(node, Word):
        return fit(word(node.name), present, word)
    if isinstance(node, Slot | Test):
        return Fitted(node, node.groups) if node.needs <= present else None
    children = node if isinstance(node, tuple) else node.options
    fits = [fitted for child in children if (fitted := fit(child, present, word))]
    said = frozenset[str]().union(*(fitted.said for fitted in fits))
    if isinstance(node, tuple):
        whole = len(fits) == len(children)
        return Fitted(tuple(fitted.node for fitted in fits), said) if whole else None
    options = [fitted.node for fitted in fits if fitted.said == said]
    return Fitted(one_of(options), said) if options else None
