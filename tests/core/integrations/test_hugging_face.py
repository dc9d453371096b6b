"""`datasets.map`, and the manual's `compute_metrics` under real trainers with made-up models."""

import json
import runpy
import string
from pathlib import Path

import pytest

import polywer
from polywer.integrations import BatchScorer
from tests.core.integrations.corpus import rows

datasets = pytest.importorskip("datasets")
EXAMPLE = Path(__file__).parents[3] / "docs/examples/trainer_metrics.py"
QUIET = {"report_to": "none", "use_cpu": True, "disable_tqdm": True}


@pytest.mark.parametrize(
    ("form", "processes"),
    [(None, None), (None, 2), ("arrow", None), ("pandas", None), ("polars", None), ("numpy", None)],
)
def test_a_mapped_dataset_has_the_scores_of_one_call(form, processes):
    given, add_scores = rows(50), BatchScorer("en")
    dataset = datasets.Dataset.from_dict(given).with_format(form)
    mapped = dataset.map(add_scores, batched=True, batch_size=16, num_proc=processes)
    assert mapped.to_dict() == {name: list(each) for name, each in add_scores(given).items()}


def test_a_streamed_dataset_is_scored_too():
    given, add_scores = rows(20), BatchScorer("en")
    stream = datasets.Dataset.from_dict(given).to_iterable_dataset().map(add_scores, batched=True)
    assert [row["wer"] for row in stream] == list(add_scores(given)["wer"])


def test_other_columns_are_not_decoded():
    # Reading this column would fail, as there is no such file.
    dataset = datasets.Dataset.from_dict(rows(1) | {"picture": ["absent.png"]})
    dataset = dataset.cast_column("picture", datasets.Image())
    assert dataset.map(BatchScorer("en"), batched=True).features["picture"] == datasets.Image()


def test_the_cache_is_used_only_while_the_recipe_is_the_same(tmp_path):
    groups = tmp_path / "groups.txt"
    datasets.Dataset.from_dict({"reference": ["b"], "hypothesis": ["c"]}).save_to_disk(tmp_path)

    def mapped(group):
        groups.write_text(group)
        add_scores = BatchScorer("en", options={"equivalents.groups": str(groups)})
        return datasets.load_from_disk(tmp_path).map(add_scores, batched=True)

    first, again, changed = mapped("b = c"), mapped("b = c"), mapped("b = d")
    assert first.cache_files == again.cache_files
    assert (first[0]["wer"], changed[0]["wer"]) == (0, 1)


@pytest.fixture
def transformers():
    pytest.importorskip("accelerate")
    return pytest.importorskip("transformers")


def test_the_ctc_example_scores_what_the_model_spells(transformers, tmp_path):
    import torch

    vocabulary = {token: n for n, token in enumerate([*string.ascii_lowercase, "|", "_", "?"])}
    (tmp_path / "vocab.json").write_text(json.dumps(vocabulary))
    tokenizer = transformers.Wav2Vec2CTCTokenizer(
        tmp_path / "vocab.json", pad_token="_", unk_token="?"
    )

    class Echo(torch.nn.Linear):
        def forward(self, frames, labels):
            return torch.zeros(()), torch.nn.functional.one_hot(frames, len(vocabulary)).float()

    heard = {"we|see|it": "wwe_|se_e|iit", "no": "nno", "all|good|here": "al|go_od"}
    examples = [
        {"frames": [vocabulary[c] for c in frames], "labels": [vocabulary[c] for c in text]}
        for text, frames in heard.items()
    ]
    trainer = transformers.Trainer(
        Echo(1, 1),
        transformers.TrainingArguments(tmp_path, per_device_eval_batch_size=1, **QUIET),
        compute_metrics=runpy.run_path(EXAMPLE)["for_ctc"](tokenizer, "en"),
    )
    logged = trainer.evaluate(examples)
    assert (logged["eval_wer"], logged["eval_cer"]) == (2 / 7, 6 / 24)


def test_the_seq2seq_example_scores_what_the_model_generates(transformers, tmp_path):
    import tokenizers

    words = ["<pad>", "<s>", "</s>", "it", "costs", "$25", "twenty", "five", "dollars", "no"]
    ids = {word: number for number, word in enumerate(words)}
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer(tokenizers.models.WordLevel(ids, "<pad>")),
        pad_token="<pad>",
        bos_token="<s>",
        eos_token="</s>",
    )

    class Echo(transformers.T5ForConditionalGeneration):
        def generate(self, input_ids, **_):
            return input_ids

    config = transformers.T5Config(
        vocab_size=len(words), d_model=4, d_ff=4, num_layers=1, decoder_start_token_id=0
    )
    heard = {"it costs $25": "it costs twenty five dollars", "no": "no no"}
    examples = [
        {
            "labels": [ids[word] for word in f"{text} </s>".split()],
            "input_ids": [ids[word] for word in f"<s> {guess} </s>".split()],
        }
        for text, guess in heard.items()
    ]
    trainer = transformers.Seq2SeqTrainer(
        Echo(config),
        transformers.Seq2SeqTrainingArguments(
            tmp_path,
            per_device_eval_batch_size=1,
            predict_with_generate=True,
            generation_max_length=2,
            **QUIET,
        ),
        compute_metrics=runpy.run_path(EXAMPLE)["for_seq2seq"](tokenizer, "en"),
    )
    logged = trainer.evaluate(examples)
    assert logged["eval_wer"] == 1 / 6
    assert logged["eval_cer"] == polywer.cer(list(heard), list(heard.values()), "en")
