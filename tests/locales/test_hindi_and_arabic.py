import itertools
import unicodedata

import pytest
from unicode_rbnf import RbnfEngine

import polywer

HINDI = [
    "वे लड़कियाँ कहीं नहीं गईं",
    "मैंने बॉल देकर पूछा कि बच्चे कैसे हैं",
    "कृपया सीढ़ियों पर धीरे चलें",
]
ARABIC = ["سئل المؤمن عن مدرسة على شاطئ الماء", "ذهب علي إلى المستشفى في سيارة"]


def errors(locale, pairs):
    result = polywer.score(*map(list, zip(*pairs, strict=True)), locale=locale, metrics="wer")
    return {pair: each["wer"].errors for pair, each in zip(pairs, result.utterances, strict=True)}


def hidden(locale, pairs):
    return [pair for pair, count in errors(locale, pairs).items() if not count]


def test_a_lost_hindi_mark_is_counted():
    pairs = [
        (text, text[:at] + text[at + 1 :])
        for text in HINDI
        for at, character in enumerate(text)
        if unicodedata.category(character)[0] == "M"
    ]
    assert hidden("hi", pairs) == []


def test_arabic_letters_that_look_alike_stay_apart():
    swaps = {"ة": "ه", "ى": "ي", "ئ": "ي", "ؤ": "و", "ء": ""}
    pairs = [
        (text, text[:at] + swaps[letter] + text[at + 1 :])
        for text in ARABIC
        for at, letter in enumerate(text)
        if letter in swaps
    ]
    # No other word is spelled as this one is with dots.
    assert hidden("ar", pairs) == [(ARABIC[1], ARABIC[1].replace("المستشفى", "المستشفي"))]


@pytest.mark.parametrize("locale", ["hi", "ar"])
def test_numbers_match_an_independent_speller(locale):
    engine = RbnfEngine.for_language(locale)
    numbers = [*range(1000), *range(1000, 2000, 37), *range(3000, 100_000, 997)]
    pairs = [
        (engine.format_number(n, ruleset_names=["spellout-numbering"]).text, str(n))
        for n in numbers
    ]
    assert [pair for pair, count in errors(locale, pairs).items() if count] == []


@pytest.mark.parametrize("locale", ["hi", "ar"])
def test_numbers_whose_words_look_alike_never_match(locale):
    texts = [str(n) for n in [*range(21), *range(30, 100, 10), 100, 150, 200, 400, 1000, 2000]]
    texts += [f"{top}/{bottom}" for top in (1, 2) for bottom in (3, 5, 7, 8, 9, 10)]
    texts += [f"{hour}:{minute}" for hour in (0, 1, 12, 13) for minute in ("00", 15, 30, 45)]
    texts += ["1.5", "1.25", "2.5", "0.75"]
    assert hidden(locale, list(itertools.combinations(texts, 2))) == []
