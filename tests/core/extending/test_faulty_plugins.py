"""A plugin at fault is named, and no plugin changes a built-in locale's scores unasked."""

import json
from pathlib import Path

import pytest

import polywer
from polywer import PluginError, PolywerError, Scorer

REFERENCE = "The committee met on Tuesday and agreed to spend 25 dollars on the new colour printer."
HYPOTHESIS = (
    "the committee met on tuesday and agreed to spend twenty five dollars on a color printer"
)


@pytest.fixture
def built_in_scores(run):
    """The scores and recipes that each way of choosing English gives."""
    Path("ref.txt").write_text(REFERENCE)
    Path("hyp.txt").write_text(HYPOTHESIS)
    Path("rows.csv").write_text(f"reference,hypothesis,language\n{REFERENCE},{HYPOTHESIS},en-US\n")
    files = ["ref.txt", "hyp.txt"]
    ways = [["rows.csv"], files, *([*files, "-l", tag] for tag in ("en", "en-US", "en-CA", "und"))]

    def scores():
        reports = [json.loads(run("score", *way, "--json").out) for way in ways]
        return [(report["scores"], report["recipes"]) for report in reports]

    return scores


def locale_named(name, path):
    return f"LocaleFolder(name={name!r}, path=Path({str(path)!r}))"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import absent_library", "ModuleNotFoundError: No module named 'absent_library'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit('needs a licence')", "needs a licence"),
        ("print('hello')", "it has none of the hooks"),
        ("@hookimpl\ndef polywer_normalisers(): return []", "Did you mean 'polywer_normalizers'?"),
        ("@hookimpl\ndef locales(): return []", "unknown hook 'locales'"),
        ("def polywer_metrics(): return []", "lacks the decorator @hookimpl"),
        ("@hookimpl\ndef polywer_metrics(): 1 / 0", "ZeroDivisionError"),
        ("@hookimpl\ndef polywer_metrics(): return ['wer']", "which is not a Metric"),
        (
            "@hookimpl\ndef polywer_normalizers():\n"
            "    yield Normalizer(name='case', summary='', build=lambda _: str.upper)",
            "polywer has a normalizer named 'case' already. acme must",
        ),
        (
            "@hookimpl\ndef polywer_metrics():\n"
            "    yield Metric(name='wer', summary='', unit='word', rate=lambda _: 0)",
            "polywer has a metric named 'wer' already",
        ),
    ],
)
def test_a_plugin_that_cannot_load_is_named_and_changes_nothing(
    source, cause, install, run, built_in_scores
):
    before = built_in_scores()
    install(source)
    assert built_in_scores() == before
    notes = run("plugins").err
    assert "(from acme 0.1.0) did not load" in notes
    assert cause in notes


def test_what_is_missing_points_to_the_plugin_that_did_not_load(install):
    install("import absent_library")
    with pytest.raises(PolywerError, match=r"unknown metric 'mine'.*from acme 0.1.0"):
        Scorer("en", metrics=["mine"])
    with pytest.warns(polywer.PolywerWarning, match=r"no locale of its own.*from acme 0.1.0"):
        polywer.wer("kutju", "kutju", locale="pjt")


@pytest.mark.parametrize("name", ["en", "EN", "en-US", "en_US", "en-Latn", "eng", "en-CA", "und"])
def test_a_locale_in_a_built_in_language_is_used_only_by_choice(
    name, provide, folder, built_in_scores
):
    before = built_in_scores()
    text = 'parent = "en"\nregions = ["US", "CA"]\nsteps.spelling.words.a = "the"'
    provide("locale", locale_named(name, folder(locale=text)))
    assert built_in_scores() == before
    chosen = Scorer(f"{name}-x-plugin")
    result = chosen.score("a printer", "the printer")
    assert result.primary.errors == 0
    assert result.primary.recipe["environment"]["locale_package"] == {"acme": "0.1.0"}
    assert Scorer.from_recipe(result.to_dict()).recipes == chosen.recipes


def test_a_locale_with_a_private_tag_keeps_it(provide, folder):
    provide("locale", locale_named("en-x-medical", folder(locale='parent = "en"')))
    assert Scorer("en-x-medical").locale.lineage == ("en-x-medical", "en", "und")


def test_a_plugins_locale_serves_the_regions_of_its_own_language(install, folder):
    base, child = folder("sw"), folder("sw-CD", 'parent = "sw"\nregions = ["BI"]')
    both = f"[{locale_named('sw', base)}, {locale_named('sw-CD', child)}]"
    install(f"@hookimpl\ndef polywer_locales(): return {both}")
    assert [Scorer(tag).locale.tag for tag in ("sw-KE", "sw-BI")] == ["sw", "sw-CD"]


def test_a_broken_locale_stops_only_its_own_use(provide, folder, run, built_in_scores):
    before = built_in_scores()
    provide("locale", locale_named("sw", folder(locale="name = ")))
    assert built_in_scores() == before
    with pytest.raises(PolywerError, match=r"locale.toml: not valid TOML.*from acme 0.1.0"):
        Scorer("sw")
    listed = run("locale", "list")
    assert "English" in listed.out
    assert "from acme" in listed.err


def test_two_packages_with_one_name_are_both_named(provide, folder):
    path = folder()
    for package in "acme", "zenith":
        provide("locale", locale_named("sw", path), package)
    with pytest.raises(PluginError, match="acme and zenith each provide a locale named 'sw'"):
        Scorer("sw")
    assert polywer.wer("a", "a", locale="en") == 0


@pytest.mark.parametrize(
    "build",
    [
        "lambda _: 1 / 0",
        "lambda _: lambda text: 1 / 0",
        "lambda _: lambda text: None",
        "lambda _: ['not a rule']",
        "lambda _: [Words(lambda word: 1 / 0)]",
        "lambda _: [Words(lambda word: 7)]",
        "lambda _: [Pattern('(', '')]",
        "lambda _: [Pattern('b', lambda match: 1 / 0)]",
        "lambda _: [Words(lambda word: Readings(word, lambda: 1 / 0))]",
        "lambda _: [Offers(lambda text: 1 / 0)]",
        "lambda _: [Joins(lambda one, other: 1 / 0)]",
    ],
)
def test_a_step_that_fails_is_named(build, provide, folder):
    provide("normalizer", f"Normalizer(name='mine', summary='', build={build})")
    path = folder(locale='profiles.standard.steps.add = "mine"')
    with pytest.raises(PluginError, match=r"normalizer 'mine' \(from acme 0.1.0\)"):
        polywer.score("big black bird", "big blackbird", locale=path)


@pytest.mark.parametrize("split", ["1 / 0", "None", "text", "[len(text)]"])
def test_a_tokenizer_that_fails_is_named(split, provide, folder):
    provide(
        "tokenizer", f"Tokenizer(name='mine', summary='', build=lambda _: lambda text: {split})"
    )
    with pytest.raises(PluginError, match=r"tokenizer 'mine' \(from acme 0.1.0\)"):
        polywer.score("a b", "a c", locale=folder(locale='units.word = "mine"'))


@pytest.mark.parametrize(
    "fields",
    [
        "unit='word', rate=lambda sums: 1 / 0",
        "unit=lambda _: 1 / 0, rate=len",
        "unit='word', rate=len, libraries=lambda _: 1 / 0",
        "unit='word', rate=len, build=lambda _: lambda batch: 1 / 0",
        "unit='word', rate=len, build=lambda _: lambda batch: None",
        "unit='word', rate=len, build=lambda _: lambda batch: {'n': [1, 2]}",
    ],
)
def test_a_metric_that_fails_is_named(fields, provide):
    provide("metric", f"Metric(name='mine', summary='', {fields})")
    with pytest.raises(PluginError, match=r"metric 'mine' \(from acme 0.1.0\)"):
        polywer.score("a b", "a c", locale="en", metrics=["mine"])


@pytest.mark.parametrize("fit", ["Fit.CERTAIN", "1 / 0"])
def test_a_reader_sees_only_files_with_a_suffix_of_its_own(fit, provide, run, built_in_scores):
    before = built_in_scores()
    provide(
        "reader",
        "Reader(name='mine', summary='', suffixes=['.txt', '.csv', '.mine'], "
        f"recognize=lambda _: {fit}, read=lambda _: 1 / 0)",
    )
    assert built_in_scores() == before
    Path("hyp.mine").write_text(HYPOTHESIS)
    failed = run("score", "ref.txt", "hyp.mine")
    assert failed.status == 2
    assert "reader 'mine' (from acme 0.1.0) failed: ZeroDivisionError" in failed.err
