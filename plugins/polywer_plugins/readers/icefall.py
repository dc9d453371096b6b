"""icefall's recogs files: a line with `ID: ref=[...]`, and one with `ID: hyp=[...]`."""

import ast
import re
from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common.timed_words import join_words

_LINE = re.compile(r"\s*+(.*?):\s++(ref|hyp|timestamp_ref|timestamp_hyp)=(.*)")
# Most lists have no escapes, and are split much faster than they are parsed.
_SIMPLE_LIST = re.compile(r"\['[^'\"\\]*+(?:', '[^'\"\\]*+)*+'\]")


def recognize(source: Source) -> Fit:
    sides = [_LINE.fullmatch(line) for line in source.head[:4] if "ref=" in line or "hyp=" in line]
    return Fit.CERTAIN if [side and side[2] for side in sides[:2]] == ["ref", "hyp"] else Fit.NO


def read(source: Source) -> Iterator[Segment]:
    row: dict[str, str] = {}
    number = 0
    for number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        found = _LINE.fullmatch(line)
        if found and found[2].startswith("timestamp"):
            continue
        expected = "hyp" if row else "ref"
        if not found or found[2] != expected or row.get("id", found[1]) != found[1]:
            raise source.error(
                "each id should have a line with ref= and then one with hyp=.", number
            )
        row |= {"id": found[1], found[2]: _text(source, number, found[3].strip())}
        if "hyp" in row:
            yield Segment("", columns=row, line=number)
            row = {}
    if row:
        raise source.error("the last ref= has no hyp=. Is the file cut short?", number)


def _text(source: Source, number: int, written: str) -> str:
    """The words are a list as Python prints it, or in a few recipes a plain text."""
    if not written.startswith(("['", '["', "[]")) and written != "[":
        return written
    if _SIMPLE_LIST.fullmatch(written):
        return join_words(written[2:-2].split("', '"))
    try:
        return join_words(ast.literal_eval(written))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise source.error("the list of words is broken. Is the file cut short?", number) from None
