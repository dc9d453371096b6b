"""Finds the sound file behind a pair, and links it relative to the page."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path, PurePath, PureWindowsPath
from urllib.parse import quote

from polywer.errors import InputError
from polywer.sources.columns import names_audio
from polywer.sources.options import PathLike
from polywer.values.segments import Pair, Segment

# What browsers play, the most widely played first.
SUFFIXES = (".mp3", ".wav", ".m4a", ".flac", ".ogg", ".opus", ".oga", ".aac", ".webm", ".mp4")


def check_folder(folder: PathLike) -> None:
    if not Path(folder).is_dir():
        raise InputError(f"{folder} is not a folder. Give the one that holds the audio files.")


class Audio:
    """The files that a page links. Only those that exist here are linked, and none is opened.

    links: each one's address, as seen from the page.
    """

    def __init__(self, folder: PathLike | None, page: PathLike | None) -> None:
        self.links: list[str] = []
        self._folder = None if folder is None else Path(folder)
        self._page_folder = Path(page).absolute().parent if page else Path.cwd()
        self._numbers: dict[Path, int] = {}
        self._missing: dict[str, None] = {}
        self._names_audio = cache(names_audio)
        self._by_name: dict[str, list[Path]] = {}
        if self._folder is not None:
            check_folder(self._folder)
            files = (path for path in self._folder.rglob("*") if path.suffix.lower() in SUFFIXES)
            for path in sorted(files, key=lambda path: (SUFFIXES.index(path.suffix.lower()), path)):
                self._by_name.setdefault(path.stem, []).append(path)

    def number(self, pair: Pair, segment: Segment, whole_file: bool) -> int | None:
        """An index into `links`. With `whole_file`, the transcript's own file name is tried too."""
        cells = list(self._cells(pair.columns or segment.columns or {}))
        if not cells and self._folder is None:
            return None
        names = [*cells, segment.recording, pair.id]
        if whole_file:
            files = pair.reference_file, pair.hypothesis_file
            names += [PurePath(file).stem for file in files if file]
        candidates = [*self._as_given(cells, pair), *(self._named(name) for name in names if name)]
        path = next((each for each in candidates if each and _is_playable(each)), None)
        if path is None:
            self._missing[next(filter(None, names), "")] = None
            return None
        if path not in self._numbers:
            self._numbers[path] = len(self.links)
            self.links.append(self._link(path))
        return self._numbers[path]

    def notes(self) -> list[str]:
        """Raises `InputError` if a folder was given, and nothing in it fits."""
        example = f", such as {next(iter(self._missing))!r}" if any(self._missing) else ""
        if self._folder is not None and not self.links:
            raise InputError(
                f"{self._folder} has no audio file for any transcript{example}. Name each file "
                f"after its id or recording, ending in one of {', '.join(SUFFIXES)}."
            )
        if self.links and self._missing:
            return [f"no audio was found for {len(self._missing):,} of the transcripts{example}."]
        return []

    def _cells(self, columns: Mapping[str, object]) -> Iterator[str]:
        for name, value in columns.items():
            if self._names_audio(name):
                # Hugging Face's audio columns keep the name under "path".
                cell = value.get("path") if isinstance(value, Mapping) else value
                if isinstance(cell, str) and cell.strip():
                    yield cell.strip()

    def _as_given(self, cells: list[str], pair: Pair) -> Iterator[Path]:
        """A column's path may start at the audio folder, the table's, or the current one."""
        table = Path(pair.reference_file).parent if pair.reference_file else None
        for cell in cells:
            yield from (base / cell for base in (self._folder, table, Path()) if base)

    def _named(self, name: str) -> Path | None:
        """The folder's file of this name. Where subfolders share a name, the path must tell."""
        given = PureWindowsPath(name)
        stem = given.stem if given.suffix.lower() in SUFFIXES else given.name
        paths = self._by_name.get(stem, [])
        if len({path.parent for path in paths}) > 1:
            paths = [path for path in paths if path.parent.name == given.parent.name]
        return paths[0] if len({path.parent for path in paths}) == 1 else None

    def _link(self, path: Path) -> str:
        try:
            relative = os.path.relpath(path, self._page_folder)
        except ValueError:
            raise InputError(f"{path} is on another drive. Write the report to that one.") from None
        return quote(os.fsencode(PurePath(relative).as_posix()))


def _is_playable(path: Path) -> bool:
    # Unlike Path.is_file, this is false for a name that is too long.
    return path.suffix.lower() in SUFFIXES and os.path.isfile(path)  # noqa: PTH113
