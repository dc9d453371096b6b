import json
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import polywer
from polywer import InputError, PolywerError, PolywerWarning, RecipeError, Scorer, SettingsError


def counts(score):
    return score.substitutions, score.deletions, score.insertions, score.length


def test_a_substitution_and_an_insertion():
    score = polywer.score(
        "We agreed to ship the local Markdown vault today.",
        "We agreed to deploy the local Markdown vault on today.",
    )["wer"]
    assert counts(score) == (1, 0, 1, 9)
    assert score.rate == 2 / 9


def test_an_amount_matches_its_words_unless_nothing_is_normalized():
    assert polywer.wer("$25", "twenty five dollars", locale="en") == 0
    raw = polywer.score("twenty five dollars", "$25", locale="en", profile="none")
    assert counts(raw["wer"]) == (1, 2, 0, 3)


def test_a_misspelt_name_is_one_word_and_one_character():
    result = polywer.score("Ana", "Anna", locale="en")
    assert result["wer"].errors == result["cer"].errors == 1


def test_a_rate_may_exceed_one():
    assert polywer.wer("fries", "no fry", locale="en") == 2.0


def test_chinese_is_scored_by_character():
    result = polywer.score("宋朝末年年间定居粉岭围", "宋朝末年年间定居分定为", "zh", metrics="cer")
    assert result.primary.rate == 3 / 11


def test_a_corpus_pools_its_counts():
    assert polywer.wer(["a", "b c d"], ["x", "b c d"], locale="und") == 1 / 4


def test_words_invented_over_silence_count():
    assert polywer.wer("", "thank you", locale="en") == 2
    assert polywer.wer("", "", locale="en") == 0


def test_results_add_up_to_the_whole():
    scorer = Scorer("en", metrics=["wer", "wip"])
    references, hypotheses = ["a b", "c d e", "f"], ["a x", "c e", "f g"]
    parts = [scorer.score(references[:1], hypotheses[:1]), scorer.score([], [])]
    total = sum([*parts, scorer.score(references[1:], hypotheses[1:])])
    assert total == scorer.score(references, hypotheses)
    assert [each["wer"].errors for each in total.utterances] == [1, 1, 1]
    assert total.utterances[-1].hypothesis == "f g"


def test_scores_with_different_recipes_do_not_add():
    with pytest.raises(RecipeError, match="profile"):
        Scorer("en").score("a", "a") + Scorer("en", "basic").score("a", "a")


def test_a_scorer_and_its_results_survive_pickling():
    scorer = Scorer("en", options={"punctuation.keep": "?"})
    result = scorer.score("is it?", "is it")
    assert pickle.loads(pickle.dumps(scorer)).score("is it?", "is it") == result
    assert pickle.loads(pickle.dumps(result)).utterances[0]["wer"].deletions == 1


def test_the_signature_names_the_recipe():
    score = polywer.score("a", "a", locale="en_US")["wer"]
    version, digest = polywer.__version__, score.recipe.digest
    assert score.signature == f"wer|en|standard|words|polywer:{version}|{digest}"
    assert polywer.Recipe(json.loads(json.dumps(score.recipe))).digest == score.recipe.digest


def test_an_alignment_leads_back_to_the_original_text():
    reference, hypothesis = "It costs $25, Ann.", "it cost twenty five dollars ann"
    path = Scorer("en").score(reference, hypothesis).utterances[0].alignment()
    assert "".join(step.operation for step in path) == "CSCCCC"
    sources = [reference[step.reference.start : step.reference.end] for step in path]
    assert sources == ["It", "costs", "$25", "$25", "$25", "Ann"]
    assert "numbers" in path[2].reference.steps
    assert path[1].reference.steps == ()


def test_a_token_knows_its_segment():
    segments = [polywer.Segment("Hi, you.", speaker="A"), polywer.Segment("Yes", speaker="B")]
    pair = polywer.Pair("Hi, you.\nYes", "hi you yes", reference_segments=segments)
    path = Scorer("en").score_pairs([pair]).utterances[0].alignment()
    assert [step.reference.segment.speaker for step in path] == ["A", "A", "B"]


@pytest.mark.parametrize(
    ("references", "hypotheses", "message"),
    [
        (["a", "b"], ["a"], "references has 2 items and hypotheses has 1"),
        (["a", None], ["a", "b"], r"references\[1\] is None"),
        (["a", "b"], [float("nan"), "b"], r"hypotheses\[0\] is nan"),
        ([["a", "b"]], ["a b"], r"references\[0\].*list"),
        (None, "a", "references must be a str"),
        ("a", b"a", "hypotheses must be a str"),
        ({"id": "a"}, {"id": "a"}, "not dict"),
        ([], [], "nothing to score"),
    ],
)
def test_bad_texts_are_refused_by_place(references, hypotheses, message):
    with pytest.raises(InputError, match=message):
        polywer.wer(references, hypotheses, locale="en")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"locale": "englsh"}, "unknown locale 'englsh'"),
        ({"locale": "zz"}, "unknown locale 'zz'"),
        ({"locale": ""}, "unknown locale ''"),
        ({"locale": 7}, "language tag"),
        ({"locale": "./no-such-folder"}, "no locale.toml"),
        ({"profile": "standart"}, "unknown profile 'standart'. Did you mean 'standard'"),
        ({"metrics": ["wre"]}, "unknown metric 'wre'"),
        ({"metrics": []}, "metrics is empty"),
        ({"options": {"filler.mode": "keep"}}, "Did you mean 'fillers.mode'"),
        ({"options": {"fillers.mode": "kept"}}, "unknown fillers.mode 'kept'"),
        ({"options": {"cer.graphemes": "maybe"}}, "true or false"),
        ({"profile": "none", "options": {"fillers.mode": "keep"}}, "in use"),
    ],
)
def test_bad_settings_are_refused_by_name(settings, message):
    with pytest.raises(SettingsError, match=message):
        polywer.score("a", "a", **{"locale": "en", **settings})
    assert issubclass(SettingsError, PolywerError)


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("We agreed to ship the local vault today, and to write about it later.", "en"),
        ("我们今天下午在会议室讨论了明年的工作计划。", "zh"),
        ("我們今天下午在會議室討論了明年的工作計劃。", "zh"),
        ("今日は天気がいいので、公園まで散歩に行きました。", "ja"),
        ("ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ فِي الصَّبَاحِ الْبَاكِرِ مَعَ أَخِيهِ الْكَبِيرِ", "ar"),
        ("오늘은 날씨가 좋아서 공원까지 산책을 갔습니다.", "ko"),
        ("วันนี้อากาศดีมากเราจึงไปเดินเล่นที่สวน\x00", "th"),
    ],
)
def test_the_language_is_identified(text, locale):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert polywer.score(text, text, metrics="cer").locale == locale


def test_a_text_too_short_to_identify_gets_the_general_rules_and_a_warning():
    with pytest.warns(PolywerWarning, match="too short"):
        assert polywer.score("Ana", "Anna").locale == "und"


@pytest.mark.parametrize(
    ("tag", "main"), [("pjt", "wer"), *((tag, "cer") for tag in ["ii", "shn", "nod", "brb", "ksw"])]
)
def test_a_language_without_a_locale_gets_the_units_of_its_script(tag, main):
    with pytest.warns(PolywerWarning, match="no locale of its own"):
        result = polywer.score("a", "a", locale=tag)
    assert (result.locale, result.main) == (tag, main)


@pytest.mark.parametrize("tag", ["zh", "yue", "ja", "ko", "th"])
def test_a_cer_locale_that_can_find_words_gives_wer_too(tag):
    assert list(polywer.score("a", "a", locale=tag).scores) == ["wer", "cer"]


@pytest.mark.parametrize(
    ("tag", "locale"),
    [("EN", "en"), ("eng", "en"), ("cmn_Hans_CN", "zh"), ("ko-KR", "ko"), ("english", "en")],
)
def test_a_tag_finds_its_locale(tag, locale):
    assert Scorer(tag, metrics="cer").locale.tag == locale


def test_a_list_is_read_again_on_each_call(tmp_path):
    path = tmp_path / "same.txt"
    for content, rate in ("cat = dog", 0), ("cat = cow", 1):
        path.write_text(content)
        assert polywer.wer("cat", "dog", "en", options={"equivalents.groups": str(path)}) == rate


def test_libraries_are_imported_on_first_use():
    unused = {"jieba", "pythainlp", "sentencepiece", "numpy", "loky", "babel"}
    unused |= {"polywer.sources.source", "polywer_plugins.metrics.terms"}
    code = (
        "import sys, polywer; assert not {'pluggy', 'regex'} & set(sys.modules); "
        f"polywer.wer('a', 'b', locale='en'); assert not {unused} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_names_of_two_files_are_not_scored_as_text(tmp_path):
    names = [str(tmp_path / name) for name in ("reference.txt", "hypothesis.srt")]
    assert polywer.wer(*names, locale="en") > 0
    for name in names:
        Path(name).write_text("hello")
    with pytest.raises(polywer.InputError, match="score_files"):
        polywer.wer(*names, locale="en")
    assert polywer.wer(names[:1], names[1:], locale="en") > 0


def test_spaces_are_settled_whatever_the_metrics_and_after_pickling():
    pair = "사과 3개", "사과 세개"
    with_words = polywer.score(*pair, locale="ko", metrics=["wer", "cer"])
    without = polywer.score(*pair, locale="ko", metrics="cer")
    assert with_words["wer"].errors == 0
    for result in pickle.loads(pickle.dumps(without)), without:
        assert result.utterances[0].hypothesis == with_words.utterances[0].hypothesis


@pytest.mark.parametrize("metric", ["wer", "cer"])
@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize("profile", ["standard", "none", "sclite"])
def test_the_rate_of_one_pair_is_that_of_its_result(metric, locale, profile):
    pair = "It's { a / the } 깁슨 은 25% rise", "it is the 깁슨은 twenty six percent rise"
    result = polywer.score(*pair, locale, profile, metric)
    assert getattr(polywer, metric)(*pair, locale, profile) == result.primary.rate > 0
