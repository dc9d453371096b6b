"""Glosses: a name's spelling in another script, in brackets after it, as in 깁슨(Gibson)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from polywer.plugin import (
    Distinct,
    EditAt,
    Readings,
    Replacement,
    Rule,
    Settings,
    Split,
    compile_pattern,
)
from polywer_plugins.normalizers.hits import hit_indices
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.scripts import script_of

if TYPE_CHECKING:
    from polywer_plugins.normalizers.transliteration.respelling import Respeller

# A name or a term. A number on its own or a sentence-final mark rules that out.
_TERM = r" ?\p{L}(?:[\p{L}\p{M}'.,·・/&\-]|(?<=[\p{L}\d\-])\d| (?!\d))*+"
# One letter, perhaps with a number, spells no word: it says which one is meant, as in B12 or β.
_DESIGNATION = r" ?\p{LC}[\d.\-]* ?"
_LONGEST_TERM = 80
_MOST_WORDS = 8
_MOST_LOWER_CASE_WORDS = 3
# How many characters on each side of the brackets show which script the text is in.
_CONTEXT = 60
# Stands for a gloss while two texts are aligned.
_PLACEHOLDER = "\ufffc"


class _Gloss(NamedTuple):
    start: int
    end: int
    inside: str


@lru_cache(maxsize=20_000)
def _script(character: str) -> str:
    """Japanese is written in both Han and kana, so they count as one."""
    return script_of(character).replace("Kana", "Han")


def _is_term(inside: str, sentence_words: frozenset[str]) -> bool:
    words = inside.split()
    return (
        compile_pattern(_TERM).fullmatch(inside) is not None
        and compile_pattern(_DESIGNATION).fullmatch(inside) is None
        and len(words) <= _MOST_WORDS
        and sum(map(str.islower, words)) <= _MOST_LOWER_CASE_WORDS
        and sentence_words.isdisjoint(word.strip(",.").lower() for word in words)
    )


def _is_in_another_script(inside: str, before: str, after: str, spaced: bool) -> bool:
    scripts = set(map(_script, set(inside))) - {""}
    glossed = _script(before[-1:] or " ")
    if len(scripts) != 1 or not glossed or glossed in scripts:
        return False
    if scripts == {"Latin"} and not spaced:
        return True
    unbracketed = compile_pattern(r"\p{Ps}\P{Pe}*+|^\P{Ps}*?\p{Pe}").sub
    around = Counter(map(_script, unbracketed("", before) + unbracketed("", after)))
    # Any text may hold Latin words, so Latin is its own script only where it has most letters.
    if scripts == {"Latin"}:
        return around["Latin"] < 1.5 * around[glossed]
    return not around[scripts.pop()] and (glossed != "Latin" or " " in (before + after).strip())


def _plain_words(gloss: str) -> list[str]:
    unaccented = compile_pattern(r"(?<=\p{Latin})\p{M}+|'").sub("", normalize("NFD", gloss))
    return compile_pattern(r"[\p{L}\p{M}\d]+").findall(normalize("NFC", unaccented).lower())


def _wrong_words(reference: str, hypothesis: str) -> str:
    """The words of the hypothesis's gloss that replace others. A fuller name has none."""
    ours, theirs = _plain_words(reference), _plain_words(hypothesis)
    if "".join(ours) == "".join(theirs) or set(ours) <= set(theirs):
        return ""
    return " ".join(word for word in theirs if word not in ours)


class _Glosses:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sentence_words = frozenset(settings["not_in_glosses"])
        self._closing = {pair[0]: pair[1] for pair in settings["pairs"]}
        self.openers = first_characters(self._closing)

    @cached_property
    def _respeller(self) -> "Respeller":
        from polywer_plugins.normalizers.transliteration.respelling import Respeller

        return Respeller(self._settings.used.get("transliteration"))

    def _gloss_at(self, text: str, start: int) -> _Gloss | None:
        end = text.find(self._closing[text[start]], start, start + _LONGEST_TERM) + 1
        if not end or text.isascii():
            return None
        inside, after = text[start + 1 : end - 1], text[end : end + _CONTEXT]
        before = text[max(start - _CONTEXT, 0) : start].rstrip(" \"'」』》")
        if not _is_in_another_script(inside, before, after, self._settings.spaced):
            return None
        if not _is_term(inside, self._sentence_words):
            return None
        respells = self._respeller.respells(before, inside)
        if respells is None:
            # Where the spelling cannot be checked, only an acronym is known to be something else.
            respells = not inside.isupper()
        return _Gloss(start, end, inside) if respells else None

    def make_optional(self, text: str, start: int) -> tuple[int, int, Replacement] | None:
        if (gloss := self._gloss_at(text, start)) is None:
            return None
        # A particle after the gloss belongs to the word before it: 깁슨 (Gibson)은.
        has_particle = text[gloss.end : gloss.end + 1].isalpha() and not self._settings.spaced
        if has_particle and text[start - 1] == " ":
            start -= 1
        return start, gloss.end, Readings("", gloss.inside)

    def _masked(self, written: str) -> tuple[str, dict[int, str]]:
        """A text in lower case with a placeholder for each gloss, and the glosses by offset."""
        text = self._settings.normalize(written)
        masked, glosses, done = "", {}, 0
        for opener in compile_pattern(self.openers).finditer(text):
            if opener.start() >= done and (gloss := self._gloss_at(text, opener.start())):
                masked += text[done : gloss.start].lower().rstrip()
                glosses[len(masked)] = gloss.inside
                masked += _PLACEHOLDER
                done = gloss.end
        return masked + text[done:].lower(), glosses

    def count_differences(
        self, reference: str, hypothesis: str, scored: str
    ) -> Iterator[tuple[int, int, str]]:
        """Puts the wrong words of a gloss back into `scored`, where the reference has another."""
        if reference.isascii() or hypothesis.isascii():
            return
        bracketed = compile_pattern(r"(?<=\p{Ps})\P{Pe}*").findall
        if bracketed(reference) == bracketed(hypothesis):
            return
        hypothesis, theirs = self._masked(hypothesis)
        if not theirs:
            return
        reference, ours = self._masked(reference)
        wrong = {
            j: words
            for i, j in hit_indices(reference, hypothesis, Split.CHARACTERS)
            if i in ours and j in theirs and (words := _wrong_words(ours[i], theirs[j]))
        }
        if wrong:
            yield from _insertions(wrong, hypothesis, scored, self._settings.spaced)


def _insertions(
    words: dict[int, str], text: str, scored: str, spaced: bool
) -> Iterator[tuple[int, int, str]]:
    """Edits that insert `words` into `scored`, each at the place that its offset has in `text`."""
    pattern = compile_pattern(r"\S+" if spaced else r"\X")
    tokens = [token.span() for token in pattern.finditer(scored) if token[0] != " "]
    hits = list(hit_indices(text, scored, Split.CHARACTERS))
    added: dict[tuple[int, int], list[str]] = {}
    for offset, inserted in words.items() if tokens else ():
        earlier = bisect_left(hits, (offset,))
        place = hits[earlier - 1][1] if earlier else 0
        token = tokens[max(bisect_left(tokens, (place + 1,)) - 1, 0)]
        added.setdefault(token, []).append(inserted)
    for (start, end), inserted_words in added.items():
        yield start, end, " ".join([scored[start:end], *inserted_words])


def gloss_rules(settings: Settings) -> Iterator[Rule]:
    """The rules that let a gloss go unsaid, and that count two glosses which disagree."""
    glosses = _Glosses(settings)
    yield EditAt(glosses.make_optional, glosses.openers)
    yield Distinct(glosses.count_differences, holding=r"\p{Ps}")
