"""JSON in which numbers stay as they were written, so that 1.50 is not scored as 1.5."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from polywer.plugin import InputError, Source
from polywer_plugins.readers.common.memo import once_per_file

if TYPE_CHECKING:
    from json import JSONDecoder

_OPENING = re.compile(r"\s*(?:\{\s*(?:[\"']|\}|$)|\[\s*(?:\{|\"(?!.*\"\] +\w)|\[\s*\"|\]\s*$|$))")
_NOT_SPACE = re.compile(r"\S")
_OPENING_OBJECTS = 40


@cache
def decoder() -> JSONDecoder:
    from json import JSONDecoder

    # Python and pandas write a missing value as NaN.
    return JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)


@once_per_file
def looks_like_json(source: Source) -> bool:
    return _OPENING.match(" ".join(line[:200] for line in source.head[:3])) is not None


@once_per_file
def is_by_line(source: Source) -> bool:
    """Whether the file has several lines, and the first or the next few each hold an object."""
    lines = [line.strip() for line in source.head[:20] if line.strip()]
    if len(lines) < 2 or not lines[0].startswith("{") or len(lines[0]) == 1:
        return False
    return lines[0].endswith("}") or all(line[0] == "{" for line in lines[1:])


@once_per_file
def values(source: Source) -> list[Any]:
    """The file's values. Programs that print their results leave several, one after another."""
    text = source.text()
    found: list[Any] = []
    offset = _after_space(text, 0)
    while offset < len(text) or not found:
        value, end = _decode(source, text, offset, 1)
        found.append(value)
        offset = _after_space(text, end)
    return found


def document(source: Source) -> Any:
    """The file's one value, or a list of its several."""
    found = values(source)
    return found[0] if len(found) == 1 else found


def peek(source: Source) -> Any:
    """As `document`, but None for JSON Lines, which may be too large to hold, and plain text."""
    return document(source) if looks_like_json(source) and not is_by_line(source) else None


def objects(source: Source) -> list[dict[str, Any]]:
    """The file's one object, or those of its list or of its lines."""
    value = document(source)
    return [each for each in (value if isinstance(value, list) else [value]) if type(each) is dict]


def opening_objects(source: Source) -> list[dict[str, Any]]:
    """The first few of `objects`, without reading all of a file in JSON Lines."""
    if peek(source) is not None:
        return objects(source)[:_OPENING_OBJECTS]
    found = []
    for line in source.head[:_OPENING_OBJECTS] if looks_like_json(source) else ():
        with suppress(ValueError, RecursionError):
            found.append(decoder().decode(line))
    return [each for each in found if type(each) is dict]


def by_line(source: Source) -> Iterator[tuple[int, Any]]:
    """Each value of JSON Lines, with the number of its line."""
    decode = decoder().raw_decode
    for number, line in enumerate(source.lines(), 1):
        try:
            value, end = decode(line)
        except (ValueError, RecursionError):
            end = -1
        if end != len(line):
            if not line.strip():
                continue
            value = _parse_line(source, line, number)
        yield number, value


def _parse_line(source: Source, line: str, number: int) -> Any:
    """The one value of a line, which may have spaces around it."""
    value, end = _decode(source, line, _after_space(line, 0), number)
    if line[end:].strip():
        raise _broken(source, "Extra data", end + 1, number)
    return value


def _after_space(text: str, offset: int) -> int:
    found = _NOT_SPACE.search(text, offset)
    return found.start() if found else len(text)


def _decode(source: Source, text: str, offset: int, first_line: int) -> tuple[Any, int]:
    from json import JSONDecodeError

    try:
        return decoder().raw_decode(text, offset)
    except JSONDecodeError as error:
        raise _broken(source, error.msg, error.colno, first_line + error.lineno - 1) from None
    except RecursionError:
        raise source.error("the JSON is nested too deeply.", first_line) from None


def _broken(source: Source, cause: str, column: int, line: int) -> InputError:
    cause = cause.removesuffix(" at").removesuffix(" starting")
    other = "" if "json" in source.suffix else ", or give --input-format text if it is plain text"
    return source.error(f"the JSON is broken at column {column}: {cause}. Mend it{other}.", line)


def members(value: Any) -> Mapping[str, Any]:
    """An object's members by their names in lower case. Other values have none."""
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}
