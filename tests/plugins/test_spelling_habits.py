"""The steps behind docs/locales/scripts.md. Each language's own cases are in its folder."""

import pytest
import regex

import polywer
from tests.shared_data import DATA, needs_data

pytestmark = pytest.mark.filterwarnings("ignore:.*has no locale of its own")


def errors(locale, one, other, **settings):
    result = polywer.score([one, other], [other, one], locale=locale, **settings)
    return [utterance.primary.errors for utterance in result.utterances]


@pytest.mark.parametrize("profile", ["standard", "basic"])
@pytest.mark.parametrize(
    ("locale", "one", "other"),
    [
        ("yo", "ọkọ̀", "ọkọ́"),
        ("yo", "Ọ̀ṣun", "osun"),
        ("vi", "đường", "duong"),
        ("ha", "ƙasa", "kasa"),
        ("el", "πότε", "ποτέ"),
        ("ar", "كَتَبَ", "كُتِبَ"),
        ("ru", "за́мок", "замо́к"),
        ("hi", "राज़", "राज"),
    ],
)
def test_diacritics_count_unless_they_are_ignored(locale, one, other, profile):
    assert errors(locale, one, other, profile=profile) == [1, 1]
    blind = {"diacritics.ignore": True}
    assert errors(locale, one, other, profile=profile, options=blind) == [0, 0]


@pytest.mark.parametrize(
    ("locale", "one", "other"),
    [("hi", "दिन", "दीन"), ("th", "ป่า", "ปา"), ("ja", "がく", "かく"), ("und", "a ≠ b", "a = b")],
)
def test_vowel_signs_and_symbols_are_not_diacritics(locale, one, other):
    assert errors(locale, one, other, options={"diacritics.ignore": True}) == [1, 1]


def test_the_words_of_a_number_lose_their_diacritics_too():
    assert errors("vi", "15", "muoi lam", options={"diacritics.ignore": True}) == [0, 0]


@pytest.mark.parametrize(
    ("locale", "text", "expected"),
    [
        ("uz", "tog' va bog'", "tog' va bog'"),
        ("uz", "'yangi kino' va tog'", "yangi kino va tog'"),
        ("uz", "'tog' baland' dedi", "tog' baland dedi"),
        ("uz", "'kino' va 'radio'", "kino va radio"),
        ("haw", "ka 'āina 'aloha' 'ole", "ka 'āina aloha 'ole"),
        ("haw", "‘Aloha ʻoe’", "aloha 'oe"),
    ],
)
def test_quotation_marks_go_and_glottal_stops_stay(locale, text, expected):
    assert polywer.Scorer(locale).normalize(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Moсква", "москва"),
        ("Micr\u043esoft", "microsoft"),
        ("Instagramга", "instagramга"),
        ("coca-кола", "coca кола"),
        ("\u0425I\u0425", "xix"),
    ],
)
def test_a_word_is_mended_only_if_every_stray_letter_has_a_double(text, expected):
    assert polywer.Scorer("cv").normalize(text) == expected


@pytest.mark.parametrize(
    ("numeral", "digits"),
    [("፯", "7"), ("፻", "100"), ("፻፩", "101"), ("፳፻፲፮", "2016"), ("፪፼፫፻", "20300"), ("፩፪", "፩፪")],
)
def test_ethiopic_numerals_are_read_by_value(numeral, digits):
    assert polywer.Scorer("tig").normalize(numeral) == digits


@needs_data
def test_news_in_zawgyi_becomes_well_formed_unicode():
    normalize = polywer.Scorer("my").normalize
    lines = (DATA / "news" / "mya.txt").read_text(encoding="utf-8").splitlines()
    converted = [normalize(line) for line in lines]
    ill_formed = r"[\u1060-\u1097]|\u1039(?![က-အ])|(?<![က-အ\u103B-\u103F])\u1031"
    assert [text for text in converted if regex.search(ill_formed, text)] == []
    assert list(map(normalize, converted)) == converted


@needs_data
def test_serbian_news_is_nearly_the_same_in_both_alphabets():
    one, other = (
        (DATA / "news" / f"srp-{script}.txt").read_text(encoding="utf-8").splitlines()
        for script in ("Cyrl", "Latn")
    )
    assert polywer.score(one, other, locale="sr").primary.rate < 0.1
