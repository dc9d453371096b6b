"""Choose a file's reader, from its content first and its name second."""

from __future__ import annotations

from collections.abc import Iterable

from polywer.inputs.reader import Fit, Reader
from polywer.inputs.source import Source


def readers() -> list[Reader]:
    from polywer.registry import registry

    return [entry.component for entry in registry().all("reader")]


def named(name: str) -> Reader:
    from polywer.registry import registry

    reader: Reader = registry().get("reader", name.lower()).component
    return reader


def choose(source: Source) -> Reader:
    # Binary formats go first, as looking at a file's lines means decoding it.
    binary = (reader for reader in readers() if reader.binary)
    if found := _best(source, (reader for reader in binary if reader.recognize(source))):
        return found
    if found := _best(source, (reader for reader in readers() if not reader.binary)):
        return found
    raise source.error("no reader knows this format. Name one with --input-format.")


def with_ids(source: Source) -> Reader | None:
    """The reader for a text that seemed plain, but is known to have ids."""
    return _best(source, (reader for reader in readers() if reader.shape == "utterances"))


def _best(source: Source, candidates: Iterable[Reader]) -> Reader | None:
    def rank(reader: Reader) -> tuple[int, bool, int, bool]:
        fit = reader.recognize(source)
        by_content = fit if fit > Fit.FALLBACK else Fit.NO
        return by_content, source.suffix in reader.suffixes, fit, reader.shape == "lines"

    ranked = [(rank(reader), reader) for reader in candidates]
    best = max(ranked, key=lambda item: item[0], default=None)
    return best[1] if best and any(best[0][:3]) else None
