"""Signs, gaps and unit symbols that must count, or must not, in every language."""

import pytest

import polywer
from polywer.locales import tags as locale_tags

LANGUAGES = [tag for tag in locale_tags.tags() if "-" not in tag]


def check(scorer, same, different):
    def errors(pair):
        return [scorer.score(*sides).primary.errors for sides in (pair, pair[::-1])]

    assert [pair for pair in same if any(errors(pair))] == []
    assert [pair for pair in different if not all(errors(pair))] == []


@pytest.mark.parametrize("profile", ["standard", "basic"])
@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_sign_counts_however_it_is_typed(locale, profile):
    signed = [f"x {sign}5" for sign in ("-", "–", "—", "―", "−", "− ", "－", "--")]
    dashes = ["x—5", "x — 5", "x - 5", "x -- 5", "- x 5"]
    check(
        polywer.Scorer(locale, profile=profile),
        same=[*((text, "x -5") for text in signed[1:]), *((text, "x 5") for text in dashes)],
        different=[("x -5", "x 5"), ("—$5", "$5"), ("$–5", "$5"), ("(—5)", "(5)"), ("-½", "½")],
    )


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted"])
@pytest.mark.parametrize("locale", ["zh", "yue", "ja", "ko", "th", "km"])
def test_the_space_between_two_numbers_counts_where_others_do_not(locale, profile):
    check(
        polywer.Scorer(locale, profile=profile),
        same=[("a b 1", "ab1")] if profile != "standard" else [],
        different=[("1 2", "12"), ("1, 2", "12"), ("1...2", "12"), ("1 -2", "1-2")],
    )


@pytest.mark.parametrize("locale", [tag for tag in LANGUAGES if tag != "und"])
def test_case_tells_units_apart_only_where_it_was_meant_to(locale):
    def pairs(symbols):
        return [tuple(f"5 {unit}" for unit in pair.split(",")) for pair in symbols.split()]

    check(
        polywer.Scorer(locale),
        same=pairs("KM,km Kg,kg MG,mg mw,mW mw,MW mb,MB KB,kb KB,kB Mhz,MHz mpa,MPa KM/H,km/h"),
        different=pairs("kB,kb KB,Kb MB,Mb GB,Gb TB,Tb Mg,mg Mm,mm mW,MW mHz,MHz mPa,MPa"),
    )


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted"])
def test_special_tokens_are_no_speech(profile):
    scorer = polywer.Scorer("en", profile=profile)
    text = "<|startoftranscript|><|en|><|0.00|> so<|1.20|> <|1.20|>long <|endoftext|>"
    assert scorer.normalize(text) == "so long"


def test_basic_keeps_the_words_of_a_gap_apart():
    result = polywer.score("1 2 3", "1 2 4", locale="ko", profile="basic")
    assert (result["wer"].errors, result["wer"].length) == (1, 3)
