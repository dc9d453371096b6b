"""The tokenizers jieba and sudachi."""

import marshal
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import polywer
from polywer_plugins.tokenizers.dictionaries import WINDOW, by_dictionary
from tests.shared_data import fleurs, needs_data

SENTENCES = {
    "zh": ["我们", "在", "北京", "学习", "中文"],
    "ja": ["私", "は", "東京", "で", "勉強", "する"],
}
each_locale = pytest.mark.parametrize("locale", SENTENCES)


def words(locale, text):
    utterance = polywer.score([text], [text], locale=locale, metrics=["wer"]).utterances[0]
    return [step.reference.text for step in utterance.alignment()]


def run(code, **environment):
    command = [sys.executable, "-W", "error", "-c", code]
    environment = os.environ | {"PYTHONUTF8": "1"} | environment
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_chinese_is_scored_by_character():
    score = polywer.score(
        ["宋朝末年年间定居粉岭围"], ["宋朝末年年间定居分定为"], locale="zh"
    ).primary
    assert (score.metric, score.errors, score.length) == ("cer", 3, 11)


@each_locale
@pytest.mark.parametrize("gap", ["", " ", "，", "・", "\u3000"])
def test_spaces_and_punctuation_do_not_change_the_words(locale, gap):
    assert words(locale, gap.join("".join(SENTENCES[locale]))) == SENTENCES[locale]


@each_locale
def test_latin_words_stay_whole(locale):
    first = SENTENCES[locale][0]
    assert words(locale, f"{first}café don't{first}") == [first, "café", "don't", first]


@each_locale
def test_a_long_text_is_cut_as_its_sentences_are(locale):
    sentence = "".join(SENTENCES[locale])
    score = polywer.score([sentence * 2000], [sentence * 1999], locale=locale, metrics=["wer"])
    assert score["wer"].length == 2000 * len(SENTENCES[locale])
    assert score["wer"].errors == len(SENTENCES[locale])


def test_a_word_as_long_as_a_window_loses_nothing():
    text = "あ" * (2 * WINDOW + 1)
    assert "".join(by_dictionary("[あ]", lambda run: [run])(text)) == text


@each_locale
def test_threads_get_the_same_score(locale):
    chance = random.Random(1)
    texts = ["".join(chance.choices(SENTENCES[locale], k=40)) for _ in range(60)]
    scorer = polywer.Scorer(locale, metrics=["wer"])
    with ThreadPoolExecutor(4) as pool:
        errors = set(pool.map(lambda _: scorer.score(texts, texts[::-1])["wer"].errors, range(8)))
    assert errors == {scorer.score(texts, texts[::-1])["wer"].errors}


@needs_data
@pytest.mark.filterwarnings("ignore")
def test_the_words_are_those_of_jieba_with_its_whole_dictionary(tmp_path):
    import jieba
    import regex

    whole = jieba.Tokenizer()
    whole.tmp_dir = str(tmp_path)
    text = "".join(sorted({reference for reference, _ in fleurs("zh")}))
    text = polywer.Scorer("zh").normalize(regex.sub(r"\P{Han}", "", text))
    assert len(text) > WINDOW
    assert words("zh", text) == whole.lcut(text)


def test_jieba_is_silent_and_ignores_the_temp_folder_and_other_users_of_the_module(tmp_path):
    forged = marshal.dumps(({"我": 1}, 1))
    (tmp_path / "jieba.cache").write_bytes(forged)
    done = run(
        "import polywer, warnings\n"
        "with warnings.catch_warnings(action='ignore'):\n"
        "    import jieba\n"
        "jieba.finalseg.add_force_split('杭研')\n"
        "text = ['他来到了网易杭研大厦']\n"
        "print(polywer.score(text, text, locale='zh')['wer'].length)",
        TMPDIR=str(tmp_path),
    )
    assert (done.stdout, done.stderr) == ("6\n", "")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [forged]
