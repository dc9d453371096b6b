"""A digest of the references behind a score, which tells whether two scores can be ranked."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

_BYTES = 12
_MODULUS = 1 << 8 * _BYTES


class References:
    """The sum of a hash of each reference, so order does not count and batches add up.

    A text scored whole and the same text scored line by line have different digests. Ids are left
    out, as formats name the same utterance differently. The texts are read on first use.
    """

    __slots__ = ("_source",)

    def __init__(self, source: Iterable[str] | int) -> None:
        self._source = source

    def value(self) -> int:
        source = self._source
        if not isinstance(source, int):
            total, empty = 0, blake2b(digest_size=_BYTES)
            for text in source:
                hashed = empty.copy()
                hashed.update(text.encode("utf-8", "surrogatepass"))
                total += int.from_bytes(hashed.digest())
            source = self._source = total % _MODULUS
        return source

    @property
    def digest(self) -> str:
        return self.value().to_bytes(_BYTES).hex()

    @classmethod
    def from_digest(cls, digest: str) -> References:
        return cls(int(digest, 16) % _MODULUS)

    def __add__(self, other: References) -> References:
        return References((self.value() + other.value()) % _MODULUS)

    def __reduce__(self) -> tuple[Any, ...]:
        return References, (self.value(),)
