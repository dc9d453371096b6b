import jiwer
import pytest

import polywer
from polywer.components.registry import registry
from tests.shared_data import fleurs, librispeech, needs_data

whisper = pytest.importorskip("whisper_normalization")
TEXTS = ["Mr. O'Neil's colour (um) costs twenty-five dollars!", "-5 ℃ น้ำ 2個, 兩個 한 개 Café"]


@pytest.mark.parametrize("tag", [*registry().names("locale"), "en-GB", "km"])
def test_no_locale_changes_whispers_text_or_its_units(tag):
    english = tag.split("-")[0] == "en"
    theirs = whisper.EnglishTextNormalizer() if english else whisper.BasicTextNormalizer()
    expected = [theirs(text).strip() for text in TEXTS]
    result = polywer.Scorer(tag, "whisper", ["wer", "cer"]).score(*TEXTS)
    assert [result.utterances[0].reference, result.utterances[0].hypothesis] == expected
    assert result["wer"].rate == jiwer.wer(*expected)
    locale = result.scorer.locale
    if not locale.data["spaced"] and locale.tag != "ko":
        expected = [text.replace(" ", "") for text in expected]
    assert result["cer"].rate == jiwer.cer(*expected)


@pytest.mark.parametrize(
    ("tag", "reference", "hypothesis"),
    [
        ("zh", "你好，世界。今天很好", "你好世界今天很差"),
        ("ja", "はい、そうです。ＯＫです", "はいそうですOKでした"),
        ("th", "วันนี้ อากาศดี มาก", "วันนี้อากาศดีมา"),
        ("lo", "ສະບາຍດີ, ເຈົ້າ", "ສະບາຍດີເຈົ້"),
        ("my", "မင်္ဂလာပါ။ နေကောင်းလား", "မင်္ဂလာပါနေကောင်း"),
    ],
)
def test_cer_counts_letters_only_as_in_whispers_paper(tag, reference, hypothesis):
    papers = whisper.BasicTextNormalizer(split_letters=True)
    expected = jiwer.wer(papers(reference), papers(hypothesis))
    assert polywer.cer(reference, hypothesis, tag, "whisper") == expected > 0


def test_what_whisper_forgave_comes_in_whole_phrases():
    result = polywer.score(
        "It rose by 12% today", "it rose by twelve percent today", "en", "whisper"
    )
    found = [
        (each.reference.text, each.hypothesis.text) for each in result.utterances[0].forgiven()
    ]
    assert found == [("It", "it"), ("12%", "twelve percent")]


def test_letters_can_be_split_as_in_whispers_paper():
    options = {"whisper.split_letters": True}
    assert polywer.wer("今天，很好", "今天很差", "zh", "whisper", options) == 0.25
    with pytest.raises(polywer.SettingsError, match=r"whisper\.normalizer=basic"):
        polywer.Scorer("en", "whisper", options=options)


@needs_data
@pytest.mark.parametrize(
    ("system", "published"),
    [
        ("openai-gpt-4o-transcribe", 1.47),
        ("elevenlabs-scribe", 1.99),
        ("azure", 2.19),
        ("deepgram-nova-3", 2.50),
    ],
)
def test_the_published_librispeech_figures(system, published):
    rate = polywer.wer(*zip(*librispeech(system), strict=True), "en", "whisper")
    assert 100 * rate == pytest.approx(published, abs=0.01)


@needs_data
def test_real_transcripts_in_many_languages_come_out_as_whispers():
    texts = [text for pair in fleurs()[::20] for text in pair]
    ours, theirs = polywer.Scorer("und", "whisper"), whisper.BasicTextNormalizer()
    assert list(map(ours.normalize, texts)) == [theirs(text).strip() for text in texts]
