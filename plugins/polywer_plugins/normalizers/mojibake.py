"""Repairs letters that were stored in UTF-8 and once read as Windows-1252: "cafÃ©" is "café"."""

import re
from collections.abc import Iterator
from functools import partial
from unicodedata import normalize

from polywer.plugin import EditAt, Normalizer, Replacement, Rule, Settings, Text

# The bytes that continue a character in UTF-8, as Windows-1252 shows them.
_FOLLOWER = "[\x80-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
# A Latin letter, dash or quotation mark in UTF-8 that was decoded as Windows-1252. Capitals before
# a closing quote, as in "IRMÃ”", are valid text and do not match.
_DAMAGED = rf"(?:(?<=[a-z])[Ã-Å]{_FOLLOWER}|[Ã-Å](?![’\xa0\xad]){_FOLLOWER}(?=[a-z]))|â€{_FOLLOWER}"


def _repaired(damaged: str) -> str:
    # Windows leaves five bytes undefined, and passes them through as control characters.
    encoded = (each.encode("latin-1" if each < "\xa0" else "cp1252") for each in damaged)
    return b"".join(encoded).decode()


def _find(text: str, at: int) -> tuple[int, int, Replacement] | None:
    found = re.compile(_DAMAGED).match(text, at)
    return (*found.span(), _repaired(found[0])) if found else None


def _rules(_: Settings) -> Iterator[Rule]:
    # The damaged letters may themselves have been decomposed.
    yield Text(partial(normalize, "NFC"), holding="[\u0302\u0303\u0308\u030a]")
    yield EditAt(_find, "[ÃÄÅâ]", followed_by=_FOLLOWER)


MOJIBAKE = Normalizer(
    name="mojibake",
    summary="letters that a wrong encoding has damaged, as in cafÃ©, repaired",
    build=_rules,
)
