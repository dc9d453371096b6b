"""A plugin's or a folder's locale beside the built-in one of its language."""

import json
from pathlib import Path

import pytest

import polywer
from polywer import Scorer
from polywer.errors import SettingsError

SAYS_A = 'steps.spelling.words.b = "a"'


def giving(name, path):
    locale = f"LocaleFolder(name={name!r}, path=Path({str(path)!r}))"
    return f"@hookimpl\ndef polywer_locales(): return [{locale}]"


@pytest.mark.parametrize("tag", ["ha", "nn"])
def test_a_plugin_takes_a_language_that_is_not_reserved(tag, install, folder):
    install(giving(tag, folder(tag, SAYS_A)))
    for asked in tag, f"{tag}-NG":
        assert Scorer(asked).normalize("b 3") == "a 3"


@pytest.mark.parametrize(("tag", "three"), [("ha", "uku"), ("nn", "tre")])
def test_a_plugin_can_build_on_the_locale_that_it_replaces(tag, three, install, folder):
    install(giving(tag, folder(tag, f'parent = "{tag}"\n{SAYS_A}')))
    scorer = Scorer(tag)
    assert scorer.normalize("b 3") == f"a {three}"
    assert Scorer.from_recipe(scorer.score("a", "b").to_dict()).recipes == scorer.recipes


def test_a_folder_gets_the_rules_of_the_script_that_it_names(folder):
    assert Scorer(folder(locale='written_in = ["Khmr"]')).main == "cer"


@pytest.fixture
def table(folder):
    folder("ha", SAYS_A)
    folder("qaa", 'steps.spelling.words.c = "a"')
    rows = ["ha\ta a\tb c", "hau_Latn\ta\tb", "qaa\ta a a\tc c b", "yo\ta a\tb c"]
    Path("rows.tsv").write_text("\n".join(["language\treference\thypothesis", *rows]))
    return "rows.tsv"


def test_each_of_several_folders_serves_the_rows_in_its_language(table):
    report = polywer.score_files(table, locale=["./ha", Path("qaa")])
    errors = {each.locale: each.primary.errors for each in report.results}
    assert errors == {"ha-Latn": 0, "ha": 1, "qaa": 1, "yo": 2}


def test_a_run_with_several_folders_replays_without_them(table, run):
    scored = run("score", table, "-l", "./ha", "-l", "./qaa", "--json")
    Path("saved.json").write_text(scored.out)
    Path("ha").rename("gone")
    again = run("score", table, "--recipe", "saved.json", "--json")
    first, second = (polywer.Report.from_dict(json.loads(each.out)) for each in (scored, again))
    assert [each.primary for each in second.results] == [each.primary for each in first.results]


@pytest.mark.parametrize(
    ("other", "message"), [("my-rules", "name this folder by"), ("hau", "both for ha")]
)
def test_several_folders_must_name_different_languages(other, message, table, folder):
    with pytest.raises(SettingsError, match=message):
        polywer.score_files(table, locale=["./ha", folder(other)])
