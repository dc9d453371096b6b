"""Write a file whole or not at all, and never over an input."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from polywer.errors import InputError
from polywer.sources.options import PathLike


def check_output(path: PathLike, inputs: Iterable[PathLike]) -> None:
    """Refuse a path that cannot or must not be written. Call it before long work, to fail early."""
    with _explained(path):
        target = Path(path).resolve()
        for given in inputs:
            if _is_part_of(target, given):
                raise InputError(
                    f"{path} is an input of this run, or in a folder that is. Choose another path "
                    "for the output."
                )
        if target.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file to write.")
        if not target.parent.is_dir():
            raise InputError(f"{path}: the folder does not exist. Create it first.")


@contextmanager
def open_output(path: PathLike, inputs: Iterable[PathLike]) -> Iterator[IO[bytes]]:
    """A binary file that takes the place of `path` only if the block ends without an error."""
    check_output(path, inputs)
    with _explained(path):
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device such as /dev/stdout cannot be replaced.
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = target.with_name(f".polywer-{os.urandom(8).hex()}.part")
        try:
            with draft.open("xb") as stream:
                with suppress(FileNotFoundError):
                    draft.chmod(target.stat().st_mode & 0o777)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_output(path: PathLike, content: str | bytes, inputs: Iterable[PathLike]) -> None:
    """Write `content`, as UTF-8 if it is text."""
    with open_output(path, inputs) as stream:
        stream.write(content.encode(errors="replace") if isinstance(content, str) else content)


def _is_part_of(target: Path, given: PathLike) -> bool:
    if not target.exists():
        return False
    if os.fspath(given) == "-":
        # Standard input may be redirected from the very file.
        with suppress(OSError):
            return target.is_file() and os.path.samestat(os.fstat(0), target.stat())
        return False
    source = Path(given)
    if source.is_dir():
        files = (Path(top, name) for top, _, names in os.walk(source) for name in names)
        return any(file.exists() and target.samefile(file) for file in files)
    return source.exists() and target.samefile(source)


@contextmanager
def _explained(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}.") from None
