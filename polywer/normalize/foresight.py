"""Tells from a pattern's source that it cannot match at a place, which saves trying it.

The text at a trigger is a run of `skipped` characters, such as the digits of "1990s" or a single
mark, and then one more. The pattern is reduced to the items that could take that one, and likewise
the one before the trigger. Whatever this module does not understand is assumed to match anything,
so it only ever rules out a certain failure.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

# A node is a str that matches one character, None for anything at all, or a tuple that starts with:
_SEQUENCE, _CHOICE, _REPEAT, _AHEAD, _BEHIND = range(5)
_NOTHING: Any = (_SEQUENCE, [])
_LOOKS = {"(?=": _AHEAD, "(?<=": _BEHIND}
# What follows a run at the end of the text.
_END = "\0"
# Where a match may stand: at the trigger, or later in the skipped run.
_AT_TRIGGER, _IN_RUN = 1, 2

_ESCAPE = r"\\(?:[pPN]\{[^}]*\}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[^pPNxuU])"
_TOKEN = re.compile(
    rf"{_ESCAPE}|(?:[*+?]|\{{[0-9]*,?[0-9]*\}})[+?]?|\(\?P=\w+\)|\(\?[Rix]\)|\[\^?"
    r"|\(\?(?:<?[=!]|P?<\w+>|>|[ifx]*(?:-f)?:)|\((?![?*])|[^(\\]",
    re.DOTALL,
)
_IN_SET = re.compile(r"\\.|\[\^?\]?|\]", re.DOTALL)


class _Unreadable(Exception):
    pass


class _Parser:
    def __init__(self, source: str) -> None:
        self.source, self.at = source, 0

    def group(self, flags: str, closer: str = ")") -> Any:
        options: list[list[Any]] = [[]]
        while (token := self._token()) != closer:
            if token == "|":
                options.append([])
            elif token in ("", ")", "{") or ("x" in flags and token == "#"):
                raise _Unreadable
            elif token in ("(?i)", "(?x)"):
                flags += token
            elif token[0] in "*+?{":
                least = token[0] == "+" or token[1:2] in tuple("123456789")
                options[-1].append((_REPEAT, options[-1].pop(), least))
            elif not ("x" in flags and token.isspace()):
                options[-1].append(self._item(token, flags))
        return _CHOICE, [(_SEQUENCE, items) for items in options]

    def _item(self, token: str, flags: str) -> Any:
        if token.startswith(("(?P=", "(?R")):
            return None
        if token[0] == "(":
            inner = self.group(flags + token if token[-1] == ":" else flags)
            if token[-1] == "!":
                return (_CHOICE, []) if inner == (_CHOICE, [_NOTHING]) else _NOTHING
            return (_LOOKS[token], inner) if token in _LOOKS else inner
        if token in ("^", "$", r"\b", r"\B", r"\A"):
            return _NOTHING
        if token == r"\Z":
            return _END
        if token[0] == "\\" and not token[1].isalnum():
            return token[1] if token[1] != "." else "[.]"
        if token[0] == "\\" and token[1] not in "dDsSwWpPNxuUnt":
            raise _Unreadable
        item = self._set(self.at - len(token)) if token[0] == "[" else token
        item = "(?s:.)" if item == "." else item
        return f"(?i:{item})" if "i" in flags and len(item) > 1 else item

    def _set(self, start: int) -> str:
        depth = 0
        for mark in _IN_SET.finditer(self.source, start):
            depth += (mark[0][0] == "[") - (mark[0] == "]")
            if not depth:
                self.at = mark.end()
                return self.source[start : self.at]
        raise _Unreadable

    def _token(self) -> str:
        token = _TOKEN.match(self.source, self.at)
        if token is None and self.at < len(self.source):
            raise _Unreadable
        self.at += len(token[0]) if token else 0
        return token[0] if token else ""


@lru_cache(maxsize=4096)
def _parse(source: str) -> Any:
    try:
        return _Parser(source).group("", closer="")
    except (_Unreadable, IndexError):
        return None


@lru_cache(maxsize=4096)
def _class(item: str) -> Callable[[str], object]:
    import regex

    return regex.compile(item, regex.V1).match


@lru_cache(maxsize=4096)
def _cases(character: str) -> frozenset[str]:
    return frozenset([character.casefold()[0], character.upper()[0]])


def _takes(item: str, character: str) -> bool:
    if len(item) == 1:
        return not _cases(item).isdisjoint(_cases(character))
    return bool(_class(item)(character))


def _walk(node: Any, places: int, skipped: str, takers: set[str]) -> int:
    """Where a match may stand after `node`. Adds the items that could take the next character."""
    if node is None:
        takers.add("(?s:.)")
        return places | _IN_RUN
    if isinstance(node, str):
        if places & _IN_RUN:
            takers.add(node)
        goes_on = places & _AT_TRIGGER or len(skipped) > 1
        return _IN_RUN if goes_on and any(_takes(node, each) for each in skipped) else 0
    kind, inner, *least = node
    if kind == _SEQUENCE:
        for item in inner:
            places = places and _walk(item, places, skipped, takers)
        return places
    if kind == _CHOICE:
        after = 0
        for option in inner:
            after |= _walk(option, places, skipped, takers)
        return after
    if kind == _REPEAT:
        after = _walk(inner, places, skipped, takers)
        if after & ~places:
            after |= _walk(inner, after, skipped, takers)
        return after if least[0] else after | places
    if kind == _BEHIND:
        return places
    # A lookahead that must leave the run is all that needs to be known.
    needed: set[str] = set()
    if _walk(inner, places, skipped, needed):
        return places
    takers |= needed
    return 0


def _last_items(node: Any, items: set[str]) -> bool:
    """Adds the items that can take the last character of `node`. Says if it may take none."""
    if node is None or isinstance(node, str):
        items.add(node or "(?s:.)")
        return node is None or node == _END
    kind, inner, *least = node
    if kind == _SEQUENCE:
        return all(_last_items(item, items) for item in reversed(inner))
    if kind == _CHOICE:
        return any([_last_items(option, items) for option in inner])  # noqa: C419 (each adds)
    return kind != _REPEAT or _last_items(inner, items) or not least[0]


def _needed_before(node: Any) -> set[str] | None:
    """Items of which one must take the character before `node`, by a lookbehind at its start."""
    if not isinstance(node, tuple):
        return None
    kind, inner, *_ = node
    if kind == _BEHIND:
        items: set[str] = set()
        return None if _last_items(inner, items) else items
    if kind == _CHOICE:
        options = list(map(_needed_before, inner))
        return None if None in options else set().union(*filter(None, options))
    if kind == _SEQUENCE:
        for item in inner:
            needed = _needed_before(item)
            takes_text = item != _NOTHING and not (isinstance(item, tuple) and item[0] >= _AHEAD)
            if needed is not None or takes_text:
                return needed
    return _needed_before(inner) if kind == _AHEAD else None


def _test_of(items: set[str]) -> Callable[[str], bool]:
    letters = frozenset(case for item in items if len(item) == 1 for case in _cases(item))
    classes = [item for item in items if len(item) > 1]

    @lru_cache(maxsize=1024)
    def takes(character: str) -> bool:
        listed = not letters.isdisjoint(_cases(character))
        return listed or any(_class(item)(character) for item in classes)

    return takes


@lru_cache(maxsize=4096)
def may_follow(source: str) -> Callable[[str], bool] | None:
    """A test of the character before a match, or None if that can be anything."""
    needed = _needed_before(_parse(source))
    return None if needed is None else _test_of(needed)


@lru_cache(maxsize=16384)
def may_precede(source: str, skipped: str) -> Callable[[str], bool] | None:
    """A test of the character after a run of `skipped`, or None if a match can end within it."""
    takers: set[str] = set()
    return None if _walk(_parse(source), _AT_TRIGGER, skipped, takers) else _test_of(takers)
