"""Languages that have no locale stay safe under the general rules."""

import unicodedata

import pytest

import polywer
from tests.shared_data import DATA, needs_data

pytestmark = pytest.mark.filterwarnings("ignore:.*has no locale of its own")

SPACED = {
    "ta": "நான் நேற்று கோவிலுக்குப் போனேன்",
    "ml": "കുട്ടികൾ സ്കൂളിൽ പോകുന്നു ദുഃഖം",
    "bn": "আমি বাংলায় চাঁদের গল্প পড়ি",
}
UNSPACED = {
    "lo": "ຂ້ອຍມັກກິນເຂົ້າ ຢູ່ບ້ານ",
    "km": "ខ្ញុំចូលចិត្ត ញ៉ាំបាយ",
    "my": "ကျွန်တော် ထမင်းစားပြီးပြီ",
}


def errors(language, references, hypotheses):
    result = polywer.score(references, hypotheses, locale=language)
    return [utterance.primary.errors for utterance in result.utterances]


def without_each_mark(text):
    marks = [at for at, character in enumerate(text) if unicodedata.category(character)[0] == "M"]
    return [text[:at] + text[at + 1 :] for at in marks]


@pytest.mark.parametrize(("language", "text"), (SPACED | UNSPACED).items())
def test_each_lost_mark_is_one_error(language, text):
    changed = without_each_mark(text)
    assert set(errors(language, [text] * len(changed), changed)) == {1}


@pytest.mark.parametrize(("language", "text"), SPACED.items())
def test_a_word_is_not_cut_at_its_marks(language, text):
    score = polywer.score(text, text, locale=language).primary
    assert (score.metric, score.length) == ("wer", len(text.split()))


@pytest.mark.parametrize(("language", "text"), UNSPACED.items())
def test_an_unspaced_script_is_scored_by_character(language, text):
    score = polywer.score(text, text.replace(" ", "\u200b"), locale=language).primary
    assert (score.metric, score.errors, score.length) == ("cer", 0, len(text.replace(" ", "")))


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        pytest.param("ml", "അവ\u0d7b", "അവ\u0d28\u0d4d\u200d", id="chillu n"),
        pytest.param("ml", "അവ\u0d7c", "അവ\u0d30\u0d4d\u200d", id="chillu r"),
        pytest.param("ml", "അവ\u0d7e", "അവ\u0d33\u0d4d\u200d", id="chillu l"),
        pytest.param("ml", "ക\u0d4aടി", "ക\u0d46\u0d3eടി", id="Malayalam o"),
        pytest.param("bn", "উ\u09ceসব", "উ\u09a4\u09cd\u200dসব", id="khanda ta"),
        pytest.param("bn", "হ\u09df", "হ\u09af\u09bc", id="Bengali ya"),
        pytest.param("bn", "ব\u09cbন", "ব\u09c7\u09beন", id="Bengali o"),
        pytest.param("bn", "র\u200d্যাব", "র\u200c্যাব", id="ya-phala"),
        pytest.param("ta", "க\u0bcaடி", "க\u0bc6\u0bbeடி", id="Tamil o"),
    ],
)
def test_two_encodings_of_the_same_letters_agree(language, one, other):
    assert errors(language, [one, other], [other, one]) == [0, 0]


def test_a_chillu_is_not_its_consonant_with_a_virama():
    # "He" and "to him".
    assert errors("ml", ["അവ\u0d28\u0d4d\u200d"], ["അവ\u0d28\u0d4d"]) == [1]


@needs_data
def test_each_lost_mark_is_counted_in_real_malayalam():
    lines = (DATA / "line-paired" / "ml" / "ground.txt").read_text(encoding="utf-8").splitlines()
    texts = [line.partition("|")[2] for line in lines]
    pairs = [(text, changed) for text in texts for changed in without_each_mark(text)]
    assert min(errors("ml", *map(list, zip(*pairs, strict=True)))) == 1


def test_the_old_and_the_new_malayalam_au_sign_agree():
    assert polywer.Scorer("ml").score("സ\u0d4cകര്യം", "സ\u0d57കര്യം").primary.errors == 0
