import json
import random
import zlib
from types import SimpleNamespace

import numpy as np
import pytest

import polywer
from polywer.cli import main
from polywer_plugins.metrics import embedding, semantic


class WordModel:
    """Stands in for a model: a text's embedding is the sum of a random vector for each word.

    It is blind to numbers and negations and oversensitive to articles, which is the worst case.
    """

    max_seq_length = 20
    default_prompt_name = None

    def __init__(self):
        self.prompts, self.read = {}, []

    def tokenizer(self, text, verbose):
        return [range(sum(len(word) // 8 + 1 for word in text.split()))]

    def encode(self, texts, show_progress_bar):
        self.read += texts
        return [sum(map(self.vector, text.split()), np.zeros(32)) for text in texts]

    def vector(self, word):
        size = {"not": 0, "fifteen": 0, "fifty": 0, "a": 99, "the": 99}.get(word, 1)
        return size * np.random.default_rng(zlib.crc32(word.encode())).normal(size=32)


@pytest.fixture
def fake(tmp_path, monkeypatch):
    model, folder = WordModel(), tmp_path / "model"
    folder.mkdir()
    (folder / "modules.json").write_text("[]")
    monkeypatch.setattr(embedding, "find_spec", lambda name: object())
    monkeypatch.setattr(embedding, "_loaded", lambda name, digest: model)

    def scorer(locale="en", path=folder):
        return polywer.Scorer(locale, metrics=["wer", "semantic"], options={"semantic.model": path})

    return SimpleNamespace(model=model, folder=folder, scorer=scorer)


def test_the_same_speech_costs_nothing_and_is_not_embedded(fake):
    result = fake.scorer().score(["It's $25.", ""], ["it is twenty five dollars", ""])
    assert (result["semantic"].rate, fake.model.read) == (0, [])


def test_lost_or_invented_speech_costs_its_words(fake):
    scorer = fake.scorer()
    assert scorer.score("red green blue", "")["semantic"].rate == 3 / (3 + 5)
    assert scorer.score("", "red green")["semantic"].rate == 2 / 5


@pytest.mark.parametrize("padding", [0, 8, 300])
def test_a_number_or_a_negation_never_costs_less_than_an_article(fake, padding):
    scorer = fake.scorer()
    reference = "do not take the fifteen pills" + " today" * padding
    changes = ("the", "a"), ("the ", ""), ("fifteen", "fifty"), ("not ", ""), ("take", "take no")
    rates = [scorer.score(reference, reference.replace(*each))["semantic"].rate for each in changes]
    assert 0 < max(rates[:2]) < min(rates[2:])


def test_a_document_is_cut_at_hits_and_only_wrong_pieces_are_embedded(fake):
    words = [f"w{a}{b}" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    heard = [*words[:100], "cat", *words[101:-1], "dog"]
    result = fake.scorer().score(" ".join(words), " ".join(heard))
    first, last = result.utterances[0].findings("semantic")
    assert (first.hypothesis.text, last.hypothesis.text) == ("cat", "dog")
    assert len(fake.model.read) == 4
    assert "cat" in fake.model.read[1].split()[1:-1]


def test_errors_sort_puts_the_pairs_and_passages_that_matter_first(fake, tmp_path, capsys):
    filler = " and so on" * 40
    rows = [("green cats", "green cat"), (f"red cats{filler} not now", f"red cat{filler} now")]
    rows.append(("fifteen pills", "fifty pills"))
    path = tmp_path / "results.csv"
    path.write_text("text,pred_text\n" + "".join(f"{one},{other}\n" for one, other in rows))
    command = ["errors", str(path), "-l", "en", "--sort", "semantic"]
    command += ["--set", f"semantic.model={fake.folder}"]
    assert main([*command, "--json"]) == 0
    errors = json.loads(capsys.readouterr().out)["systems"][0]["errors"]
    assert [error["scored_reference"] for error in errors] == ["fifteen", "cats", "not", "cats"]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert "SEMANTIC" in printed.split("fifteen")[0]
    assert (
        printed.index("fifteen")
        < printed.index("green")
        < printed.index("not")
        < printed.index("red ")
    )


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [("red " * 150, "blue " * 90), ("go home", "so " + "on and " * 99), ("x" * 999, "y" * 500)],
    ids=["no hits", "a loop", "one long word"],
)
def test_nothing_is_truncated(fake, reference, hypothesis):
    result = polywer.Scorer("und", "none", "semantic", {"semantic.model": fake.folder}).score(
        reference, hypothesis
    )
    assert max(len(fake.model.tokenizer(text, False)[0]) for text in fake.model.read) <= 20
    heard = [each.hypothesis.text for each in result.utterances[0].findings()]
    assert " ".join(heard).split() == hypothesis.split()


def test_the_order_of_pairs_does_not_change_the_score(fake):
    rng = random.Random(0)
    words = ["red", "green", "blue", "not", "the", "cat"]
    pairs = [[" ".join(rng.choices(words, k=6)) for _ in "rh"] for _ in range(30)]
    rates = {
        fake.scorer().score(*map(list, zip(*order, strict=True)))["semantic"].rate
        for order in (pairs, pairs[::-1])
    }
    assert len(rates) == 1


def test_the_recipe_holds_the_models_files_and_not_its_place(fake, tmp_path):
    (fake.folder / "tokenizer.json").write_text("{}")
    recipe = fake.scorer().recipes["semantic"]
    moved = fake.folder.rename(tmp_path / "moved")
    for unread in "README.md", "sentencepiece.bpe.model":
        (moved / unread).write_text("notes")
    assert fake.scorer(path=moved).recipes["semantic"].digest == recipe.digest
    again = polywer.Scorer.from_recipe(recipe, options={"semantic.model": moved})
    assert again.recipes["semantic"].digest == recipe.digest
    (moved / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(polywer.RecipeError, match=r"--set semantic\.model="):
        polywer.Scorer.from_recipe(recipe, options={"semantic.model": moved})


def test_what_is_missing_is_named(fake, tmp_path, monkeypatch):
    with pytest.raises(polywer.SettingsError, match="there is no folder"):
        fake.scorer(path=tmp_path / "absent")
    with pytest.raises(polywer.SettingsError, match="holds no model"):
        fake.scorer(path=tmp_path)
    monkeypatch.setattr(embedding, "find_spec", lambda name: None)
    with pytest.raises(polywer.SettingsError, match=r"pip install .*\[semantic\]"):
        fake.scorer()


def test_the_real_model_ranks_errors_and_no_model_runs_its_own_code(tmp_path):
    pytest.importorskip("sentence_transformers")
    try:
        embedding.folder_of(semantic.DEFAULT_MODEL)
    except polywer.SettingsError as error:
        pytest.skip(str(error))
    reference = "I take the pill every morning with my coffee"
    changes = ("the", "a"), ("pill", "pills"), ("pill", "belt"), ("I take", "I never take")
    heard = [reference.replace(*change) for change in changes]
    result = polywer.score([reference] * 4, heard, "en", metrics="semantic")
    article, plural, noun, negation = (each["semantic"].rate for each in result.utterances)
    assert max(article, plural) < noun < negation

    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Own: ...\n")
    modules = [{"idx": 0, "name": "0", "path": "", "type": "own.Own"}]
    (tmp_path / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(polywer.SettingsError, match="no code of its own"):
        polywer.score("a", "b", "en", metrics="semantic", options={"semantic.model": tmp_path})
    assert not (tmp_path / "ran").exists()
