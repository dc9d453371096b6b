"""Lets a Japanese word match its spelling in kana and its other okurigana, by Sudachi."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from polywer.plugin import Alike, Normalizer, Option, Rule, Settings
from polywer_plugins import sudachi

_TO_KATAKANA = {point: point + 0x60 for point in range(ord("ぁ"), ord("ゖ") + 1)}
_HIRAGANA = frozenset(map(chr, range(ord("ぁ"), ord("ゟ") + 1)))
_KANA = frozenset(map(chr, range(ord("ぁ"), ord("ヿ") + 1)))
# Particles, auxiliaries and conjunctions. The は of 私は is not 歯, although まで may be 迄.
_GRAMMAR = {"助詞", "助動詞", "接続詞"}
_SUFFIX = "接尾辞"
_NAME = "固有名詞"
# In characters: the context that Sudachi is shown, and how far the two sides may be out of step.
_CONTEXT = 6
_DRIFT = 40
# A longer run is analysed in pieces, since Sudachi caps its input.
_LONGEST_RUN = 4000
_MOST_WORDS = 4
_MOST_ENTRIES = 50_000
_LONGEST_OKURIGANA = 2


class _Word(NamedTuple):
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


# What is known of each entry of Sudachi's dictionary that has been met, by its surface and id.
_entries: dict[tuple[str, int], tuple[tuple[str, ...], str, str]] = {}


def _entry(morpheme: Any, surface: str) -> tuple[tuple[str, ...], str, str]:
    """A word's readings, its standard spelling and its part of speech."""
    key = surface, morpheme.word_id()
    if entry := _entries.get(key):
        return entry
    part, kind = morpheme.part_of_speech()[:2]
    readings = {surface.translate(_TO_KATAKANA)}
    # Sudachi can read some Latin words too, but those are for the step `transliteration`.
    if not (_KANA.issuperset(surface) or surface.isascii()):
        readings.update([morpheme.reading_form()], _listed_readings(surface, part))
    if kind == _NAME:
        part = _NAME
    if len(_entries) > _MOST_ENTRIES:
        _entries.clear()
    entry = _entries[key] = tuple(sorted(readings - {""})), morpheme.normalized_form(), part
    return entry


def _words(text: str) -> dict[int, list[_Word]]:
    """The words of a text, by the offset at which they start."""
    words: dict[int, list[_Word]] = {}
    start = 0
    # Sudachi takes only valid UTF-8, so a lone surrogate becomes a question mark.
    for morpheme in sudachi.morphemes(text.encode(errors="replace").decode()):
        if not (surface := morpheme.surface()):
            continue
        word = _Word(start + len(surface), surface, *_entry(morpheme, surface))
        words[start] = [word]
        # The repetition mark has been written out, but only 人々 is known to be ひとびと.
        if text.startswith(surface[0], start + 1) and surface[0] not in _KANA:
            marked = f"{surface[0]}々"
            said = _listed_readings(marked, None)
            words[start].append(_Word(start + 2, marked, said, marked, word.part))
        start = word.end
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
    if len(taken[behind]) == _MOST_WORDS:
        return
    owed = said[1 - behind][len(said[behind]) :]
    for word in sides[behind].get(places[behind], ()):
        for reading in word.readings:
            if not (reading.startswith(owed) or owed.startswith(reading)):
                continue
            if behind:
                ahead = (taken[0], (*taken[1], word)), (said[0], said[1] + reading)
                yield from _homophones(sides, *ahead, (places[0], word.end))
            else:
                ahead = ((*taken[0], word), taken[1]), (said[0] + reading, said[1])
                yield from _homophones(sides, *ahead, (word.end, places[1]))


def _kanji(texts: Iterable[str]) -> list[str]:
    return [character for text in texts for character in text if character not in _KANA]


@lru_cache(maxsize=20_000)
def _standard_forms(surface: str) -> frozenset[str]:
    return frozenset(entry.normalized_form() for entry in sudachi.dictionary().lookup(surface))


def _are_spellings(*sides: Sequence[_Word]) -> bool:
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


def _may_be_spelling(reference: str, start: int, end: int, other: str) -> bool:
    """A quick test. Without a kanji in it, a run is okurigana, or one kana against the other."""
    run = reference[start:end]
    if not _KANA.issuperset(run + other):
        return bool(run and other)
    if not (run and other):
        return not _KANA.issuperset(reference[max(start - _LONGEST_OKURIGANA, 0) : start])
    return not set(run.translate(_TO_KATAKANA)).isdisjoint(other.translate(_TO_KATAKANA))


def _starts(words: dict[int, list[_Word]], start: int, end: int) -> Iterator[tuple[str, int]]:
    """The first kana and the offset of each word in a run, or just before it."""
    for at, spellings in words.items():
        if at <= end and (spellings[0].end >= start or spellings[-1].end >= start):
            for first in {said[0]: None for word in spellings for said in word.readings}:
                yield first, at


def _find(
    reference: str, start: int, end: int, hypothesis: str, other_start: int, other_end: int
) -> Iterator[tuple[int, int, int, int]]:
    run, other = reference[start:end], hypothesis[other_start:other_end]
    if run.translate(_TO_KATAKANA) == other.translate(_TO_KATAKANA):
        yield start, end, other_start, other_end
    elif max(len(run), len(other)) > _LONGEST_RUN:
        middle, other_middle = (start + end) // 2, (other_start + other_end) // 2
        yield from _find(reference, start, middle, hypothesis, other_start, other_middle)
        yield from _find(reference, middle, end, hypothesis, other_middle, other_end)
    elif _may_be_spelling(reference, start, end, other):
        i, j = max(start - _CONTEXT, 0), max(other_start - _CONTEXT, 0)
        left, right = reference[i : end + _CONTEXT], hypothesis[j : other_end + _CONTEXT]
        found = _spellings(left, start - i, end - i, right, other_start - j, other_end - j)
        yield from ((a + i, b + i, c + j, d + j) for a, b, c, d in found)


@lru_cache(maxsize=2000)
def _spellings(
    left: str, start: int, end: int, right: str, other_start: int, other_end: int
) -> list[tuple[int, int, int, int]]:
    """The stretches of two short texts, at a run of errors, that are spellings of one word."""
    sides = _words(left), _words(right)
    facing: dict[str, list[int]] = {}
    for first, at in _starts(sides[1], other_start, other_end):
        facing.setdefault(first, []).append(at)
    found = []
    for first, at in _starts(sides[0], start, end):
        for other_at in facing.get(first, ()):
            if abs(other_at - at * len(right) / len(left)) > _DRIFT:
                continue
            for one, other in _homophones(sides, ((), ()), ("", ""), (at, other_at)):
                until, other_until = one[-1].end, other[-1].end
                if left[at:until] != right[other_at:other_until] and _are_spellings(one, other):
                    found.append((at, until, other_at, other_until))
    return found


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
