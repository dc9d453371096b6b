"""Finds the Latin words in a run of errors, and their transliterations on the other side."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple
from unicodedata import category

from polywer.plugin import Settings, compile_pattern
from polywer_plugins.normalizers.transliteration.scripts import Script, Stretch

_LATIN_WORD = r"\p{Latin}(?:[\p{Latin}\u0300-\u036F]|'(?=\p{Latin}))*+"
# In characters: how far a word may reach past the run, and lie from its place on the other side.
_REACH = 30
_DRIFT = 60
# The aligner may have taken the first letters of a word for hits.
_LEAD = 3
# How much text on each side of a word shows which script the passage is in.
_PASSAGE = 150
_MOST_WORDS = 3

Span = tuple[int, int]


class _Run(NamedTuple):
    text: str
    start: int
    end: int


class Finder:
    """The search for transliterations, for one locale's tables."""

    def __init__(self, settings: Settings) -> None:
        self._by_word = settings.spaced
        self._whole_texts = settings["match"] == "all"
        self._blocks = [(name, *script["block"]) for name, script in settings["scripts"].items()]
        self._script = cache(partial(Script, data=settings.values))
        self._script_of = lru_cache(maxsize=20_000)(self._name_of_script)
        self._latin = compile_pattern(_LATIN_WORD)

    def find(
        self, reference: str, start: int, end: int, hypothesis: str, other: int, other_end: int
    ) -> Iterator[tuple[int, int, int, int]]:
        """Yields the offsets, in both texts, of each word that is written in two scripts."""
        left, right = _Run(reference, start, end), _Run(hypothesis, other, other_end)
        if start < end and other < other_end:
            if self._latin.search(reference, start, end):
                yield from ((*latin, *native) for latin, native in self._matches(left, right))
            if self._latin.search(hypothesis, other, other_end):
                yield from ((*native, *latin) for latin, native in self._matches(right, left))

    def _name_of_script(self, letter: str) -> str:
        names = (name for name, first, last in reversed(self._blocks) if first <= letter <= last)
        return next(names, "")

    def _matches(self, latin: _Run, native: _Run) -> Iterator[tuple[Span, Span]]:
        names = set(map(self._script_of, native.text[native.start : native.end])) - {""}
        for name in sorted(names):
            stretch = Stretch(
                self._script(name), native.text, native.start - _LEAD, native.end + _REACH
            )
            taken: set[Span] = set()
            for words in self._phrases(latin):
                share = (words[0] - latin.start) / (latin.end - latin.start)
                place = native.start + int(max(share, 0) * (native.end - native.start))
                if not (self._whole_texts or self._stands_out(latin, words, native.text, place)):
                    continue
                first = max(native.start - _LEAD, place - _DRIFT, 0)
                starts = range(first, min(native.end, place + _DRIFT))
                found = self._transliterations(latin.text, words, stretch, starts)
                # What one word matches alone, it cannot match with a neighbour as well.
                found = {span: other for span, other in found.items() if span not in taken}
                if " " not in latin.text[slice(*words)]:
                    taken.update(found)
                for span in sorted(_shortest(found, stretch), key=_longest_first):
                    yield found[span], span

    def _phrases(self, run: _Run) -> Iterator[Span]:
        """Each Latin word of a run, and then each few in a row: one word may be written as two."""
        nearby = self._latin.finditer(run.text, max(run.start - _REACH, 0), run.end + _REACH)
        spans = (word.span() for word in nearby)
        words = [(start, end) for start, end in spans if start < run.end and end > run.start]
        yield from words
        for index, (start, end) in enumerate(words):
            for following, following_end in words[index + 1 : index + _MOST_WORDS]:
                if run.text[end:following] != " ":
                    break
                end = following_end
                yield start, end

    def _stands_out(self, latin: _Run, words: Span, other: str, place: int) -> bool:
        """Whether one word is in another script than its passage, and not the whole passage."""
        passage = latin.text[max(words[0] - _PASSAGE, 0) : words[1] + _PASSAGE]
        if " " not in latin.text or any(map(self._script_of, passage)):
            return True
        facing = other[max(place - _PASSAGE, 0) : place + _PASSAGE]
        return 2 * sum(map(len, self._latin.findall(facing))) > len(facing)

    def _transliterations(
        self, text: str, words: Span, stretch: Stretch, starts: range
    ) -> dict[Span, Span]:
        """Maps each stretch of the other script to the stretch of `text` that it matches."""
        found = {}
        latin, native = text[slice(*words)], stretch.text
        heads = _heads(text, words[0]) if self._by_word else {"": words[0]}
        for start in starts:
            if native[start] == " " or not self._is_edge(stretch, start):
                continue
            for head, latin_start in heads.items():
                if native.startswith(head, start) and not native.startswith(f"{head} ", start):
                    for end in stretch.ends(latin, start + len(head)):
                        if ends := self._with_tail(text, words[1], stretch, end):
                            found[start, ends[1]] = latin_start, ends[0]
        return found

    def _is_edge(self, stretch: Stretch, at: int) -> bool:
        before, after = stretch.text[max(at - 1, 0) : at], stretch.text[at : at + 1]
        if not before or not after or " " in (before, after):
            return True
        in_syllable = category(after)[0] == "M" or after in stretch.trailing
        return not (self._by_word or in_syllable or before in stretch.leading)

    def _with_tail(self, text: str, latin_end: int, stretch: Stretch, end: int) -> Span | None:
        """Where both words end. By word, that is after any particle that both sides have."""
        if not self._by_word:
            return (latin_end, end) if self._is_edge(stretch, end) else None
        tail = _rest_of_word(stretch.text, end)
        if tail and text.startswith((" ", "'"), latin_end):
            latin_end += 1
        if _rest_of_word(text, latin_end) != tail:
            return None
        return latin_end + len(tail), end + len(tail)


def _longest_first(span: Span) -> Span:
    return span[0] - span[1], span[0]


def _rest_of_word(text: str, at: int) -> str:
    return text[at : at + _REACH].partition(" ")[0]


def _heads(text: str, start: int) -> dict[str, int]:
    """What a native word may have before a loanword, such as an article, and where it starts."""
    *earlier, attached = text[max(start - _REACH, 0) : start].split(" ")
    heads = {attached: start - len(attached)}
    if earlier and not attached:
        heads[earlier[-1]] = start - len(earlier[-1]) - 1
    return heads


def _shortest(spans: dict[Span, Span], stretch: Stretch) -> Iterator[Span]:
    """Leaves out each span that is another one with a word or a particle added: "Тони и"."""
    for start, end in spans:
        surplus = (
            (stretch.text[start:inner_start], stretch.text[inner_end:end])
            for inner_start, inner_end in spans
            if start <= inner_start and inner_end <= end
        )
        if not any(" " in head + tail or tail in stretch.particles for head, tail in surplus):
            yield start, end
