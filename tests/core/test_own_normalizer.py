import json
import pickle
import random
import sys
import threading
from collections import Counter
from functools import partial
from pathlib import Path

import kaldialign
import pytest

import polywer
from polywer import Scorer
from polywer.cli import main
from polywer.scoring import workers
from tests.shared_data import fleurs, librispeech, needs_data

FILES = {
    "ref.txt": "It is -5 degrees today\nWe paid $25 for health care",
    "one.txt": "it is 5 degrees today\nwe paid twenty five dollars for healthcare",
    "two.txt": "it is -5 degrees today\nwe paid $25 for health care",
    "lab/__init__.py": "from .rules import Cleaner\nprint('loaded')\nready = Cleaner()",
    "lab/rules.py": "from .table import SIGNS\n"
    "class Cleaner:\n"
    "    def __call__(self, text): return text.lower().translate(SIGNS)",
    "lab/table.py": "SIGNS = dict.fromkeys(map(ord, '-$'))",
    "numbers.py": "from lab.table import SIGNS\n"
    "def clean(text): return text.lower().translate(SIGNS)\n"
    "def split(text): return text.split()\n"
    "def fail(text): raise KeyError('no')\n"
    "value = 3",
}
SCORE = ["score", "ref.txt", "one.txt", "-l", "en"]


def forget_modules():
    for name in [name for name in sys.modules if name.startswith(("lab", "numbers_"))]:
        del sys.modules[name]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    yield tmp_path
    forget_modules()


def saved(capsys, *arguments):
    assert main([*SCORE, "--json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("lab:Cleaner", "lab.rules:Cleaner"),
        ("lab/rules.py:Cleaner", "lab.rules:Cleaner"),
        ("lab:ready", "lab:ready"),
        ("numbers:clean", "numbers:clean"),
        ("./numbers.py:clean", "numbers:clean"),
    ],
)
def test_it_replaces_the_chain_and_is_recorded(folder, capsys, address, name):
    content = saved(capsys, "--normalizer", address)
    assert content["scores"][0]["errors"] == 5
    [step] = next(iter(content["recipes"].values()))["steps"]
    assert step["options"]["function"]["name"] == name
    assert str(folder) not in json.dumps(content["recipes"])
    assert not list(folder.rglob("__pycache__"))


@pytest.mark.parametrize("address", ["lab:Cleaner", "lab:ready", "numbers:clean"])
def test_replay_needs_it_again_with_the_same_source(folder, capsys, address):
    content = saved(capsys, "--normalizer", address, "--set", "compounds.join=any")
    Path("saved.json").write_text(json.dumps(content))
    forget_modules()
    assert main([*SCORE, "--recipe", "saved.json"]) == 2
    assert "Give it again with --normalizer" in capsys.readouterr().err
    assert "lab" not in sys.modules
    assert saved(capsys, "--recipe", "saved.json", "--normalizer", address) == content
    assert polywer.rescore(content, "ref.txt", "one.txt", normalizer=address)[0]["wer"].errors == 3
    forget_modules()
    Path("lab/table.py").write_text("SIGNS = {}")
    assert main([*SCORE, "--recipe", "saved.json", "--normalizer", address]) == 2
    assert "with its source as it was then" in capsys.readouterr().err


class Dropping:
    def __init__(self, signs):
        self.signs = set(signs)

    def __call__(self, text):
        return "".join(each for each in text if each not in self.signs)


def drop(text, sign):
    return text.replace(sign, "")


def dropping(sign):
    return lambda text: text.replace(sign, "")


@pytest.mark.parametrize("make", [Dropping, dropping, lambda sign: partial(drop, sign=sign)])
def test_a_callables_settings_are_behind_the_digest(make):
    def digest(sign):
        return Scorer("en", normalizer=make(sign)).recipes["wer"].digest

    assert digest("-") == digest("-") != digest("$")
    assert polywer.wer("a -5", "a 5", "en", normalizer=make("-")) == 0
    scorer = pickle.loads(pickle.dumps(Scorer("en", normalizer=make("-"))))
    assert scorer.normalize("A-b") == "Ab"


def test_workers_give_the_same_score_also_if_it_cannot_be_sent(folder, monkeypatch):
    monkeypatch.setattr(workers, "WORTH_SHARING", 100)
    lock = threading.Lock()
    texts = ["It is -5"] * 50, ["it is 5 now"] * 50
    for normalizer in "lab:Cleaner", lambda text: lock and text.lower().replace("-", ""):
        assert polywer.wer(*texts, "en", workers=2, normalizer=normalizer) == 1 / 3


def test_explain_shows_what_it_hides_and_charges(folder, capsys):
    report = polywer.score_files(
        "ref.txt", "one.txt", "two.txt", locale="en", normalizer="lab:ready"
    )
    explanation = polywer.explain(report)
    contrast = explanation.systems[0].contrast
    assert contrast.most_hidden == [("-", "", 1)]
    assert contrast.charged == 2
    assert {"custom", "standard", "basic"} <= explanation.rankings[0].rates.keys()
    assert main(["explain", "it is -5", "it is 5", "-l", "en", "--normalizer", "lab:ready"]) == 0
    assert "against standard, which gives WER 25.00%" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lab"], "Write MODULE:NAME"),
        (["absent:f"], "No module named 'absent'"),
        (["absent.py:f"], "no such file"),
        (["numbers:claen"], "Did you mean 'clean'"),
        (["numbers:value"], "cannot be called"),
        (["numbers:split"], "It must return a str"),
        (["numbers:fail"], "numbers:fail failed on 'It is -5 degrees today': KeyError"),
        (["numbers:clean", "-p", "basic"], "Leave out -p basic"),
    ],
)
def test_faults_are_explained(folder, capsys, arguments, message):
    assert main([*SCORE, "--normalizer", *arguments]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("how", [{"normalizer": str.lower}, {"profile": "none"}])
def test_joining_any_words_counts_as_kaldialign_does(how):
    scorer = Scorer("en", metrics="wer", options={"compounds.join": "any"}, **how)
    draw = random.Random(0)
    words = ["a", "b", "c", "ab", "bc", "abc", "abca", "1", "2", "12", "the", "rapist", "therapist"]
    pairs = [[draw.choices(words, k=draw.randrange(1, 10)) for _ in "rh"] for _ in range(2000)]
    letters = list("abcdefgh")
    pairs += [[letters, ["".join(letters)]], [["x", "".join(letters)], letters]]
    result = scorer.score(*([" ".join(pair[side]) for pair in pairs] for side in (0, 1)))
    gaps = Counter()
    for pair, utterance in zip(pairs, result.utterances, strict=True):
        theirs = kaldialign.edit_distance(*pair, merge_compounds=True)
        assert utterance.primary.length == theirs["ref_len"]
        gaps[utterance.primary.errors - theirs["total"]] += 1
    # Rarely, words that were written apart to match then pair up better with other words.
    assert max(gaps) == 0
    assert gaps[0] > 0.995 * len(pairs)


@needs_data
def test_joining_any_words_gives_kaldialigns_counts_on_real_output():
    pairs = [*librispeech("azure"), *fleurs("de")]
    scorer = Scorer("en", "basic", "wer", {"compounds.join": "any"})
    result = scorer.score(*zip(*pairs, strict=True))
    words = ([scorer.normalize(text).split() for text in pair] for pair in pairs)
    theirs = [kaldialign.edit_distance(*pair, merge_compounds=True)["total"] for pair in words]
    assert [utterance.primary.errors for utterance in result.utterances] == theirs
