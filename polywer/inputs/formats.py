"""Chooses a file's reader, from its content first and its name second."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from polywer.components.reader import Fit, Reader
from polywer.components.registry import registry
from polywer.sources.source import Source
from polywer.values.segments import Segment

# Suffixes that tell no format.
_PLAIN = ("", ".txt")


def _readers(source: Source) -> list[Reader]:
    """The built-in readers, and a plugin's if the file has a suffix that no built-in lists."""
    entries = registry().all("reader")
    own = [entry.component for entry in entries if entry.built_in]
    if source.suffix in _PLAIN or any(source.suffix in reader.suffixes for reader in own):
        return own
    claiming = (entry for entry in entries if source.suffix in entry.component.suffixes)
    return own + [named(entry.component.name) for entry in claiming]


def named(name: str) -> Reader:
    entry = registry().get("reader", name if name in registry().names("reader") else name.lower())
    reader: Reader = entry.component
    if entry.built_in:
        return reader

    def recognize(source: Source) -> Fit:
        try:
            return reader.recognize(source)
        except Exception as error:
            raise entry.wrap_error(error) from error

    def read(source: Source) -> Iterator[Segment]:
        try:
            yield from reader.read(source)
        except Exception as error:
            raise entry.wrap_error(error) from error

    return replace(reader, recognize=recognize, read=read)


def choose(source: Source) -> Reader:
    # Binary formats go first, as looking at a file's lines means decoding it.
    binary = (reader for reader in _readers(source) if reader.binary)
    if found := _best(source, (reader for reader in binary if reader.recognize(source))):
        return found
    if found := _best(source, (reader for reader in _readers(source) if not reader.binary)):
        return found
    raise source.error("no reader knows this format. Name one with --input-format.")


def with_ids(source: Source) -> Reader | None:
    """The reader for a text that seemed plain, but is known to have ids."""
    return _best(source, (reader for reader in _readers(source) if reader.shape == "utterances"))


def plain(source: Source) -> Reader:
    """The reader of last resort for lines of text."""
    own: list[Reader] = [entry.component for entry in registry().all("reader") if entry.built_in]
    return next(each for each in own if each.shape == "lines" and each.recognize(source))


def _best(source: Source, candidates: Iterable[Reader]) -> Reader | None:
    """A reader that claims the content wins, then one with the suffix, then a fallback."""

    def rank(reader: Reader) -> tuple[int, bool, int, bool]:
        fit = reader.recognize(source)
        by_content = fit if fit > Fit.FALLBACK else Fit.NO
        return by_content, source.suffix in reader.suffixes, fit, reader.shape == "lines"

    ranked = [(rank(reader), reader) for reader in candidates]
    best = max(ranked, key=lambda item: item[0], default=None)
    return best[1] if best and any(best[0][:3]) else None
