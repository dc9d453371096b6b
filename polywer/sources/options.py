"""What users can say about their files."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import Any, TypeAlias

from polywer.errors import SettingsError, unknown
from polywer.sources.guesses import KINDS

PathLike: TypeAlias = str | os.PathLike[str]

PAIRINGS = ("id", "line", "document")
MISSING = ("error", "empty", "skip")
FOR_TABLES = ("ref_column", "hyp_column", "id_column", "language_column", "dataset_column", "sheet")
# As the name of the data set column, this pools the data sets.
NO_COLUMN = "none"
_REPEATABLE = ("ref_column", "hyp_column", "also_reference")


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    """Each field is the command-line option of the same name. None means: tell from the files.

    Attributes:
        input_format, ref_format, hyp_format: a reader's name, for both sides or for one.
        encoding: that of the text files.
        id_column, language_column, dataset_column: a table's columns, by name or number.
        sheet, tiers: a workbook's sheet, and the tiers of an annotation file.
        pair: "id", "line" or "document".
        missing: what a text without a partner is: an "error", scored against "empty", or to "skip".
        ref_column: one name, or several for a table that holds several references.
        also_reference: the path of a further reference, or several.
        hyp_column: one name, or several for a table that holds several systems.
        spoken, unspoken: of "ids", "labels", "times", "titles", "sounds" and "struck", with
            commas between.
    """

    input_format: str | None = None
    ref_format: str | None = None
    hyp_format: str | None = None
    encoding: str | None = None
    ref_column: str | Sequence[str] | None = None
    also_reference: PathLike | Sequence[PathLike] | None = None
    hyp_column: str | Sequence[str] | None = None
    id_column: str | None = None
    language_column: str | None = None
    dataset_column: str | None = None
    sheet: str | None = None
    tiers: str | None = None
    pair: str | None = None
    missing: str = "error"
    spoken: str | None = None
    unspoken: str | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "InputOptions":
        """Returns the options for a caller's `keywords`. Raises `SettingsError` for a bad one."""
        known = [field.name for field in fields(cls)]
        for name, value in keywords.items():
            if name not in known:
                raise SettingsError(unknown("option for reading", name, known))
            several = name in _REPEATABLE and isinstance(value, list | tuple)
            kind = str | os.PathLike if name == "also_reference" else str
            if not all(isinstance(each, kind | None) for each in (value if several else [value])):
                raise SettingsError(f"{name} must be a str, even for a number, not {value!r:.40}.")
        return cls(**keywords)

    def __post_init__(self) -> None:
        if self.pair is not None and self.pair not in PAIRINGS:
            raise SettingsError(unknown("way to pair", self.pair, PAIRINGS))
        if self.missing not in MISSING:
            raise SettingsError(unknown("way to treat missing texts", self.missing, MISSING))
        for kind in _kinds(self.spoken) + _kinds(self.unspoken):
            if kind not in KINDS:
                raise SettingsError(unknown("kind of text", kind, KINDS))
            if kind in _kinds(self.spoken) and kind in _kinds(self.unspoken):
                raise SettingsError(f"--spoken and --unspoken both name {kind}. Leave out one.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise SettingsError(
                f"unknown encoding {self.encoding!r}. Give a name such as utf-8, cp1252 or gbk."
            ) from None

    @property
    def hyp_columns(self) -> list[str]:
        """`hyp_column` as a list."""
        return _listed(self.hyp_column)

    @property
    def ref_columns(self) -> list[str]:
        """`ref_column` as a list."""
        return _listed(self.ref_column)

    @property
    def also_references(self) -> list[str]:
        """`also_reference` as a list."""
        return _listed(self.also_reference)

    @property
    def record(self) -> dict[str, Any]:
        """The options that were given, as a saved result holds them. It lists paths separately."""
        columns = self.ref_columns
        given = asdict(self) | {
            "ref_column": columns[0] if len(columns) == 1 else columns,
            "hyp_column": self.hyp_columns,
            "also_reference": None,
        }
        return {name: value for name, value in given.items() if value}

    @cached_property
    def text_columns(self) -> list[str]:
        """Every column that the user named as holding a transcript."""
        return [name for name in (*self.ref_columns, *self.hyp_columns) if name]

    def format_of(self, role: str | None) -> str | None:
        """Returns the format that the user named for files in a `role`, such as "reference"."""
        by_role = {"reference": self.ref_format, "hypothesis": self.hyp_format}
        return by_role.get(role or "") or self.input_format

    def says_unspoken(self, kind: str) -> bool | None:
        """Returns whether the user said that a `kind` of text was not spoken, or None if unsaid."""
        if kind in _kinds(self.unspoken):
            return True
        return False if kind in _kinds(self.spoken) else None


def _listed(given: PathLike | Sequence[PathLike] | None) -> list[str]:
    several = [given] if isinstance(given, str | os.PathLike) else given or ()
    return [os.fspath(each) for each in several if each]


def _kinds(names: str | None) -> list[str]:
    return names.replace(",", " ").split() if names else []
