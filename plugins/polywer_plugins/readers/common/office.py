"""The zip archives that Word and Excel files are."""

from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from polywer.plugin import PolywerError, Source

_FORMATS_BY_FOLDER = {"word": "docx", "xl": "xlsx"}


def format_of(source: Source) -> str | None:
    """Whether an Office file or a zip archive is "docx", "xlsx" or neither."""
    if not source.magic.startswith(b"PK"):
        raise source.error(
            "this is an old Office file (.doc, .xls), or one with a password. Save it as .docx or "
            ".xlsx, without a password."
        )
    with archive(source, "zip") as files:
        formats = (_FORMATS_BY_FOLDER.get(name.partition("/")[0]) for name in files.namelist())
        return next(filter(None, formats), None)


@contextmanager
def archive(source: Source, kind: str) -> Iterator[ZipFile]:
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
