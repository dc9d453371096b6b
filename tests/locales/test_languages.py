"""Which rules a language's name or tag gets, and how far each language is covered."""

import pytest

import polywer
from polywer.errors import PolywerWarning, SettingsError
from polywer.inputs.languages import tag_of_cell
from polywer.locales.loading import load_locale
from tests.locales import coverage

WHISPER = """
    en english, zh chinese, de german, es spanish, ru russian, ko korean, fr french, ja japanese,
    pt portuguese, tr turkish, pl polish, ca catalan, nl dutch, ar arabic, sv swedish, it italian,
    id indonesian, hi hindi, fi finnish, vi vietnamese, he hebrew, uk ukrainian, el greek, ms malay,
    cs czech, ro romanian, da danish, hu hungarian, ta tamil, no norwegian, th thai, ur urdu,
    hr croatian, bg bulgarian, lt lithuanian, la latin, mi maori, ml malayalam, cy welsh, sk slovak,
    te telugu, fa persian, lv latvian, bn bengali, sr serbian, az azerbaijani, sl slovenian,
    kn kannada, et estonian, mk macedonian, br breton, eu basque, is icelandic, hy armenian,
    ne nepali, mn mongolian, bs bosnian, kk kazakh, sq albanian, sw swahili, gl galician,
    pa punjabi, si sinhala, km khmer, sn shona, yo yoruba, so somali, af afrikaans, oc occitan,
    ka georgian, be belarusian, tg tajik, sd sindhi, gu gujarati, am amharic, yi yiddish, lo lao,
    uz uzbek, fo faroese, ht haitian creole, ps pashto, tk turkmen, nn nynorsk, mt maltese,
    sa sanskrit, lb luxembourgish, my myanmar, bo tibetan, tl tagalog, mg malagasy, as assamese,
    tt tatar, haw hawaiian, ln lingala, ha hausa, ba bashkir, jw javanese, su sundanese,
    yue cantonese, my burmese, ca valencian, nl flemish, ht haitian, lb letzeburgesch, ps pushto,
    pa panjabi, ro moldavian, ro moldovan, si sinhalese, es castilian, zh mandarin,
    mr marathi
"""


def test_each_of_whispers_names_is_the_language_of_its_code():
    named = [item.split(maxsplit=1) for item in WHISPER.strip().split(",")]
    assert [name for code, name in named if load_locale(name).tag != load_locale(code).tag] == []


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("arz_Arab", "ar"),
        ("ary", "ar-MA"),
        ("cmn_hans_cn", "zh"),
        ("yue_hant_hk", "yue"),
        ("wuu", "zh"),
        ("Farsi", "fa"),
        ("Mandarin Chinese", "zh"),
        ("Brazilian Portuguese", "pt"),
        ("Northern_Sotho", "nso"),
        ("fuv_Latn", "ff"),
        ("pbt_Arab", "ps"),
        ("srp_Latn", "sr-Latn"),
        ("nno_Latn", "nn"),
        ("kas_Deva", "ks-Deva"),
        ("min", "min"),
    ],
)
def test_a_language_as_data_sets_write_it(written, tag):
    assert load_locale(written).tag == tag_of_cell(written) == tag
    assert load_locale(written).note is None


@pytest.mark.parametrize(
    "tag", ["hi-Latn", "arb_Latn", "arz-Latn", "ace_Arab", "pa-PK", "ckb-Latn", "ltg"]
)
def test_another_script_or_other_numbers_get_no_number_words(tag):
    assert polywer.Scorer(tag).normalize("25") == "25"
    assert "has no locale of its own" in load_locale(tag).note


def test_a_locale_without_number_words_says_so():
    with pytest.warns(PolywerWarning, match="ti has no number words"):
        polywer.score("25", "25", locale="ti")


def test_what_names_no_language_is_refused():
    with pytest.raises(SettingsError, match="unknown locale 'Englsh'"):
        load_locale("Englsh")


@pytest.mark.parametrize(
    ("tag", "digits", "words"),
    [
        ("am", "125", "አንድ መቶ ሃያ አምስት"),
        ("ne", "134", "एक सय चौतिस"),  # the attested 34, which CLDR spells in another way
        ("ha", "2300", "dubu biyu da ɗari uku"),
        ("gl", "2301", "dous mil trescentos un"),
        ("mn", "3305", "гурван мянга гурван зуун тав"),
        ("mg", "204", "efatra sy roanjato"),
        ("az", "11000", "on bir min"),
        ("ga", "20000", "fiche míle"),
        ("be", "$5", "пяць долараў"),
        ("km", "6 មួយ", "ប្រាំមួយ មួយ"),
        ("hr", "125. ulica", "sto dvadeset peti ulica"),
        ("mn", "1,5", "нэг бүхэл аравны тав"),
        ("nn", "21", "tjueein"),
        ("yo", "2016", "ẹgbẹ̀rún méjì àti ẹ̀rìndínlógún"),
        ("ha", "20001", "20001"),
    ],
)
def test_a_number_has_its_words_or_stays_in_digits(tag, digits, words):
    assert polywer.Scorer(tag).normalize(digits).replace(" ", "") == words.replace(" ", "")


def test_at_least_150_languages_have_number_words():
    spoken = [tag for tag, each in coverage.COVERAGE.items() if each.level != "no numbers"]
    assert len({tag.partition("-")[0] for tag in spoken}) >= 150


def test_each_language_says_what_it_is_written_in():
    silent = [tag for tag in coverage.COVERAGE if "written_in" not in load_locale(tag).data]
    assert silent == ["und"]


def test_the_table_in_the_docs_is_current():
    assert coverage.PAGE.read_text("utf-8") == coverage.page(), coverage.__doc__
