"""JSON in which numbers stay as they were written, so that 1.50 is not scored as 1.5."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from polywer.plugin import InputError, Source

if TYPE_CHECKING:
    from json import JSONDecoder

_OPENING = re.compile(r"\s*(?:\{\s*(?:[\"']|\}|$)|\[\s*(?:\{|\"(?!.*\"\] +\w)|\[\s*\"|\]\s*$|$))")


@cache
def decoder() -> JSONDecoder:
    from json import JSONDecoder

    # Python and pandas write a missing value as NaN.
    return JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)


def looks_like_json(source: Source) -> bool:
    return _OPENING.match(" ".join(line[:200] for line in source.head[:3])) is not None


def is_by_line(source: Source) -> bool:
    """Whether the file has several lines, and the first or the next few each hold an object."""
    lines = [line.strip() for line in source.head[:20] if line.strip()]
    if len(lines) < 2 or not lines[0].startswith("{") or len(lines[0]) == 1:
        return False
    return lines[0].endswith("}") or all(line[0] == "{" for line in lines[1:])


def document(source: Source) -> Any:
    """The file's one value."""
    if "json" not in source.memo:
        source.memo["json"] = parse(source, source.text(), 1)
    return source.memo["json"]


def peek(source: Source) -> Any:
    """The value of a file that holds just one, or None."""
    return document(source) if looks_like_json(source) and not is_by_line(source) else None


def by_line(source: Source) -> Iterator[tuple[int, Any]]:
    decode = decoder().raw_decode
    for number, line in enumerate(source.lines(), 1):
        try:
            value, end = decode(line)
        except (ValueError, RecursionError):
            end = -1
        if end != len(line):
            if not line.strip():
                continue
            value = parse(source, line, number)
        yield number, value


def parse(source: Source, text: str, first_line: int) -> Any:
    from json import JSONDecodeError

    try:
        return decoder().decode(text)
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
