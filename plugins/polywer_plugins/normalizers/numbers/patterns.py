"""Turns a form's pattern, such as "<n:number> ?<scale:scales>", into a regular expression."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import product, takewhile

from polywer.plugin import Settings

from .checks import check_kind, check_name, texts, wrong
from .tables import Value
from .voice import Voice

Reader = Callable[[str], Value | None]

# Longer runs are read a digit at a time, which keeps the work in proportion to their length.
MAX_DIGITS = 40

_REFERENCE = re.compile(r"(?<!\(\?)(?<!\(\?P)<(?:(\w+):)?(\w+)>")
_GROUP = re.compile(r"\(\?P?<(\w+)>")
_DIGITS = re.compile("[0-9]+")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_ROMAN_DIGITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {
    tens.translate(str.maketrans("IVX", "XLC")) + ones: str(10 * ten + one)
    for ten, tens in enumerate(_ROMAN_DIGITS)
    for one, ones in enumerate(_ROMAN_DIGITS)
    if ten or one
}


def read_plain(written: str) -> Value:
    """Any group that is not a number or a table's word. Its value is its runs of digits."""
    return Value(written, " ".join(_DIGITS.findall(written.translate(_SUPERSCRIPTS))) or None)


def _read_roman(written: str) -> Value | None:
    digits = _ROMAN.get(written.upper())
    return Value(written, digits) if digits else None


def _escaped(characters: Iterable[str]) -> str:
    return "".join(map(re.escape, characters))


def _any_of(characters: Iterable[str]) -> str:
    inside = _escaped(characters)
    return f"[{inside}]" if inside else "(?!)"


def first_word(text: str) -> str:
    if text.isalpha():
        return text
    return "".join(takewhile(lambda character: unicodedata.category(character)[0] in "LM", text))


def _mixed_cases(word: str) -> Iterable[str]:
    """A unit's symbol in every mix of cases, as in kWh. The engine tries only the usual three."""
    if len(word) > 4:
        return [word]
    return map("".join, product(*({letter, letter.upper()} for letter in word)))


class Patterns:
    """A locale's pieces: its own, those made from its marks, and one for each table."""

    def __init__(self, settings: Settings, voice: Voice) -> None:
        self._tables = voice.tables
        self._spaced = settings.spaced
        decimal, grouping = (texts(key, settings[key]) for key in ("decimal", "grouping"))
        if any(len(mark) != 1 for mark in decimal + grouping):
            raise wrong("decimal", "each decimal and grouping mark must be one character.")
        integer = f"[0-9]{{1,{MAX_DIGITS}}}"
        if grouping:
            # The second way is India's, as in 12,34,567.
            lakhs = "|[0-9]?(?:,[0-9]{2}){1,8},[0-9]{3}" if "," in grouping else ""
            groups = f"[0-9]{{0,2}}(?:{_any_of(grouping)}[0-9]{{3}}){{1,12}}"
            # Even where spaces do not group, the 000 of "10 000" is no number of its own.
            spaced = "" if " " in grouping else "|[0-9]{0,2}(?: [0-9]{3}){0,11} 000(?![ -][0-9])"
            integer = f"[1-9](?:{groups}{lakhs}{spaced})|{integer}"
        self._integer = f"(?>(?:{integer})(?![0-9]))"
        joints = [k for k, e in self._tables["joints"].entries.items() if voice.wordings(e, "say")]
        # A locale that has named its marks has no other use for a comma between digits.
        joints += [","] if grouping or "," in decimal else []
        currencies, units = self._tables["currencies"].entries, self._tables["units"].entries
        orders = ["<day_month>", "<month_day>"][:: 1 if settings["day_first"] else -1]
        self._pieces: dict[str, str] = {
            "integer": self._integer,
            "decimal_mark": _any_of(decimal),
            "number": f"<integer>(?:<decimal_mark>[0-9]{{1,{MAX_DIGITS}}}+)?+",
            "letter": r"[\p{L}\p{M}]" if settings.spaced else r"\p{LC}",
            "last_number": "[0-9](?:[0-9.,/]{0,40}[0-9])?",
            "comma_groups": "[0-9]{1,3}(?:,[0-9]{3}){1,12}",
            "roman": "(?:[IVXLC]{1,8}|[ivx]{1,7})(?!<letter>)",
            "spelled": r"[\p{L}\p{M}]{1,30}",
            "usual_order": orders[0],
            "other_order": orders[1],
            "worded_joint": _any_of(key for key in joints if len(key) == 1),
            "worded_before": _any_of(key for key in currencies if len(key) == 1),
            "worded_after": _any_of(
                key[0] for key in (*units, *currencies) if not key[0].isalpha()
            ),
        }
        for name, piece in settings["pieces"].items():
            check_kind(f"pieces.{name}", piece, str)
            self._pieces[name] = piece
        self._readers: dict[str, Reader] = {
            "integer": self._read_number,
            "number": self._read_number,
            "last_number": self._read_number,
            "comma_groups": lambda written: Value(written, written.replace(",", "")),
            "roman": _read_roman,
            "spelled": voice.spelled,
            **{name: table.find for name, table in self._tables.items()},
        }
        self._alternations: dict[str, str] = {}

    def expand(self, key: str, pattern: str) -> tuple[str, dict[str, Reader]]:
        """The regular expression, and how to read each of its groups."""
        readers: dict[str, Reader] = {}
        source = self._expand(key, pattern, readers, ())
        return source, dict.fromkeys(_GROUP.findall(source), read_plain) | readers

    def _expand(
        self, key: str, pattern: str, readers: dict[str, Reader], within: tuple[str, ...]
    ) -> str:
        def replace(match: re.Match[str]) -> str:
            group, name = match.groups()
            if name in within:
                raise wrong(f"pieces.{name}", "is made of itself.")
            if name in self._tables:
                piece = self._alternation(name)
            else:
                if name not in self._pieces:
                    check_name(key, "piece or table", name, [*self._pieces, *self._tables])
                piece = self._expand(key, self._pieces[name], readers, (*within, name))
            if not group:
                return f"(?:{piece})"
            readers[group] = self._readers.get(name, read_plain)
            return f"(?P<{group}>{piece})"

        return _REFERENCE.sub(replace, pattern)

    def _alternation(self, name: str) -> str:
        """Any key of a table, the longest first, and never the start of a longer word."""
        if name not in self._alternations:
            keys = sorted(self._tables[name].entries, key=len, reverse=True)
            source = "|".join(map(re.escape, keys)) or "(?!)"
            if any(key.lower() != key.upper() for key in keys):
                source = f"(?i-f:{source})"
            if any(first_word(key[-1]) for key in keys):
                source = "(?:{0})(?!(?<={1}){1})".format(source, self._pieces["letter"])
            self._alternations[name] = source
        return self._alternations[name]

    def triggers(self, key: str, starts: list[str]) -> tuple[str | None, frozenset[str]]:
        """The class of characters, and the words, at which a form's match can start."""
        classes = [start for start in starts if start.startswith("[")]
        words: set[str] = set()
        for name in (start for start in starts if not start.startswith("[")):
            check_name(key, "table", name, [*self._tables, "roman"])
            # Alone, these letters are far more often something else.
            keys = _ROMAN.keys() - {*"ILC"} if name == "roman" else self._tables[name].entries
            for word in filter(None, map(first_word, keys)) if self._spaced else ():
                words.update(_mixed_cases(word) if name.endswith("units") else [word])
            firsts = {key[0] for key in keys if not (self._spaced and first_word(key))}
            cases = {case for first in firsts for case in (first, first.upper()[0])}
            classes += [_any_of(sorted(cases))] if cases else []
        if len(classes) > 1:
            return f"[{''.join(classes)}]", frozenset(words)
        return (classes[0] if classes else None), frozenset(words)

    def _read_number(self, written: str) -> Value:
        if written.isdigit():
            return Value(written, written)
        whole = re.match(self._integer, written)
        end = whole.end() if whole else 0
        digits, part = "".join(_DIGITS.findall(written, 0, end)), written[end + 1 :]
        return Value(written, f"{digits}.{part}" if part else digits)
