import random

import jiwer
import pytest
import sentencepiece

import polywer
from polywer import Scorer, SettingsError
from tests.shared_data import DATA, earnings, fleurs, librispeech, needs_data, thai_commonvoice


@pytest.mark.parametrize(
    ("references", "hypotheses"),
    [
        (["a b c d", "e f"], ["a x c", "e f g h"]),
        (["a"], ["b"]),
        (["a b"], [""]),
        ([""], ["a"]),
        ([""], [""]),
    ],
)
def test_the_word_metrics_mean_what_jiwers_do(references, hypotheses):
    metrics = ["wer", "mer", "wil", "wip"]
    ours = Scorer("und", "none", metrics).score(references, hypotheses)
    theirs = jiwer.process_words(references, hypotheses)
    assert [ours[name].rate for name in metrics] == pytest.approx(
        [getattr(theirs, name) for name in metrics]
    )


@needs_data
def test_error_totals_equal_jiwers_on_real_transcripts():
    pairs = fleurs() + thai_commonvoice() + librispeech() + earnings("google")[-2:]
    for folder in (DATA / "line-paired").glob("*/"):
        sides = ((folder / name).read_text("utf-8") for name in ("ground.txt", "whisper.txt"))
        pairs += zip(*map(str.splitlines, sides), strict=True)
    references, hypotheses = (
        [" ".join(text.split()) for text in side] for side in zip(*pairs, strict=True)
    )
    ours = Scorer("und", "none").score(references, hypotheses)
    for name, process in ("wer", jiwer.process_words), ("cer", jiwer.process_characters):
        theirs = process(references, hypotheses)
        assert ours[name].errors == theirs.substitutions + theirs.deletions + theirs.insertions


def test_ser_counts_the_pairs_with_any_error():
    score = Scorer("en", metrics="ser").score(["a b", "c", "", "D."], ["x y", "c", "e", "d"])["ser"]
    assert (score.errors, score.length, score.rate) == (2, 4, 0.5)


def test_ser_uses_the_locales_main_unit():
    assert Scorer("ko", metrics="ser").score("할 수 있다", "할수 있다")["ser"].rate == 0


def test_mixed_counts_characters_in_some_scripts_and_words_in_the_rest():
    score = Scorer("und", metrics="mixed").score("我用iPhone和コーヒー 한국 ดี ok", "")["mixed"]
    assert score.length == 2 + 1 + 1 + 4 + 2 + 2 + 1


def test_cer_can_count_grapheme_clusters():
    clusters = Scorer("th", metrics="cer", options={"cer.graphemes": True})
    assert clusters.score("ที่ นี่", "ที นี่")["cer"].rate == 1 / 2
    assert polywer.cer("ที่ นี่", "ที นี่", locale="th") == 1 / 6


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    rng = random.Random(0)
    path = tmp_path_factory.mktemp("subword") / "tiny.model"
    lines = (" ".join(rng.choices(["walk", "walking", "talk", "talking"], k=6)) for _ in range(99))
    with path.open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=lines,
            model_writer=file,
            vocab_size=20,
            model_type="bpe",
            minloglevel=2,
        )
    return path


def test_subword_counts_the_models_pieces(model):
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(model)).encode
    scorer = Scorer("en", metrics="subword", options={"subword.model": model})
    score = scorer.score("Walking, talk", "walk talk")["subword"]
    assert score.length == len(pieces("walking talk"))
    ids = [" ".join(map(str, pieces(text))) for text in ("walking talk", "walk talk")]
    assert score.rate == jiwer.wer(*ids) > 0


def test_subword_tells_unknown_text_apart(model):
    scorer = Scorer("en", metrics="subword", options={"subword.model": model})
    assert scorer.score("猫", "犬")["subword"].errors == 1


@pytest.mark.parametrize("content", [b"", b"not a model"])
def test_subword_refuses_a_missing_or_broken_model(tmp_path, content):
    with pytest.raises(SettingsError, match=r"--set subword\.model=FILE"):
        Scorer("en", metrics="subword")
    (tmp_path / "x.model").write_bytes(content)
    with pytest.raises(SettingsError, match="not a SentencePiece model"):
        Scorer("en", metrics="subword", options={"subword.model": tmp_path / "x.model"})
