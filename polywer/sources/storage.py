"""Bytes that can be read more than once, whether they come from a file, a pipe or gzip."""

from __future__ import annotations

import io
import os
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from polywer.errors import InputError
from polywer.sources import limits

STANDARD_INPUT = "-"
_BUFFER = 1 << 16
_PIPE_IN_MEMORY = 64 * limits.MIB


class Storage:
    def __init__(self, path: str) -> None:
        self.name = "standard input" if path == STANDARD_INPUT else path
        self._path = Path(path)
        self._piped: bytes | None = None
        with self._explained():
            if path == STANDARD_INPUT:
                if sys.stdin is None or sys.stdin.isatty():
                    raise InputError("standard input: nothing is piped in. Give a file's path.")
                self._keep(sys.stdin.buffer)
            elif not self._path.is_file():
                with self._path.open("rb") as pipe:
                    self._keep(pipe)
            self.stored_size = (
                self._path.stat().st_size if self._piped is None else len(self._piped)
            )
            self.refuse_above(limits.FILE, self.stored_size)
            with self._stored() as stream:
                self.compressed = stream.read(3) == b"\x1f\x8b\x08"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The content from its start, decompressed."""
        with self._explained(), self._stored() as stream:
            if not self.compressed:
                yield stream
                return
            import gzip
            import zlib

            try:
                with gzip.GzipFile(fileobj=stream, mode="rb") as unpacked:
                    yield cast("IO[bytes]", unpacked)
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise InputError(
                    f"{self.name}: the gzip file is damaged or cut short ({error}). Copy it again."
                ) from None

    def sha256(self) -> str:
        """The digest of the file as it is stored, which is what `sha256sum` prints."""
        import hashlib

        with self._explained(), self._stored() as stream:
            return hashlib.file_digest(cast("io.BufferedReader", stream), "sha256").hexdigest()

    def refuse_above(self, limit: int, size: int, what: str = "the file") -> None:
        if size > limit:
            raise InputError(
                f"{self.name}: {what} is larger than the limit of {limits.describe(limit)}. "
                "If it is a transcript, split it."
            )

    def _stored(self) -> IO[bytes]:
        return (
            io.BytesIO(self._piped) if self._piped is not None else self._path.open("rb", _BUFFER)
        )

    def _keep(self, pipe: IO[bytes]) -> None:
        """A pipe can be read only once, so keep it: in the cache folder, if it is long."""
        block = pipe.read(_PIPE_IN_MEMORY)
        if len(block) < _PIPE_IN_MEMORY:
            self._piped = block
            return
        import tempfile

        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "polywer"
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, prefix="pipe-", delete=False) as copy:
            self._path = Path(copy.name)
            weakref.finalize(self, self._path.unlink, missing_ok=True)
            while block:
                self.refuse_above(limits.FILE, copy.tell() + len(block))
                copy.write(block)
                block = pipe.read(limits.MIB)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise InputError(f"{self.name}: no such file or folder. Check the path.") from None
        except OSError as error:
            raise InputError(f"{self.name}: cannot be read: {error.strerror or error}.") from None
