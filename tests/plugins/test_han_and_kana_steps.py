"""The steps simplified, variants and kana."""

from functools import cache

import pytest

import polywer
from polywer.locales.loading import load_locale
from tests.shared_data import fleurs, needs_data


@cache
def scorer(locale, kana=True):
    return polywer.Scorer(locale, metrics=["cer"], options={} if kana else {"kana.match": False})


def errors(scorer, one, other):
    return [each["cer"].errors for each in scorer.score([one, other], [other, one]).utterances]


@pytest.mark.parametrize("locale", ["zh", "yue", "ja"])
def test_the_locale_has_every_step_of_the_root(locale):
    own, root = (load_locale(tag).profile("standard")["steps"] for tag in (locale, "und"))
    assert set(own) >= set(root)


@pytest.mark.parametrize(
    ("one", "other"),
    [("乾隆", "乾龍"), ("顯著", "先著"), ("慰藉", "未藉"), ("計畫", "技畫")],
)
def test_a_wrong_neighbour_does_not_change_a_character(one, other):
    assert errors(scorer("zh"), one, other) == [1, 1]


def test_every_character_matches_its_own_simplified_form():
    once = scorer("zh").normalize("".join(map(chr, range(0x4E00, 0xA000))))
    assert scorer("zh").normalize(once) == once
    assert "們" not in once


def test_files_in_the_working_folder_do_not_reach_opencc(tmp_path, monkeypatch):
    from polywer_plugins.normalizers import simplified

    for name in "hk2s.json", "TSCharacters.ocd2":
        (tmp_path / name).write_text("{}")
    monkeypatch.chdir(tmp_path)
    simplified._converter.cache_clear()
    assert polywer.Scorer("zh").normalize("我們") == "我们"


def test_a_variant_without_two_spellings_is_refused(tmp_path):
    (tmp_path / "locale.toml").write_text(
        'parent = "zh"\nsteps.variants.rules.mine = { at = "a", find = "a", spellings = ["b"] }'
    )
    with pytest.raises(polywer.PolywerError, match=r"variants\.rules\.mine"):
        polywer.Scorer(tmp_path)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("子供", "こども"),
        ("子供", "子ども"),
        ("子どもたち", "こども達"),
        ("橋を渡る", "はしをわたる"),
        ("私は明日行きます", "わたしはあしたいきます"),
        ("出来ますので見て下さい", "できますのでみてください"),
        ("綺麗な猫", "きれいなネコ"),
        ("ネコ", "ねこ"),
        ("引っ越し", "引越"),
        ("様々な", "さまざまな"),
        ("一つ", "ひとつ"),
        ("25人目の客", "にじゅうごにんめのきゃく"),
        ("人々が", "ひとびとが"),
        ("申込の期限", "申し込みの期限"),
    ],
)
def test_a_word_matches_its_kana_spelling_unless_that_is_turned_off(one, other):
    assert errors(scorer("ja", kana=True), one, other) == [0, 0]
    assert 0 not in errors(scorer("ja", kana=False), one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("橋", "箸"),
        ("機械がある", "機会がある"),
        ("暑い", "熱い"),
        ("音楽を聞く", "音楽を聴く"),
        ("行ける", "行く"),
        ("私は行く", "私歯行く"),
        ("ここにはある", "ここ庭ある"),
        ("子供", "ことも"),
        ("病院", "びよういん"),
        ("ビール", "びる"),
    ],
)
def test_other_kanji_and_other_sounds_differ(one, other):
    assert 0 not in errors(scorer("ja", kana=True), one, other)


def test_kana_matching_takes_a_text_of_any_length():
    assert errors(scorer("ja", kana=True), "子供が走る" * 4000, "子供が走る" * 3999) == [5, 5]


@needs_data
def test_kana_matching_keeps_n_and_adds_no_errors_on_real_transcripts():
    sides = list(map(list, zip(*fleurs("ja")[::3], strict=True)))
    without, with_it = (scorer("ja", kana).score(*sides) for kana in (False, True))
    assert with_it.primary.errors < without.primary.errors
    for before, after in zip(without.utterances, with_it.utterances, strict=True):
        assert after.reference == before.reference
        assert after["cer"].errors <= before["cer"].errors
