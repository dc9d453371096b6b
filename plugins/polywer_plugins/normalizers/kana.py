"""Lets a Japanese word match its spelling in kana, by Sudachi."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from polywer.plugin import (
    Either,
    Loose,
    Normalizer,
    Option,
    Pattern,
    Readings,
    Replacement,
    Rule,
    Settings,
    Wording,
)
from polywer_plugins import sudachi

_TO_HIRAGANA = {point: point - 0x60 for point in range(ord("ァ"), ord("ヶ") + 1)}
_KANA = {*map(chr, range(ord("ぁ"), ord("ヿ") + 1))}
# Left unmarked in a row, so that they still match a number that is read digit by digit.
_DIGITS = {*"零一二三四五六七八九"}
_SUFFIX = "接尾辞"
# Far below Sudachi's cap, and short enough for a pattern to match in one look.
_LONGEST_RUN = 300


def _in_kana(surface: str, analysed: Any) -> Either:
    """Every reading of the word in its part of speech, since 明日 is あした as well as あす."""
    # A word that starts a run may be the counter of a number, which Sudachi was not shown.
    parts = {analysed.part_of_speech()[0], _SUFFIX if analysed.begin() == 0 else None}
    entries = [e for e in sudachi.dictionary().lookup(surface) if e.part_of_speech()[0] in parts]
    readings = dict.fromkeys(word.reading_form() or surface for word in (analysed, *entries))
    return Either(*readings, *(reading.translate(_TO_HIRAGANA) for reading in readings))


def _wordings(label: str | None, surface: str, morpheme: Any) -> Wording:
    # A loose wording never matches a span that is marked numeric, so 橋 matches はし and not 箸.
    in_kana = Loose(_in_kana(surface, morpheme))
    return in_kana if label is None else Either(label, in_kana)


def _word(morpheme: Any) -> Replacement:
    surface: str = morpheme.surface()
    kanji = set(surface) - _KANA
    if not kanji:
        hiragana = surface.translate(_TO_HIRAGANA)
        return surface if hiragana == surface else Readings(surface, hiragana)
    if len(surface) > 1 and kanji <= _DIGITS:
        return surface
    # 子ども and 子供 share this label. Their dictionary form alone would join 行ける and 行く.
    standard = morpheme.normalized_form()
    label = f"{standard}={morpheme.reading_form()}" if kanji <= set(standard) else None
    return Readings(surface, partial(_wordings, label, surface, morpheme), numeric=True)


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["match"]:
        yield Pattern(
            f"{sudachi.SCRIPT}{{1,{_LONGEST_RUN}}}",
            lambda run: tuple(map(_word, sudachi.morphemes(run[0]))),
            starts=sudachi.SCRIPT,
            within_word=True,
        )


KANA = Normalizer(
    name="kana",
    summary="a Japanese word matches its kana spelling, by option (needs the extra ja)",
    options={"match": Option(False, "whether a word in kanji matches the same word in kana")},
    libraries=lambda settings: sudachi.libraries("kana.match") if settings["match"] else [],
    build=_rules,
)
