"""Remembers what a metric found in each reference, for the next system or epoch."""

from collections.abc import Callable
from typing import Generic, TypeVar

from polywer.plugin import Side

_MOST_CHARACTERS = 1_000_000

Found = TypeVar("Found")


class PerReference(Generic[Found]):
    """Wraps a function that reads only a side's texts and tokens. Do not change its result."""

    def __init__(self, find: Callable[[Side], Found]) -> None:
        self._find = find
        self._known: dict[tuple[str, str], Found] = {}
        self._characters = 0

    def __call__(self, reference: Side) -> Found:
        key = reference.given, reference.text
        found = self._known.get(key)
        if found is None:
            self._characters += len(reference.given) + 1
            if self._characters > _MOST_CHARACTERS:
                self._known, self._characters = {}, len(reference.given)
            found = self._known[key] = self._find(reference)
        return found
