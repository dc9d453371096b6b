"""Parses the alternations that a transcript's author wrote: `{ a / b c / @ }`."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from polywer.errors import InputError

NO_WORD = "@"
DEEPEST = 20
_SIGNS = re.compile(r"[{}/]")


class Stretch(NamedTuple):
    """Plain text, by its offsets."""

    start: int
    end: int


# Plain text and alternations in turn. An alternation is a list of such sequences.
Items: TypeAlias = "list[Stretch | list[Items]]"


def parse(text: str) -> Items:
    """Outside braces, a slash is text."""
    whole: Items = []
    current = whole
    enclosing: list[tuple[Items, list[Items]]] = []
    done = 0
    for sign in _SIGNS.finditer(text):
        if sign[0] == "/" and not enclosing:
            continue
        current += stretches(text, done, sign.start())
        done = sign.end()
        if sign[0] == "{":
            if len(enclosing) == DEEPEST:
                raise _malformed(text, done, f"alternations are nested more than {DEEPEST} deep")
            alternatives: list[Items] = [[]]
            current.append(alternatives)
            enclosing.append((current, alternatives))
            current = alternatives[0]
        elif not enclosing:
            raise _malformed(text, done, "a } has no {")
        elif sign[0] == "/":
            current = []
            enclosing[-1][1].append(current)
        else:
            current, _ = enclosing.pop()
    if enclosing:
        raise _malformed(text, text.rindex("{"), "a { has no }")
    return whole + stretches(text, done, len(text))


def stretches(text: str, start: int, end: int) -> Items:
    """That part of a text without the space around it, unless nothing is left."""
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return [Stretch(start, start + len(part.strip()))] if part.strip() else []


def _malformed(text: str, at: int, cause: str) -> InputError:
    return InputError(
        f"{cause}, near {text[max(at - 30, 0) : at + 30]!r}. Write an alternation as {{ a / b }}."
    )
