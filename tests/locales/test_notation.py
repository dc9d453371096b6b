"""Signs, gaps and unit symbols that must count, or must not, in every language."""

import re

import pytest

import polywer
from tests.locales.coverage import FULL, SAMPLED

LANGUAGES = [tag for tag in FULL + SAMPLED if "-" not in tag]
# These say a unit before its number, so a symbol that is left as letters cannot match it.
UNIT_FIRST = ["ha", "si", "sw"]


def check(scorer, same, different):
    def errors(pair):
        return [scorer.score(*sides).primary.errors for sides in (pair, pair[::-1])]

    assert [pair for pair in same if any(errors(pair))] == []
    assert [pair for pair in different if not all(errors(pair))] == []


@pytest.mark.parametrize("profile", ["standard", "basic"])
@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_sign_counts_however_it_is_typed(locale, profile):
    signed = [f"x {sign}5" for sign in ("-", "–", "—", "―", "−", "− ", "－")]
    dashes = ["x—5", "x — 5", "x - 5", "x -- 5", "x --5", "- x 5"]
    check(
        polywer.Scorer(locale, profile=profile),
        same=[*((text, "x -5") for text in signed[1:]), *((text, "x 5") for text in dashes)],
        different=[("x -5", "x 5"), ("—$5", "$5"), ("$–5", "$5"), ("(—5)", "(5)"), ("-½", "½")],
    )


@pytest.mark.parametrize("profile", ["standard", "basic"])
@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("en", "Paris - 25 degrees, London - 18 degrees"),
        ("en", "preheat the oven - 350 degrees"),
        ("en", "- How hot? - 25 degrees."),
        ("en", "20 degrees Celsius - 25 degrees Celsius"),
        ("en", "a quote. —2 Corinthians"),
        ("en", "from 1990 —1995"),
        ("en", "9 a.m.–5 p.m."),
        ("es", "—25 años."),
        ("es", "—¿Cuántos? —25."),
        ("de", "Berlin – 25 Grad"),
        ("zh", "北京—25度"),
        ("ja", "東京―25度"),
        ("ko", "서울 - 25도"),
    ],
)
def test_a_dash_of_dialogue_a_list_or_a_range_is_no_sign(locale, text, profile):
    scorer = polywer.Scorer(locale, profile=profile)
    assert scorer.normalize(text) == scorer.normalize(re.sub("[-–—―]", " ", text))


def test_a_unit_in_a_title_matches_what_was_said():
    said = [("Take 5 Mg", "take five milligrams"), ("A 50 Mm Lens", "a fifty millimeter lens")]
    check(polywer.Scorer("en"), same=said, different=[])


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

    either_case = "" if locale in UNIT_FIRST else "mw,mW mw,MW KB,kb mpa,MPa"
    same = pairs(f"Kg,kg MG,mg mb,MB KB,kB Mhz,MHz KM/H,km/h {either_case}")
    different = pairs("kB,kb KB,Kb MB,Mb GB,Gb TB,Tb Mg,mg Mm,mm mW,MW mHz,MHz mPa,MPa")
    # KM is the Polish symbol for horsepower.
    (different if locale == "pl" else same).extend(pairs("KM,km"))
    check(polywer.Scorer(locale), same=same, different=different)


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted"])
def test_special_tokens_are_no_speech(profile):
    scorer = polywer.Scorer("en", profile=profile)
    text = "<|startoftranscript|><|en|><|0.00|> so<|1.20|> <|1.20|>long <|endoftext|>"
    assert scorer.normalize(text) == "so long"


def test_basic_keeps_the_words_of_a_gap_apart():
    result = polywer.score("1 2 3", "1 2 4", locale="ko", profile="basic")
    assert (result["wer"].errors, result["wer"].length) == (1, 3)


@pytest.mark.parametrize("metric", ["wer", "mixed", "numbers"])
@pytest.mark.parametrize("locale", ["zh", "ko", "th"])
def test_a_number_is_the_same_word_whatever_follows_it(locale, metric):
    result = polywer.score("1 2 3", "1 x 3", locale=locale, profile="basic", metrics=metric)
    assert result[metric].rate == 1 / 3


@pytest.mark.parametrize("locale", ["de", "ja", "ko", "th"])
def test_a_units_further_wordings_are_not_taken_for_its_plural(locale):
    normalize = polywer.Scorer(locale).normalize
    assert normalize("5 KB") == normalize("5 kB")
