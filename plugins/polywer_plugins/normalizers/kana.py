"""Lets a Japanese word match its spelling in kana and its other okurigana, by Sudachi."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from polywer.plugin import Alike, Normalizer, Option, Rule, Settings
from polywer_plugins import sudachi

_TO_KATAKANA = {point: point + 0x60 for point in range(ord("ぁ"), ord("ゖ") + 1)}
_KANA = frozenset(map(chr, range(ord("ぁ"), ord("ヿ") + 1)))
# Particles, auxiliaries and conjunctions. The は of 私は is not 歯, although まで may be 迄.
_GRAMMAR = {"助詞", "助動詞", "接続詞"}
_SUFFIX = "接尾辞"
# In characters: the context that Sudachi is shown, and how far the two sides may be out of step.
_CONTEXT = 8
_DRIFT = 40
# A longer run is analysed in pieces, since Sudachi caps its input.
_LONGEST_RUN = 4000
_MOST_WORDS = 4


class _Word(NamedTuple):
    start: int
    end: int
    surface: str
    readings: tuple[str, ...]
    standard: str
    part: str


@lru_cache(maxsize=20_000)
def _listed_readings(surface: str, part: str | None) -> tuple[str, ...]:
    """Every reading of a word in its part of speech, since 明日 is あした as well as あす."""
    entries = sudachi.dictionary().lookup(surface)
    return tuple(
        entry.reading_form()
        for entry in entries
        if part is None or entry.part_of_speech()[0] in (part, _SUFFIX)
    )


@lru_cache(maxsize=2000)
def _words(text: str) -> dict[int, list[_Word]]:
    """The words of a text, by the offset at which they start."""
    words: dict[int, list[_Word]] = {}
    for morpheme in sudachi.morphemes(text):
        start, end, surface = morpheme.begin(), morpheme.end(), morpheme.surface()
        part = morpheme.part_of_speech()[0]
        readings = {surface.translate(_TO_KATAKANA)}
        if not _KANA.issuperset(surface):
            readings.update([morpheme.reading_form()], _listed_readings(surface, part))
        standard, said = morpheme.normalized_form(), tuple(sorted(readings - {""}))
        words[start] = [_Word(start, end, surface, said, standard, part)]
        # The repetition mark has been written out, but only 人々 is known to be ひとびと.
        if surface[:1] not in _KANA and text.startswith(surface[:1] * 2, start):
            marked = f"{surface[:1]}々"
            said = _listed_readings(marked, None)
            words[start].append(_Word(start, start + 2, marked, said, marked, part))
    return words


def _homophones(
    sides: Sequence[dict[int, list[_Word]]],
    taken: tuple[tuple[_Word, ...], tuple[_Word, ...]],
    said: tuple[str, str],
    places: tuple[int, int],
) -> Iterator[tuple[tuple[_Word, ...], tuple[_Word, ...]]]:
    """Reads words from whichever side is behind, until both have said the same."""
    if said[0] and said[0] == said[1]:
        yield taken
        return
    behind = int(len(said[1]) < len(said[0]))
    if len(taken[behind]) == _MOST_WORDS or not said[1 - behind].startswith(said[behind]):
        return
    for word in sides[behind].get(places[behind], ()):
        for reading in word.readings:
            if behind:
                ahead = (taken[0], (*taken[1], word)), (said[0], said[1] + reading)
                yield from _homophones(sides, *ahead, (places[0], word.end))
            else:
                ahead = ((*taken[0], word), taken[1]), (said[0] + reading, said[1])
                yield from _homophones(sides, *ahead, (word.end, places[1]))


def _are_spellings(one: Sequence[_Word], other: Sequence[_Word]) -> bool:
    """Whether two homophones are one word: 子供 and 子ども are, and 橋 and 箸 are not."""
    kanji = [[c for word in side for c in word.surface if c not in _KANA] for side in (one, other)]
    fewer, more = sorted(kanji, key=len)
    remaining = iter(more)
    if not all(character in remaining for character in fewer):
        return False
    parts = [{word.part for word in side} for side in (one, other)]
    # Sudachi takes a counter in kana, such as にん, for particles.
    if more and {_SUFFIX} not in parts and any(side <= _GRAMMAR for side in parts):
        return [word.standard for word in one] == [word.standard for word in other]
    return True


def _find(
    reference: str, start: int, end: int, hypothesis: str, other_start: int, other_end: int
) -> Iterator[tuple[int, int, int, int]]:
    if max(end - start, other_end - other_start) > _LONGEST_RUN:
        middle, other_middle = (start + end) // 2, (other_start + other_end) // 2
        yield from _find(reference, start, middle, hypothesis, other_start, other_middle)
        yield from _find(reference, middle, end, hypothesis, other_middle, other_end)
        return
    first, other_first = max(start - _CONTEXT, 0), max(other_start - _CONTEXT, 0)
    left = reference[first : end + _CONTEXT]
    right = hypothesis[other_first : other_end + _CONTEXT]
    sides = _words(left), _words(right)
    stretch = len(right) / (len(left) or 1)
    # A word that ends where the run starts may be the one that lacks its okurigana.
    for at, words in sides[0].items():
        if not (first + at <= end and first + words[-1].end >= start):
            continue
        place = int(at * stretch)
        for other_at in range(max(place - _DRIFT, 0), min(place + _DRIFT, len(right))):
            if other_at not in sides[1] or other_first + other_at > other_end:
                continue
            for one, other in _homophones(sides, ((), ()), ("", ""), (at, other_at)):
                until, other_until = one[-1].end, other[-1].end
                if left[at:until] != right[other_at:other_until] and _are_spellings(one, other):
                    yield (
                        first + at,
                        first + until,
                        other_first + other_at,
                        other_first + other_until,
                    )


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["match"]:
        yield Alike(_find, holding="[ぁ-ヿ]")


KANA = Normalizer(
    name="kana",
    summary="a Japanese word matches its kana spelling and its other okurigana",
    revision=2,
    options={"match": Option(True, "whether a word in kanji matches the same word in kana")},
    libraries=lambda settings: sudachi.LIBRARIES if settings["match"] else [],
    build=_rules,
)
