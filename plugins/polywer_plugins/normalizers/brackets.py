"""Text in brackets that may go unsaid: a gloss in another script or, by option, any."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from polywer.plugin import (
    EditAt,
    Normalizer,
    Option,
    Pattern,
    Readings,
    Replacement,
    Rule,
    Settings,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import BracketPair, Word
from polywer_plugins.scripts import script_of

# A name or a term. A number on its own or a sentence-final mark rules that out.
_TERM = r" ?\p{L}(?:[\p{L}\p{M}'.,·・/&\-]|(?<=[\p{L}\d\-])\d| (?!\d))*+"
# One letter, perhaps with a number, spells no word: it says which one is meant, as in B12 or β.
_DESIGNATION = r" ?\p{LC}[\d.\-]* ?"
_LONGEST_TERM = 80
_MOST_WORDS = 8
_MOST_LOWER_CASE_WORDS = 3
# How many characters on each side of the brackets show which script the text is in.
_SIGHT = 60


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
    glossed = _script(before.rstrip(" \"'」』》")[-1:] or " ")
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


def _glosses(settings: Settings) -> EditAt:
    sentence_words = frozenset(settings["not_in_glosses"])
    closing = {pair[0]: pair[1] for pair in settings["pairs"]}

    def find(text: str, start: int) -> tuple[int, int, Replacement] | None:
        if text.isascii():
            return None
        end = text.find(closing[text[start]], start, start + _LONGEST_TERM) + 1
        if not end:
            return None
        inside = text[start + 1 : end - 1]
        before, after = text[max(start - _SIGHT, 0) : start], text[end : end + _SIGHT]
        if not _is_in_another_script(inside, before, after, settings.spaced):
            return None
        if not _is_term(inside, sentence_words):
            return None
        # A particle after the gloss belongs to the word before it: 깁슨 (Gibson)은.
        if before.endswith(" ") and after[:1].isalpha() and not settings.spaced:
            start -= 1
        return start, end, Readings("", inside)

    return EditAt(find, first_characters(closing))


def _any_brackets(settings: Settings) -> Pattern:
    import regex

    pairs = [tuple(map(regex.escape, pair)) for pair in settings["pairs"]]
    # Brackets may hold brackets.
    nested = "|".join(rf"{open}(?:[^{open}{close}]++|(?R))*+{close}" for open, close in pairs)
    return Pattern(
        nested,
        lambda match: Readings(match[0], "", reference_only=True),
        starts=first_characters(settings["pairs"]),
    )


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["pairs"] and settings["mode"] == "optional":
        yield _any_brackets(settings)
    elif settings["pairs"] and settings["glosses"]:
        yield _glosses(settings)


BRACKETS = Normalizer(
    name="brackets",
    summary="a bracketed gloss in another script may go unsaid",
    revision=2,
    options={
        "glosses": Option(True, "whether a bracketed gloss in another script may go unsaid"),
        "mode": Option("count", "whether other bracketed text must be said", ("count", "optional")),
    },
    data={"pairs": [], "not_in_glosses": []},
    schema={"pairs": list[BracketPair], "not_in_glosses": list[Word]},
    build=_rules,
)
