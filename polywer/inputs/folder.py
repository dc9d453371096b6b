"""A folder of transcripts, each known by its name without the extension."""

from __future__ import annotations

import copy
import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn, TypeAlias, TypeGuard

from polywer.components.reader import Shape
from polywer.errors import InputError
from polywer.inputs import formats
from polywer.inputs.transcript import Table, Transcript, open_transcript
from polywer.sources import limits
from polywer.sources.options import InputOptions
from polywer.sources.source import Source
from polywer.sources.storage import STANDARD_INPUT
from polywer.values.segments import Segment

_HIDDEN = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")
_BACKUPS = ("~", ".bak", ".orig")
# The shapes whose segments have ids or recordings of their own.
NAMED: tuple[Shape, ...] = ("utterances", "turns", "words")


class Folder:
    """The transcripts of one side, which are opened one at a time.

    role, language: as for `Source`.
    files: the path for each name, where a pattern has found them. By default, all in the folder.
    """

    def __init__(
        self,
        path: str,
        options: InputOptions,
        role: str | None,
        language: str | None = None,
        files: Mapping[str, str] | None = None,
    ) -> None:
        self.name = path
        self._options = options
        self._role = role
        self._language = language
        self._records: dict[str, dict[str, Any]] = {}
        self._notes: dict[str, None] = {}
        self._decide: Callable[[str, Transcript], Transcript] = lambda key, transcript: transcript
        self.files = dict(sorted(files.items())) if files else self._list()

    def open(self, key: str) -> Transcript:
        return open_transcript(Source(self.files[key], self._options, self._role, self._language))

    def decided_by(self, decide: Callable[[str, Transcript], Transcript]) -> Folder:
        """The folder with each file passed through `decide`, for pairing with a single file."""
        other = copy.copy(self)
        other._decide = decide
        return other

    def share_with(self, kind: str) -> float:
        """The share of the files whose readers made a guess of this kind. 0.5 if there is one."""
        return self._guesses[kind] / len(self.files) if len(self.files) > 1 else 0.5

    @cached_property
    def _guesses(self) -> Counter[str]:
        return Counter(
            kind for key in self.files for kind in {kind for kind, _ in self.open(key).undecided()}
        )

    def finish(self, key: str, transcript: Transcript) -> None:
        """Keeps what the report needs of a file, so that the rest of it can be freed."""
        self._records[key] = self._records.get(key) or transcript.record()
        self._notes.update(dict.fromkeys(transcript.notes))

    @cached_property
    def shape(self) -> Shape:
        """Its shape against a single file: its files are joined, or each is one recording."""
        first = first_file(self).shape
        return first if first in NAMED else "turns"

    def segments(self) -> Iterator[Segment]:
        for key in self.files:
            transcript = self._decide(key, self.open(key))
            if self._options.missing == "error":
                transcript.refuse_if_empty()
            if transcript.shape == self.shape:
                yield from transcript.segments()
            elif self.shape == "turns" and transcript.shape not in NAMED:
                yield from (replace(part, recording=key) for part in transcript.segments())
            elif not transcript.is_empty:
                raise transcript.source.error(
                    "its format differs in kind from the folder's first file. Move it out, or "
                    "name the format with --ref-format or --hyp-format."
                )
            self.finish(key, transcript)

    def record(self) -> dict[str, Any]:
        import hashlib

        listing = "".join(f"{file['sha256']}  {key}\n" for key, file in self._records.items())
        files = list(self._records.values())
        return {
            "path": self.name,
            "sha256": hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest(),
            "format": ", ".join(sorted({file["format"] for file in files})),
            "encoding": ", ".join(sorted({file["encoding"] for file in files} - {None})) or None,
            "files": files,
        }

    @property
    def notes(self) -> list[str]:
        notes = list(self._notes)
        if len(notes) <= 6:
            return notes
        return [*notes[:5], f"{self.name}: {len(notes) - 5} more notes on its files."]

    def _list(self) -> dict[str, str]:
        found: dict[str, list[Path]] = {}
        for count, path in enumerate(self._walk(), 1):
            if count > limits.FILES_IN_FOLDER:
                raise InputError(
                    f"{self.name}: the folder holds more than the limit of "
                    f"{limits.FILES_IN_FOLDER:,} files. Split it, or use a table."
                )
            key = without_extension(path.relative_to(self.name)).as_posix()
            found.setdefault(unicodedata.normalize("NFC", key), []).append(path)
        if not found:
            raise InputError(f"{self.name}: the folder holds no transcripts. Check the path.")
        return {key: str(self._one_of(found[key])) for key in sorted(found)}

    def _walk(self) -> Iterator[Path]:
        import mimetypes

        def refuse(error: OSError) -> NoReturn:
            raise InputError(f"{error.filename}: cannot be read: {error.strerror}.")

        # Not `guess_type`: the system's own tables differ, and some call subtitles video.
        media = {
            suffix
            for suffix, kind in mimetypes.MimeTypes().types_map[True].items()
            if kind.startswith(("audio/", "video/"))
        } | {".flac", ".m4a", ".mkv", ".ogg", ".sph", ".wma"}
        visited = set()
        for parent, folders, names in os.walk(self.name, onerror=refuse, followlinks=True):
            if (real := os.path.realpath(parent)) in visited:
                folders.clear()
                continue
            visited.add(real)
            folders[:] = sorted(name for name in folders if not name.lower().startswith(_HIDDEN))
            for name in names:
                path = Path(parent, name)
                if not is_stray(name) and path.suffix.lower() not in media:
                    yield path

    def _one_of(self, paths: list[Path]) -> Path:
        declared = self._options.format_of(self._role)
        if declared and len(paths) > 1:
            suffixes = tuple(formats.named(declared).suffixes)
            own = [p for p in paths if p.name.lower().removesuffix(".gz").endswith(suffixes)]
            paths = own or paths
        if len(paths) > 1:
            option = "--hyp-format" if self._role == "hypothesis" else "--ref-format"
            raise InputError(
                f"{self.name}: {' and '.join(sorted(path.name for path in paths))} differ only "
                f"in their extension. Choose a format with {option}, or keep one of them."
            )
        return paths[0]


Side: TypeAlias = Transcript | Folder


def is_stray(name: str) -> bool:
    """Whether a file is one that systems and editors leave behind."""
    return name.lower().startswith(_HIDDEN) or name.lower().endswith(_BACKUPS)


def first_file(side: Side) -> Transcript:
    return side.open(next(iter(side.files))) if isinstance(side, Folder) else side


def holds_both_sides(side: Side) -> TypeGuard[Table]:
    return isinstance(side, Table) and side.columns.has_both_sides


def open_side(
    path: str, options: InputOptions, role: str | None, language: str | None = None
) -> Side:
    # Unlike `Path.is_dir`, this leaves every fault to be told when the file is opened.
    is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112
    if is_folder:
        return Folder(path, options, role, language)
    return open_transcript(Source(path, options, role, language))


def open_alone(path: str, options: InputOptions) -> Side:
    """A file or a folder that has no other side."""
    role = "hypothesis" if options.hyp_columns and not options.ref_column else None
    side = open_side(path, options, role)
    if isinstance(side, Transcript):
        side.refuse_if_empty(has_partner=False)
    return side


def without_extension(path: Path) -> Path:
    if path.suffix.lower() == ".gz":
        path = path.with_suffix("")
    # In "call.1" and "call.2" the number is part of the name.
    return path if path.suffix[1:].isdigit() else path.with_suffix("")
