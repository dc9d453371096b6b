"""Forms that a locale gives as a regular expression, such as "<n:number> ?<scale:scales>"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from polywer.plugin import compile_pattern

from .data import check_name, wrong
from .reading import Reading
from .tables import Reader

if TYPE_CHECKING:
    from regex import Pattern

_REFERENCE = r"(?<!\(\?)(?<!\(\?P)<(?:(\w+):)?(\w+)>"
# The pieces whose value is read as that of one of the scanner's own.
_READ_AS = {"last_number": "number", "comma_groups": "grouped", "roman": "any_roman"}
SHARED_PIECES = {
    "digits": "[0-9]{1,40}+(?![0-9])",
    "number": "<integer>(?:<decimal_mark>[0-9]{1,40}+)?+",
    "last_number": "[0-9](?:[0-9.,/]{0,40}[0-9])?",
    "comma_groups": "[0-9]{1,3}(?:,[0-9]{3}){1,12}",
    "day": "3[01]|[12][0-9]|0?[1-9]",
    "month": "1[0-2]|0?[1-9]",
    "year": "1[0-9]{3}|20[0-9]{2}",
    "hour": "2[0-4]|[01]?[0-9]",
    "sixty": "[0-5][0-9]",
    "dash": "[-–~〜]| [-–~〜] ",
    "slash": "[/⁄]",
    "day_month": "<day:day>(?P<_mark>[-./])<month:month>",
    "month_day": "<month:month>(?P<_mark>[-./])<day:day>",
    "date_year": "(?P=_mark)(?P<year>[12][0-9]{3}|[0-9]{2})(?![0-9]|[-./][0-9])",
    "before_hyphen": r"[\p{L}\p{M}0-9%)–-]|\.\p{L}\.",
    "unspaced": r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]",
    "sign_start": "(?<!<before_hyphen>)|(?<=<unspaced>)",
    "roman": "(?:[IVXLC]{1,8}|[ivx]{1,7})(?!<letter>)",
    "spelled": r"[\p{L}\p{M}]{1,30}",
    "count": "(?<=<_n:last_number>[ -]?)",
    "not_a_unit": "(?!)",
    "mark": r"[\p{Sc}%‰°٪′″]",
    "end": "(?![0-9]|<decimal_mark>[0-9])<all_worded>",
    "all_worded": "(?! ?(?!<worded_after>)<mark>|(?!<worded_joint>)[-–~〜:/⁄^,][0-9])",
    "phone": r"\([0-9]{2,5}\)[ -]?[0-9]{2,8}(?:[ -][0-9]{2,8}){0,3}|[0-9]{1,5}(?:-[0-9]{1,8}){2,7}",
}


def checked_pattern(key: str, source: str) -> Pattern[str]:
    import regex

    try:
        return compile_pattern(source)
    except regex.error as error:
        raise wrong(key, f"cannot be read: {error}.") from None


def _any_of(characters: Iterable[str]) -> str:
    inside = "".join(map(re.escape, characters))
    return f"[{inside}]" if inside else "(?!)"


class Patterns:
    """A locale's pieces: its own, those made from its marks, and one for each table."""

    def __init__(self, reading: Reading, own: dict[str, str]) -> None:
        self._reading, self._own = reading, own

    @cached_property
    def _pieces(self) -> dict[str, str]:
        reading = self._reading
        integer = "[0-9]{1,40}"
        if reading.grouping:
            groups = f"[0-9]{{0,2}}(?:{_any_of(reading.grouping)}[0-9]{{3}}){{1,12}}"
            lakhs = "|[0-9]?(?:,[0-9]{2}){1,8},[0-9]{3}" if "," in reading.grouping else ""
            spaced = "|[0-9]{0,2}(?: [0-9]{3}){0,11} 000(?![ -][0-9])"
            integer = f"[1-9](?:{groups}{lakhs}{spaced})|{integer}"
        orders = ["<day_month>", "<month_day>"][:: 1 if reading.day_first else -1]
        made = {
            "integer": f"(?>(?:{integer})(?![0-9]))",
            "decimal_mark": _any_of(reading.decimal),
            "letter": r"[\p{L}\p{M}]" if reading.spaced else r"\p{LC}",
            "usual_order": orders[0],
            "other_order": orders[1],
            "worded_joint": _any_of(reading.worded_joints),
            "worded_after": _any_of(reading.worded_marks),
        }
        return SHARED_PIECES | made | self._own

    def check_pieces(self) -> None:
        for name, piece in self._own.items():
            # These are copies of forms' patterns, which migration.py makes.
            if name.startswith("_"):
                continue
            source, _ = self.expand(f"pieces.{name}", piece)
            # A piece may refer to a group that only its form catches.
            checked_pattern(f"pieces.{name}", re.sub(r"\(\?P=\w+\)", "x", source))

    def piece(self, name: str) -> Pattern[str]:
        key = f"pieces.{name}"
        return checked_pattern(key, self.expand(key, f"<{name}>")[0])

    def expand(self, key: str, pattern: str) -> tuple[str, dict[str, Reader]]:
        """The regular expression, and how to read each of its groups."""
        readers: dict[str, Reader] = {}
        source = self._expand(key, pattern, readers, ())
        groups = re.findall(r"\(\?P?<(\w+)>", source)
        return source, dict.fromkeys(groups, self._reading.reader("")) | readers

    def _expand(
        self, key: str, pattern: str, readers: dict[str, Reader], within: tuple[str, ...]
    ) -> str:
        tables = self._reading.tables

        def replace(match: re.Match[str]) -> str:
            group, name = match.groups()
            if name in within:
                raise wrong(f"pieces.{name}", "is made of itself.")
            if name in tables and name not in self._own:
                piece = self._alternation(name)
            else:
                if name not in self._pieces:
                    check_name(key, "piece or table", name, [*self._pieces, *tables])
                piece = self._expand(key, self._pieces[name], readers, (*within, name))
            if not group:
                return f"(?:{piece})"
            readers[group] = self._reading.reader(_READ_AS.get(name, name))
            return f"(?P<{group}>{piece})"

        return re.sub(_REFERENCE, replace, pattern)

    def _alternation(self, name: str) -> str:
        """Any key of a table, the longest first, and never the start of a longer word."""
        keys = sorted(self._reading.tables[name].entries, key=len, reverse=True)
        source = "|".join(map(re.escape, keys)) or "(?!)"
        return "(?i-f:{0})(?!(?<={1}){1})".format(source, self._pieces["letter"])
