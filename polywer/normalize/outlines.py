"""Reads a pattern's source into the outline that `foresight` walks.

What a class of characters holds is left to the `regex` library. A pattern with syntax that is not
known here has an outline that rules nothing out.
"""

from __future__ import annotations

import re
import sys
from functools import lru_cache
from typing import NamedTuple

from polywer.normalize.foresight import Group, Item, Look, Outline, Repeat, Sequence
from polywer.normalize.rules import compile_pattern

_TOKEN = re.compile(
    r"""
      (?P<letters> (?: [^\\()\[{|*+?.^$\s\#] (?! \s*[*+?{] ) )+ )
    | (?P<close> \) | \Z )
    | (?P<bar> \| )
    | (?P<group> \(\? (?: <?[=!] | P?<\w+> | [>|:] ) | \( (?![?*]) )
    | (?P<flags> \(\? (?P<on>[ifx]*) (?:-(?P<off>[ifx]+))? [:)] )
    | (?P<repeat> (?: [*+?] | \{ (?!\}) (?P<least>[0-9]*)(?P<comma>,?)(?P<most>[0-9]*) \} ) [+?]? )
    | (?P<set> \[ )
    | (?P<anchor> [$^] | \\[AZbB] )
    | (?P<class> \. | \\ (?: [dDsSwWnt] | [pPN]\{[^}]*\} | x\w{2} | u\w{4} | U\w{8} ) )
    | (?P<reference> \(\?P=\w+\) | \(\?R\) )
    | (?P<letter> \\[\W_] | [^\\({] )
    """,
    re.VERBOSE,
)
_IN_SET = re.compile(r"\\.|\[\^?\]?|(?P<unclear>--|&&|~~|\|\|)?\]", re.DOTALL)
_MEMBER = r"[^\\\[\]^&|~-]|\\[\W_]|\\u[0-9A-F]{4}|\\U[0-9A-F]{8}"
_RANGE = re.compile(f"({_MEMBER})(?:-({_MEMBER}))?")
_PLAIN_SET = re.compile(rf"\[(?:{_RANGE.pattern})+\]")
_ANCHORS = {
    "^": r"(?<![\s\S])",
    r"\A": r"(?<![\s\S])",
    r"\Z": r"(?![\s\S])",
    "$": r"(?=\n?\Z)",
    r"\b": r"(?<=\w)(?!\w)|(?<!\w)(?=\w)",
    r"\B": r"(?<=\w)(?=\w)|(?<!\w)(?!\w)",
}
_COUNTS = {"*": (0, sys.maxsize), "+": (1, sys.maxsize), "?": (0, 1)}
_ANYTHING = Outline()


class _Unreadable(Exception):
    pass


class _Mode(NamedTuple):
    """The flags in force (version 1 starts with f), and whether a lookbehind is being read."""

    flags: frozenset[str] = frozenset("f")
    backward: bool = False

    def switched(self, token: re.Match[str]) -> _Mode:
        flags = self.flags.union(token["on"]).difference(token["off"] or "")
        return _Mode(flags, self.backward)


class _Parser:
    def __init__(self, source: str) -> None:
        self.source, self.at = source, 0

    def group(self, mode: _Mode) -> Outline:
        """What stands from here to the closing bracket, or to the end."""
        options: list[list[Outline]] = [[]]
        repeated = False
        while (token := self._token()).lastgroup != "close":
            kind, text = token.lastgroup, token[0]
            if "x" in mode.flags and text.isspace():
                continue
            if ("x" in mode.flags and text == "#") or (repeated and kind == "repeat"):
                raise _Unreadable
            repeated = kind == "repeat"
            if kind == "bar":
                options.append([])
            elif kind == "flags" and text.endswith(")"):
                mode = mode.switched(token)
            elif kind == "letters":
                options[-1] += [_letter(letter, mode) for letter in text]
            elif repeated:
                options[-1].append(_repeat(options[-1].pop(), *_counts(token)))
            else:
                options[-1].append(self._part(token, mode))
        order = -1 if mode.backward else 1
        return _group(tuple([tuple(parts[::order]) for parts in options]))

    def _part(self, token: re.Match[str], mode: _Mode) -> Outline:
        kind, text = token.lastgroup, token[0]
        if kind == "letter":
            return _letter(text[-1], mode)
        if kind in ("class", "set"):
            return _class(self._set(token.start()) if kind == "set" else text, mode)
        if kind == "anchor":
            return outline_of(_ANCHORS[text])
        if kind == "flags":
            return self.group(mode.switched(token))
        if kind == "reference":
            return _ANYTHING
        if text[-1] in "=!":
            return _look(self.group(_Mode(mode.flags, "<" in text)), text[-1] == "!")
        return _repeat(self.group(mode), 1, 1, True) if text == "(?>" else self.group(mode)

    def _set(self, start: int) -> str:
        depth = 0
        for mark in _IN_SET.finditer(self.source, start):
            if mark["unclear"]:  # after an operator, the bracket may be a member
                break
            depth += (mark[0][0] == "[") - (mark[0] == "]")
            if not depth:
                self.at = mark.end()
                return self.source[start : self.at]
        raise _Unreadable

    def _token(self) -> re.Match[str]:
        token = _TOKEN.match(self.source, self.at)
        if token is None:
            raise _Unreadable
        self.at = token.end()
        return token


def _counts(token: re.Match[str]) -> tuple[int, int, bool]:
    """A repeat's least and most, and whether it is possessive."""
    text = token[0]
    possessive = text[1:].endswith("+")
    if text[0] != "{":
        return *_COUNTS[text[0]], possessive
    least = int(token["least"] or 0)
    return least, int(token["most"] or sys.maxsize) if token["comma"] else least, possessive


# Equal parts are one object, so what several patterns share is walked once.
_shared = lru_cache(maxsize=16384)
_repeat, _look = _shared(Repeat), _shared(Look)


@_shared
def _group(options: tuple[tuple[Outline, ...], ...]) -> Outline:
    ways = [parts[0] if len(parts) == 1 else Sequence(parts) for parts in options]
    return ways[0] if len(options) == len(options[0]) == 1 else Group(ways)


@_shared
def _letter(letter: str, mode: _Mode) -> Outline:
    if "i" not in mode.flags:
        return Item(letter, mode.backward)
    if "f" not in mode.flags:
        if not compile_pattern(r"\p{Cased}").match(letter):
            return Item(letter, mode.backward)
        same = compile_pattern(r"(?i-f)(.)\1").match
        return Item(lambda character: same(letter + character), mode.backward)
    # With full case folding, a character such as ß matches several others.
    if _folds_to_several(letter):
        return _ANYTHING
    several = Sequence([Item(_folds_to_several, mode.backward), _ANYTHING])
    return Group([several, _letter(letter, _Mode(mode.flags - {"f"}, mode.backward))])


def _folds_to_several(character: str) -> bool:
    return len(character.casefold()) > 1


def _class(source: str, mode: _Mode) -> Outline:
    if "i" not in mode.flags:
        return item_of(source, mode.backward)
    return _ANYTHING if "f" in mode.flags else item_of(f"(?i-f:{source})", mode.backward)


@_shared
def item_of(members: str, backward: bool = False) -> Item:
    """One character of a class. A plain one is read here, which is quicker than compiling it."""
    if not _PLAIN_SET.fullmatch(members):
        return Item(lambda character: compile_pattern(members).match(character), backward)
    found = _RANGE.findall(members[1:-1])
    singles = {_unescaped(low) for low, high in found if not high}
    ranges = [(_unescaped(low), _unescaped(high)) for low, high in found if high]
    return Item(lambda each: each in singles or any(a <= each <= z for a, z in ranges), backward)


def _unescaped(member: str) -> str:
    return chr(int(member[2:], 16)) if len(member) > 2 else member[-1]


@_shared
def outline_of(source: str) -> Outline:
    try:
        parser = _Parser(source)
        outline = parser.group(_Mode())
    except (_Unreadable, IndexError):
        return _ANYTHING
    return outline if parser.at == len(source) else _ANYTHING
