import re

import pytest

import polywer
from polywer.locales.loading import load_locale
from tests.shared_data import fleurs, needs_data


def errors(one, other, **options):
    """Word errors and character errors, which must be zero both ways round or neither."""
    result = polywer.score([one, other], [other, one], locale="ko", options=options)
    there, back = ((pair["wer"].errors, pair["cer"].errors) for pair in result.utterances)
    assert list(map(bool, there)) == list(map(bool, back))
    return there


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("3시에 만나요", "세 시에 만나요"),
        ("3 시", "3시"),
        ("세시", "세 시"),
        ("3시 반에", "세시반에"),
        ("3:30", "세 시 삼십 분"),
        ("15:30", "오후 3시 30분"),
        ("25살입니다", "스물 다섯 살입니다"),
        ("1번째로", "첫 번째로"),
        ("35,000원이었다", "삼만 오천 원이었다"),
        ("3만 5천 명이", "3만5천명이"),
        ("₩5,000", "오천 원"),
        ("$1.50", "일 달러 오십 센트"),
        ("100여 개의", "백여개의"),
        ("15미터이며", "15 m이며"),
        ("-3.5%를", "마이너스 삼 점 오 퍼센트를"),
        ("2/3가", "삼 분의 이가"),
        ("2024-06-01", "이천이십사 년 유 월 일 일"),
        ("1990년대에는", "천구백구십 년대에는"),
        ("1~3마리의", "일에서 세 마리의"),
        ("6:6이", "육 대 육이"),
        ("010-1234-5678", "공일공 일이삼사 오육칠팔"),
        ('"영향"을 미친다', "영향을 미친다"),
        ('"간다."라고 했다', "간다라고 했다"),
    ],
)
def test_spaces_in_a_numeral_and_before_its_counter_are_free_by_word(one, other):
    assert errors(one, other) == (0, 0)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("할 수 있다", "할수 있다"),
        ("아버지가 방에", "아버지 가방에"),
        ("사과 3개", "사과3개"),
        ("3개 샀다", "3개샀다"),
        ("이 사람은", "이사람은"),
        ("이 세상", "이세상"),
        ("이 사건이", "이사건이"),
        ("한 일이", "한일이"),
        ("2020 올림픽", "2020올림픽"),
    ],
)
def test_other_spaces_count_by_word_unless_compounds_join(one, other):
    by_word, by_character = errors(one, other)
    assert by_word > 0 == by_character
    assert errors(one, other, **{"compounds.join": True}) == (0, 0)


def test_the_space_before_every_known_counter_and_unit_is_free():
    tables = load_locale("ko").data["steps"]["numbers"]["tables"]
    keys = [key for name in ("counters", "units", "currencies") for key in tables[name]]
    scorer = polywer.Scorer("ko")
    spellings = [each for key in keys for each in key.split("|")]
    joined = [f"5{each}" for each in spellings]
    result = scorer.score([f"5 {each}" for each in spellings], joined)
    pairs = zip(joined, result.utterances, strict=True)
    assert [text for text, pair in pairs if pair["wer"].errors] == []


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [
        ("깁슨(Gibson)은 떠났다", "깁슨은 떠났다"),
        ("깁슨(Gibson)은 떠났다", "깁슨(Gibson)은 떠났다"),
        ("로스비 수(Rossby number)가 작다", "로스비 수가 작다"),
        ("이 문서(75.6 cm x 62.2 cm)는 크다", "이 문서는 크다"),
        ("코차모 밸리(Cochamó Valley) - 칠레", "코차모 밸리 칠레"),
        ("주의하세요(탈 수 있습니다).", "주의하세요. 탈 수 있습니다."),
    ],
)
def test_a_gloss_may_be_left_out_by_option(reference, hypothesis):
    options = {"brackets.mode": "optional"}
    result = polywer.score([reference], [hypothesis], locale="ko", options=options)
    assert (result["wer"].errors, result["cer"].errors) == (0, 0)


@needs_data
def test_optional_glosses_forgive_real_transcripts_no_more_than_their_glosses():
    references, hypotheses = map(list, zip(*fleurs("ko"), strict=True))
    counted, optional = (
        polywer.score(references, hypotheses, locale="ko", options=options)
        for options in ({"brackets.glosses": False}, {"brackets.mode": "optional"})
    )
    assert optional["cer"].length == counted["cer"].length
    assert optional["cer"].errors < counted["cer"].errors * 2 / 3
    for text, before, after in zip(
        references, counted.utterances, optional.utterances, strict=True
    ):
        if not re.search(r"\(.*\)", text):
            assert after.hypothesis == before.hypothesis


@pytest.mark.parametrize(("one", "other"), [("기온은-5도", "기온은5도"), ("5′", "5″")])
def test_signs_and_unit_marks_count_under_basic(one, other):
    assert polywer.score(one, other, locale="ko", profile="basic").primary.errors == 1
