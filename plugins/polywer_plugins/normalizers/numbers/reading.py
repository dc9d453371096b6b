"""How a locale writes numbers, and how the text that a group caught becomes a value."""

from __future__ import annotations

import re
from functools import lru_cache

from polywer.plugin import Settings

from .notation import Notation, only_digits
from .tables import Reader
from .values import Value
from .verbalizer import Verbalizer

_DIGITS = re.compile("[0-9]+")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_ROMAN_DIGITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
ROMAN = {
    tens.translate(str.maketrans("IVX", "XLC")) + ones: str(10 * ten + one)
    for ten, tens in enumerate(_ROMAN_DIGITS)
    for one, ones in enumerate(_ROMAN_DIGITS)
    if ten or one
}
# Alone, these letters are far more often something else.
SURE_ROMAN = ROMAN.keys() - {"I", "L", "C"}


class Reading:
    """A locale's marks, and a reader for each kind of group.

    worded_joints, worded_marks: the marks between two numbers, and after one, that it can say.
    """

    def __init__(self, settings: Settings, verbalizer: Verbalizer) -> None:
        self.spaced, self.day_first, self.tables = (
            settings.spaced,
            settings["day_first"],
            verbalizer.tables,
        )
        self.decimal, self.grouping = _marks(settings, verbalizer)
        self.notation = Notation(self.decimal, self.grouping, self.spaced, self.tables["scales"])
        joints = self.tables["joints"].entries
        self.worded_joints = "".join(
            mark for mark in joints if len(mark) == 1 and verbalizer.wordings(joints[mark], "say")
        )
        # A locale that has named its marks has no other use for a comma between digits.
        if self.grouping or "," in self.decimal:
            self.worded_joints += ","
        keys = [*self.tables["units"].entries, *self.tables["currencies"].entries]
        self.worded_marks = "".join(key[0] for key in keys if not key[0].isalpha())
        self._readers: dict[str, Reader] = {
            **dict.fromkeys(["integer", "number", "decimal"], self.notation.value_of),
            "cents": _cents,
            "mixed_half": lambda written: Value(written, f"{_DIGITS.findall(written)[0]}.5"),
            "grouped": lambda written: Value(written, only_digits(written)),
            "amount": lambda written: Value(written, self.notation.total_of(written)),
            "roman": lambda written: _roman(written) if written.upper() in SURE_ROMAN else None,
            "any_roman": _roman,
            "spelled": verbalizer.spelled,
            **{name: lru_cache(1024)(table.find) for name, table in self.tables.items()},
        }

    def reader(self, name: str) -> Reader:
        """The reader for a table or one of the scanner's primitives. Any other gives digits."""
        return self._readers.get(name, _runs_of_digits)


def _marks(settings: Settings, verbalizer: Verbalizer) -> tuple[str, str]:
    """The decimal and the grouping marks."""
    decimal, grouping = "".join(settings["decimal"]), "".join(settings["grouping"])
    if decimal or not verbalizer.cldr or not settings["cldr_tables"]:
        return decimal or ".", grouping
    decimal, group = verbalizer.cldr.mark("decimal"), verbalizer.cldr.mark("group")
    if decimal != ",":
        return decimal + "٫", grouping or group + "٬"
    # Where the comma is the decimal mark, people also write a point for it, and spaces group.
    return ",.", grouping or group + " "


def _runs_of_digits(written: str) -> Value:
    if written.isascii() and written.isdigit():
        return Value(written, written)
    return Value(written, " ".join(_DIGITS.findall(written.translate(_SUPERSCRIPTS))) or None)


def _cents(written: str) -> Value | None:
    """The decimals of a price as hundredths: the 5 of 1.5 is 50."""
    hundredths = written.rstrip("0").ljust(2, "0")
    return Value(written, hundredths) if len(hundredths) == 2 else None


def _roman(written: str) -> Value | None:
    digits = ROMAN.get(written.upper())
    return Value(written, digits) if digits else None
