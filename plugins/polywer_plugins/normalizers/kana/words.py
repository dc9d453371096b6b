"""What Sudachi's dictionary knows of a word, and whether two homophones are one word."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from polywer_plugins import sudachi

TO_KATAKANA = {point: point + 0x60 for point in range(ord("ぁ"), ord("ゖ") + 1)}
_HIRAGANA = frozenset(map(chr, range(ord("ぁ"), ord("ゟ") + 1)))
_KANA = frozenset(map(chr, range(ord("ぁ"), ord("ヿ") + 1)))
# Particles, auxiliaries and conjunctions. The は of 私は is not 歯, although まで may be 迄.
_GRAMMAR = {"助詞", "助動詞", "接続詞"}
_SUFFIX = "接尾辞"
_NAME = "固有名詞"
_MOST_KEPT = 50_000


class Word(NamedTuple):
    """`readings` are in katakana, `standard` is its usual spelling, `part` its part of speech."""

    surface: str
    readings: tuple[str, ...]
    standard: str
    part: str


# By surface and id in the dictionary.
_words: dict[tuple[str, int], Word] = {}


def word_of(morpheme: Any, surface: str) -> Word:
    key = surface, morpheme.word_id()
    if word := _words.get(key):
        return word
    part, kind = morpheme.part_of_speech()[:2]
    readings = {surface.translate(TO_KATAKANA)}
    # Sudachi can read some Latin words too, but those are for the step `transliteration`.
    if not (_KANA.issuperset(surface) or surface.isascii()):
        readings.update([morpheme.reading_form()], _listed_readings(surface, part))
    if kind == _NAME:
        part = _NAME
    if len(_words) > _MOST_KEPT:
        _words.clear()
    word = Word(surface, tuple(sorted(readings - {""})), morpheme.normalized_form(), part)
    return _words.setdefault(key, word)


def doubled(word: Word) -> Word:
    """A word's first kanji twice. The text has 人人, but only 人々 is known to be ひとびと."""
    marked = f"{word.surface[0]}々"
    return Word(marked, _listed_readings(marked, None), marked, word.part)


@lru_cache(maxsize=20_000)
def _listed_readings(surface: str, part: str | None) -> tuple[str, ...]:
    """Every reading of a word in its part of speech, since 明日 is あした as well as あす."""
    entries = sudachi.dictionary().lookup(surface)
    return tuple(
        entry.reading_form()
        for entry in entries
        if part is None or entry.part_of_speech()[0] in (part, _SUFFIX)
    )


def _kanji(texts: Iterable[str]) -> list[str]:
    return [character for text in texts for character in text if character not in _KANA]


@lru_cache(maxsize=20_000)
def _standard_forms(surface: str) -> frozenset[str]:
    return frozenset(entry.normalized_form() for entry in sudachi.dictionary().lookup(surface))


def are_spellings(*sides: Sequence[Word]) -> bool:
    """Whether two homophones are one word: 子供 and 子ども are, and 橋 and 箸 are not."""
    simpler, fuller = sorted(sides, key=lambda side: len(_kanji(word.surface for word in side)))
    fewer, more = (_kanji(word.surface for word in side) for side in (simpler, fuller))
    remaining = iter(more)
    if not all(character in remaining for character in fewer):
        return False
    if fewer == more or [word.standard for word in simpler] == [word.standard for word in fuller]:
        return True
    parts = {word.part for word in simpler}
    # Sudachi takes a counter in kana, such as にん, for particles.
    if parts <= _GRAMMAR:
        return [word.part for word in fuller] == [_SUFFIX]
    # Any word may be written in hiragana, and a name in katakana. Otherwise the dictionary must
    # agree, since ヨウ素 is not 要素, nor 切って 切手.
    written = "".join(word.surface for word in simpler)
    if _HIRAGANA.issuperset(written) or (not fewer and {word.part for word in fuller} == {_NAME}):
        return True
    standard = _kanji(word.standard for word in fuller)
    known = [*_standard_forms(written), "".join(word.standard for word in simpler)]
    return any(_kanji([form]) in (standard, more) for form in known)
