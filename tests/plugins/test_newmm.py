import os
import random
import subprocess
import sys

import pytest

import polywer
from polywer_plugins.tokenizers import newmm

SENTENCES = ["ฉันชอบกินข้าวผัด", "วันนี้อากาศดีมาก", "เขาไปโรงเรียนทุกวัน", "ตากลมอยู่ริมทะเล", "ฆฆฆ"]


def words(text):
    aligned = polywer.score([text], [text], locale="th").utterances[0].alignment("wer")
    return [step.reference.text for step in aligned]


def run(code, **environment):
    inherited = {key: value for key, value in os.environ.items() if "PYTHAINLP" not in key}
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", f"import os, sys, polywer\n{code}"],
        env=inherited | environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_thai_is_cut_into_words_and_other_scripts_at_spaces():
    assert words("ฉันชอบแมวที่ Chişinău don't") == ["ฉัน", "ชอบ", "แมว", "ที่", "chişinău", "don't"]


@pytest.mark.parametrize("profile", ["standard", "basic", "formatted"])
def test_spacing_cannot_change_the_word_error_rate(profile):
    result = polywer.score(["เขาไปโรงเรียน"], ["เขา ไป โรง เรียน"], locale="th", profile=profile)
    assert (result["wer"].errors, result["wer"].length) == (0, 3)


def test_a_long_text_is_cut_as_it_would_be_whole_but_a_window_at_a_time(monkeypatch):
    text = "".join(random.Random(1).choices(SENTENCES, k=600))
    segment, sizes = newmm._segmenter(), []
    monkeypatch.setattr(newmm, "_segmenter", lambda: lambda t: sizes.append(len(t)) or segment(t))
    assert words(text) == segment(text)
    assert max(sizes) < len(text) / 4


def test_words_are_those_of_the_whole_dictionary_though_it_is_loaded_bit_by_bit():
    cut = newmm._segmenter.__wrapped__()
    from pythainlp.corpus import thai_words
    from pythainlp.tokenize.newmm import segment
    from pythainlp.util import Trie

    known, rng = sorted(thai_words()), random.Random(2)
    whole = Trie(known)
    for text in ("".join(rng.choices(known, k=6)) for _ in range(300)):
        assert cut(text) == segment(text, whole)


def test_a_long_run_of_no_known_word_loses_nothing():
    assert "".join(words("ฆ" * 5000)) == "ฆ" * 5000


def test_words_added_to_the_librarys_dictionary_change_no_score():
    before = words("แมวฉัน")
    from pythainlp.tokenize import word_dict_trie

    word_dict_trie().add("แมวฉัน")
    assert words("แมวฉัน") == before == ["แมว", "ฉัน"]


def test_character_scores_do_not_load_the_dictionary():
    run("polywer.cer('เด็กๆ 5 คน', 'เด็ก', locale='th'); assert 'pythainlp' not in sys.modules")
    run("polywer.cer('25 คน', 'คน', locale='th'); assert 'num2words' not in sys.modules")


@pytest.mark.parametrize(
    ("home", "environment"),
    [("", {}), ("file/home", {"PYTHAINLP_READ_MODE": "0"})],
    ids=["empty home", "unusable home"],
)
def test_first_use_from_threads_leaves_home_and_environment_alone(tmp_path, home, environment):
    (tmp_path / "file").touch()
    code = """
from concurrent.futures import ThreadPoolExecutor
before = dict(os.environ)
score = lambda _: polywer.wer('ฉันชอบแมว', 'ฉันชอบหมา', locale='th')
assert list(ThreadPoolExecutor(4).map(score, range(4))) == [1 / 3] * 4
assert dict(os.environ) == before
"""
    run(code, HOME=str(tmp_path / home), **environment)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
