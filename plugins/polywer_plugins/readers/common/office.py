"""The zip archives that Word and Excel files are."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from polywer.plugin import PolywerError, Source

if TYPE_CHECKING:
    from zipfile import ZipFile

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def holds(source: Source, folder: str) -> bool:
    """Whether the file is a zip archive with this folder. An old Office file is an error."""
    if source.magic.startswith(_COMPOUND_FILE):
        raise source.error(
            "this is an old Office file (.doc, .xls), or one with a password. Save it as .docx or "
            ".xlsx, without a password."
        )
    if not source.magic.startswith(_ZIP):
        return False
    with archive(source, "zip") as files:
        return any(name.startswith(folder) for name in files.namelist())


@contextmanager
def archive(source: Source, kind: str) -> Iterator[ZipFile]:
    from zipfile import ZipFile

    with damage_explained(source, kind), source.open() as stream, ZipFile(stream) as files:
        parts = [part for part in files.infolist() if "/media/" not in part.filename]
        source.must_fit_in_memory(sum(part.file_size for part in parts))
        yield files


@contextmanager
def damage_explained(source: Source, kind: str) -> Iterator[None]:
    """Libraries for binary formats raise errors of every class when a file is damaged."""
    try:
        yield
    except PolywerError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise source.error(
            f"this is not a valid {kind} file ({cause}). Save or copy it again."
        ) from None
