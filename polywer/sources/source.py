"""One input file, as readers see it: bytes, or lines of text."""

from __future__ import annotations

import copy
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import IO, Any

from polywer.errors import InputError
from polywer.sources import limits
from polywer.sources.guesses import Guess, Unspoken
from polywer.sources.options import InputOptions
from polywer.sources.storage import Storage

_HEAD_LINES = 200
_HEAD_CHARACTERS = limits.MIB
_BLOCK_CHARACTERS = 1 << 16
_EVIDENCE_BLOCKS = 4
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_BYTES_LITERAL = re.compile(rb"""b(?<!\wb)['"\\]""")
# Files joined by `cat` or `copy` keep their byte order marks and end-of-file marks.
_FILE_MARKS = "\ufeff\x1a"


def without_colours(text: str) -> str:
    """Removes the colour codes from output that was saved from a terminal."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def _cleaned(lines: str) -> str:
    """Whole lines, without the last line feed and what programs add to a text."""
    lines = without_colours(lines).removesuffix("\n")
    if any(mark in lines for mark in _FILE_MARKS):
        return "\n".join(line.strip(_FILE_MARKS) for line in lines.split("\n"))
    return lines


def _encodings_of(language: str | None) -> list[str] | None:
    """Unicode's encodings and the language's own, or None if chardet lists none for it."""
    from chardet import EncodingEra
    from chardet.registry import REGISTRY

    code = (language or "").partition("-")[0]
    usual = [each for each in REGISTRY.values() if each.era & EncodingEra.MODERN_WEB]
    own = [each.name for each in usual if code in each.languages]
    return [*own, *(each.name for each in usual if not each.languages)] if own else None


@dataclass(frozen=True)
class _Survey:
    """What one quick pass over the bytes finds."""

    size: int
    lines: int
    has_nul: bool
    has_bytes_literal: bool
    evidence: bytes  # the first blocks that are more than plain ASCII


class Source:
    """An open input.

    Attributes:
        suffix: in lower case, with the dot, and without a final ".gz".
        declared: the user named this file's format, so a reader need not doubt it.
        details: what the reader found or decided, as JSON values, for the input's record.
        role: "reference" or "hypothesis", or None for a file that has no other side.
        language: the tag of the locale that the user gave, if any.
        guesses: what its reader has asked `is_unspoken` about.
        memo: where a reader may keep work that `recognize` and `read` share.
    """

    def __init__(
        self,
        path: str,
        options: InputOptions | None = None,
        role: str | None = None,
        language: str | None = None,
    ) -> None:
        self._storage = Storage(path)
        self.path = path
        self.name = self._storage.name
        self.suffix = PurePath(path.lower().removesuffix(".gz")).suffix
        self.options = options or InputOptions()
        self.declared = False
        self.role = role
        self.language = language
        self.guesses: dict[Guess, Unspoken] = {}
        self._decisions: Mapping[Guess, bool] = {}
        self.details: dict[str, Any] = {}
        self.memo: dict[str, Any] = {}
        self._notes: dict[str, str] = {}

    def is_unspoken(self, kind: str, likelihood: Unspoken, group: str = "") -> bool:
        """Returns whether to leave out text that may not be speech. Ask before the first segment.

        polywer may then read the file again with the other answer, to weigh the two readings
        against the other side.

        Args:
            kind: "ids", "labels", "sounds", "struck", "times" or "titles".
            likelihood: what this file alone shows.
            group: a name for some of the kind, if they are to be decided apart from the rest.
        """
        if (said := self.options.says_unspoken(kind)) is not None:
            return said
        likelihood = self.guesses.setdefault((kind, group), likelihood)
        return self._decisions.get((kind, group), likelihood >= Unspoken.PROBABLE)

    def again(self, decisions: Mapping[Guess, bool] | None = None) -> Source:
        """Returns the same file as yet unread. `decisions` are other answers for `is_unspoken`."""
        other = copy.copy(self)
        other._decisions = self._decisions if decisions is None else decisions
        other.guesses, other.memo = {}, {}
        other.details = {key: value for key, value in self.details.items() if key == "encoding"}
        other._notes = {key: value for key, value in self._notes.items() if key == "encoding"}
        return other

    def error(self, message: str, line: int | None = None) -> InputError:
        """Returns an error to raise, at a `line` if given. `message` has the cause and remedy."""
        place = self.name if line is None else f"{self.name}, line {line}"
        return InputError(f"{place}: {message}")

    def note(self, message: str, *, topic: str | None = None) -> None:
        """Puts a `message` beside the score. It replaces an earlier one on the same `topic`."""
        self._notes[topic or message] = f"{self.name}: {message}"

    @property
    def notes(self) -> list[str]:
        """The messages that `note` was given, each after the file's name."""
        return list(self._notes.values())

    def open(self) -> AbstractContextManager[IO[bytes]]:
        """Returns the bytes as a stream, unpacked if gzipped, for a `with` block."""
        return self._storage.open()

    def sha256(self) -> str:
        """Returns the file's SHA-256, in hex."""
        return self._storage.sha256()

    def must_fit_in_memory(self, size: int | None = None) -> None:
        """Raises `InputError` for content too large to hold. `size` is an archive's, unpacked."""
        self._storage.refuse_above(limits.WHOLE, self._storage.stored_size)
        self._storage.refuse_above(limits.WHOLE, self.size if size is None else size, "its content")

    @cached_property
    def magic(self) -> bytes:
        """The first 16 bytes."""
        with self.open() as stream:
            return stream.read(16)

    @property
    def size(self) -> int:
        """The number of bytes, once unpacked."""
        return self._survey.size if self._storage.compressed else self._storage.stored_size

    @property
    def line_count(self) -> int:
        """About how many lines there are, found without decoding them."""
        return self._survey.lines

    @property
    def may_have_bytes_literals(self) -> bool:
        """Whether a text file may hold the likes of b'hello', found without decoding it."""
        return self._survey.has_bytes_literal or self._survey.has_nul

    @cached_property
    def head(self) -> list[str]:
        """The first lines, without any empty ones before them. A blank file has none.

        A line is cut off after a million characters or so.
        """
        head: list[str] = []
        characters = 0
        with self._decoded() as stream:
            while len(head) < _HEAD_LINES and characters < _HEAD_CHARACTERS:
                if not (written := stream.readline(_HEAD_CHARACTERS)):
                    break
                if (line := _cleaned(written)).strip() or head:
                    head.append(line)
                    characters += len(written)
        return head

    def lines(self) -> Iterator[str]:
        """Yields every line, without its end. Only LF, CRLF and CR end a line."""
        with self._decoded() as stream:
            while block := stream.read(_BLOCK_CHARACTERS):
                yield from _cleaned(block + stream.readline()).split("\n")

    def text(self) -> str:
        """Returns all of `lines` as one text. Raises `InputError` if it is too large to hold."""
        self.must_fit_in_memory()
        with self._decoded() as stream:
            return _cleaned(stream.read())

    @contextmanager
    def _decoded(self) -> Iterator[IO[str]]:
        encoding = self.encoding
        with self.open() as stream, io.TextIOWrapper(stream, encoding) as text:
            try:
                yield text
            except UnicodeError:
                raise self.error(
                    f"the text is not valid {encoding}. Name its encoding with --encoding, or "
                    "save it as UTF-8.",
                    self._first_undecodable_line(),
                ) from None

    @cached_property
    def encoding(self) -> str:
        """The encoding that the user named, or else the detected one."""
        encoding = self.options.encoding or self._detected_encoding()
        if self._survey.has_nul and b"\0" not in "a".encode(encoding):
            raise self.error(
                "it holds NUL bytes, so it is a binary file or a damaged one. If it is UTF-16, "
                "give --encoding utf-16-le or utf-16-be."
            )
        self.details["encoding"] = encoding = encoding.lower()
        return encoding

    def _detected_encoding(self) -> str:
        import chardet

        evidence = self._survey.evidence
        found = chardet.detect(
            evidence,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(evidence) + 1,
            prefer_superset=True,
            include_encodings=_encodings_of(self.language) if evidence else None,
            empty_input_encoding="utf-8",
        )
        if found["encoding"] is None:
            raise self._not_text(found["mime_type"])
        if not found["encoding"].lower().startswith("utf"):
            message = f"read as {found['encoding']}. If that is wrong, give --encoding."
            self.note(message, topic="encoding")
        return found["encoding"]

    def _not_text(self, mime_type: str | None) -> InputError:
        kind = (mime_type or "").partition("/")[0]
        if kind in ("audio", "video"):
            return self.error(
                f"this is {kind} ({mime_type}), not a transcript. polywer does not recognize "
                "speech: give it the text that your recognizer wrote."
            )
        known = f" ({mime_type})" if mime_type and "octet" not in mime_type else ""
        return self.error(
            f"this is a binary file{known}, not a transcript in a format that polywer reads. "
            "Save it as text. If it is text already, name its encoding with --encoding."
        )

    @cached_property
    def _survey(self) -> _Survey:
        size = lines = blank = open_line = 0
        has_nul = has_literal = False
        evidence: list[bytes] = []
        with self.open() as stream:
            while block := stream.read(limits.MIB):
                last_end = max(block.rfind(b"\n"), block.rfind(b"\r"))
                open_line = open_line + len(block) if last_end < 0 else len(block) - last_end - 1
                self._storage.refuse_above(limits.LINE, open_line, "a line")
                size += len(block)
                self._storage.refuse_above(limits.FILE, size, "its content")
                ends = 0 if last_end < 0 else block.count(b"\n") or block.count(b"\r")
                lines += ends
                # A line with a word in it takes at least two bytes, and most take dozens.
                blank += ends if 3 * ends > 2 * len(block) or not block.strip() else 0
                if blank > limits.BLANK_LINES:
                    raise self.error(
                        f"it has more than the limit of {limits.BLANK_LINES:,} blank lines in "
                        "long runs. Remove them."
                    )
                has_nul = has_nul or b"\0" in block
                has_literal = has_literal or _BYTES_LITERAL.search(block) is not None
                # UTF-16 and ISO-2022 can be made of ASCII bytes alone.
                has_shifts = b"\x1b" in block and b"\x1b$" in block
                plain = block.isascii() and not has_nul and not has_shifts
                if not plain and len(evidence) < _EVIDENCE_BLOCKS:
                    evidence.append(block)
        return _Survey(size, lines, has_nul, has_literal, b"".join(evidence))

    def _first_undecodable_line(self) -> int | None:
        with self.open() as stream, io.TextIOWrapper(stream, self.encoding, "replace") as text:
            try:
                return next((n for n, line in enumerate(text, 1) if "\ufffd" in line), None)
            except UnicodeError:
                return None
