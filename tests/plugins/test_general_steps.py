"""The steps that every locale shares."""

import pytest

from polywer import Scorer, SettingsError


def errors(reference, hypothesis, locale="en", profile="standard", **options):
    options = {name.replace("_", "."): value for name, value in options.items()}
    return Scorer(locale, profile, options=options).score(reference, hypothesis).primary.errors


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hello, World!", "hello world"),
        ("“We’re” e-mail—now… 'tis (not)", "we're e mail now tis not"),
        ("-5 −0.5 .5 3.10 1,500 1/2 3:30 5-10", "-5 -0.5 .5 3.10 1,500 1/2 3:30 5-10"),
        ("$5 -$5 $-5 50% 10² ½ 5°", "$5 -$5 $-5 50% 10² ½ 5°"),
        ("COVID-19 - 5 well--5 end.5", "covid 19 5 well 5 end 5"),
        ("气温-5度", "气温-5度"),
        ("a < 130 <unk> >> b ♪", "a < 130 unk b"),
        ("ＡＢＣ ｶﾞｽ ﬁn ㎡ ΟΔΟΣ οδος", "abc ガス fin m² οδοσ οδοσ"),
        ("cafe\u0301 co\u00adop\u200b\u00a0x\ty\x07", "café coop x y"),
        ("Maße ทำ दिन தமிழ்", "maße ทำ दिन தமிழ்"),
        ("അവന്\u200d", "അവൻ"),
    ],
)
def test_basic_drops_only_case_and_punctuation(text, expected):
    assert Scorer("und", "basic").normalize(text) == expected


def test_formatted_keeps_case_and_makes_marks_tokens():
    assert Scorer("en", "formatted").normalize("Well, it’s 3.5…") == "Well , it's 3.5 ..."


def test_none_changes_nothing():
    assert Scorer("zh", "none").score("A, 你 好", "A, 你 好")["cer"].length == 6


def test_chosen_marks_are_scored():
    assert errors("Is it, now?", "is it now.") == 0
    assert errors("Is it, now?", "is it now.", punctuation_keep="?!") == 1
    assert errors("好吗？", "好吗?", "zh", punctuation_keep="?!") == 0


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [("take it please", 0), ("take it not 2 now please", 0), ("take it now please", 1)],
)
def test_optional_brackets_are_said_whole_or_left_out(hypothesis, expected):
    assert (
        errors("take it (not (two) now) please", hypothesis, brackets_mode="optional") == expected
    )


def test_brackets_in_a_hypothesis_always_count():
    assert errors("take it", "take it (not now)", brackets_mode="optional") == 2


def test_equivalents_are_read_from_a_file_into_the_recipe(tmp_path):
    path = tmp_path / "same.txt"
    path.write_text("# names\n\nKubernetes = K8s\r\nZoë Hall\tZoey Haul\n", encoding="utf-16")
    scorer = Scorer("en", options={"equivalents.groups": path})
    assert scorer.score("Zoë Hall runs k8s.", "zoey haul runs Kubernetes")["wer"].errors == 0
    assert scorer.score("Zoë runs", "zoey runs")["wer"].errors == 1
    assert scorer.recipes["wer"]["steps"][-1]["options"]["groups"][0] == ["Kubernetes", "K8s"]


def test_equivalents_work_without_spaces():
    assert (
        errors("我坐计程车去", "我坐出租车去", "zh", equivalents_groups=[["计程车", "出租车"]]) == 0
    )


def test_a_line_with_one_spelling_is_refused(tmp_path):
    (tmp_path / "same.txt").write_text("a = b\nKubernetes, k8s\n")
    with pytest.raises(SettingsError, match="line 2: a group needs two"):
        Scorer("en", options={"equivalents.groups": tmp_path / "same.txt"})


@pytest.mark.parametrize("order", [1, -1])
def test_whether_a_mark_leaves_a_space_does_not_depend_on_earlier_texts(order):
    scorer = Scorer("ko")
    cases = [('"간다."라고 했다', "간다라고 했다"), ("갔다.그리고 왔다", "갔다 그리고 왔다")]
    for text, expected in cases[::order]:
        assert scorer.normalize(text) == expected
