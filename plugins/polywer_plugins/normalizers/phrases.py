"""Finds listed phrases in a finished text."""

from collections.abc import Iterator, Mapping

from polywer.plugin import Offers, Wording, compile_pattern


def offer_phrases(wordings: Mapping[str, Wording], spaced: bool) -> Offers:
    """Offers a wording wherever its phrase stands: as whole words, or anywhere if not `spaced`."""
    by_key = {_key(phrase, spaced): wording for phrase, wording in wordings.items() if phrase}
    # Every phrase that starts at a place is wanted, so a search finds only the first unit.
    firsts: dict[str, list[tuple[str, Wording]]] = {}
    for key, wording in by_key.items():
        firsts.setdefault(key.split(" ")[0] if spaced else key[0], []).append((key, wording))
    units = compile_pattern(r"\S+" if spaced else r"\S")

    def find(text: str) -> Iterator[tuple[int, int, Wording]]:
        if firsts.keys().isdisjoint(text.split() if spaced else text):
            return
        for unit in units.finditer(text):
            for key, wording in firsts.get(unit[0], ()):
                end = _end_of(key, text, unit.start(), spaced)
                if end:
                    yield unit.start(), end, wording

    return Offers(find)


def _key(phrase: str, spaced: bool) -> str:
    return phrase if spaced else phrase.replace(" ", "")


def _end_of(key: str, text: str, start: int, spaced: bool) -> int | None:
    if spaced:
        end = start + len(key)
        return end if text.startswith(key, start) and text[end : end + 1] in ("", " ") else None
    for character in key:
        start += text.startswith(" ", start)
        if not text.startswith(character, start):
            return None
        start += 1
    return start
