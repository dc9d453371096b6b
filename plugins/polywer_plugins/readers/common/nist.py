"""What sclite's formats share (SCTK's doc/infmts.htm)."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import isfinite

from polywer.plugin import Fit, Source

# sclite lets a word carry tags, as in "word;tag1;tag2", and escapes a real semicolon.
_TAGS = re.compile(r"(?<=[^\s\\]);(?:\\;|[\w;.-]){1,200}+(?![^\s}/])", re.ASCII)
_ALTERNATION = re.compile(r"\{[^{}/]*/|(?<!\S)(?:[{}]|\{[^\s{}]+\})(?!\S)")


def records(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither blank nor comments."""
    for number, line in enumerate(lines, 1):
        if (line := line.strip()) and not line.startswith(";;"):
            yield number, line


def words(source: Source, text: str) -> str:
    """A text without the tags on its words."""
    if ";" not in text:
        return text
    if tags := _TAGS.search(text):
        source.details.setdefault("word_tags", tags[0])
        source.note(f"tags on words, such as {source.details['word_tags']!r}, were not scored.")
    return _TAGS.sub("", text).replace("\\;", ";")


def has_markup(source: Source, text: str, line: int) -> bool:
    """Whether a text has alternations or optional words. Unmatched braces are an error."""
    # In Buckwalter's transliteration of Arabic, braces are letters.
    if ("{" in text or "}" in text) and not _ALTERNATION.search(text):
        return False
    if text.count("{") != text.count("}"):
        raise source.error("the braces of an alternation do not match. Write { a / b }.", line)
    return "{" in text or "(" in text


def number_in(field: str) -> float | None:
    """A time or a confidence, which may have a decimal comma. None for any other field."""
    try:
        number = float(field.replace(",", "."))
    except ValueError:
        return None
    return number if isfinite(number) and "_" not in field else None


def fit(source: Source, suffix: str, times: slice, suits: Callable[[list[str]], bool]) -> Fit:
    """How well the lines suit a timed format, which a sentence with two numbers must not pass."""
    rows = [line.split(None, 8) for _, line in records(source.head)]
    suited = [fields for fields in rows if len(fields) >= 5 and suits(fields)]
    if not suited or 3 * len(suited) < 2 * len(rows):
        return Fit.NO
    decimals = any(not field.isdigit() for fields in suited for field in fields[times])
    channels = all(
        len(fields[1]) == 1 or fields[1].isdigit() or fields[1] == "NA" for fields in suited
    )
    has_words = any(char.isalpha() for fields in suited for char in "".join(fields[4:]))
    signs = decimals + channels + (len(suited) >= 3 and has_words)
    return Fit.CERTAIN if signs >= 2 or source.suffix == suffix else Fit.NO
