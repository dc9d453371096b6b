import json
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

import polywer
from polywer import Pair, Scorer, Segment
from polywer.components import hookspecs
from polywer.components.kinds import Metric
from polywer.components.registry import registry

WORDS = "cat dog hen cow pig fox owl bee ant elk"
REFERENCES = [WORDS] * 40
PLAIN = {"locale": "en", "profile": "basic"}


def heard(errors):
    return [" ".join(["x"] * count + WORDS.split()[count:]) for count in errors]


GOOD, BAD = heard([0, 1] * 20), heard([2, 3, 4, 3] * 10)


def compare(systems=None, references=REFERENCES, **settings):
    return polywer.compare(references, systems or {"bad": BAD, "good": GOOD}, **PLAIN | settings)


def scored(name, hypotheses, order=range(40), references=REFERENCES, profile="basic"):
    pairs = [Pair(references[at], hypotheses[at], f"u{at}") for at in order]
    return Scorer("en", profile).score_pairs(pairs, system=name)


@pytest.fixture
def add_metric(monkeypatch):
    entries = registry()._entries
    monkeypatch.setitem(entries, "metric", dict(entries["metric"]))

    def add(**fields):
        metric = Metric(name="own", summary="", unit="word", **fields)
        hook = hookspecs.hookimpl(lambda: [metric])
        registry().add([SimpleNamespace(polywer_metrics=hook)], "tests", "1")

    return add


def test_systems_are_ranked_and_tested_against_the_best():
    comparison = compare()
    column = comparison.column()
    bad = column["bad"]
    assert (comparison.systems, column.baseline) == (["good", "bad"], "good")
    assert (bad.rate, bad.rank, bad.test.verdict) == (0.3, 2, "worse")
    assert bad.interval.low < 0.3 < bad.interval.high
    assert 0.2 < bad.test.interval.low < bad.test.difference == pytest.approx(0.25)
    assert (bad.spread.median, bad.spread.worst, bad.spread.count) == (0.3, 0.4, 40)


def test_against_names_the_baseline():
    assert compare(against="bad").column()["good"].test.verdict == "better"
    with pytest.raises(polywer.SettingsError, match="Did you mean 'good'"):
        compare(against="goo")


def test_higher_is_better_turns_the_ranking_and_the_worst():
    column = compare(metrics="wip").column()
    assert (column.baseline, column["bad"].test.verdict) == ("good", "worse")
    assert column["bad"].spread.worst == pytest.approx(0.36)


def test_systems_with_the_same_numbers_of_errors_are_never_different():
    deleting = [" ".join(word for word in text.split() if word != "x") for text in BAD]
    column = compare({"a": BAD, "b": BAD, "c": deleting}).column()
    assert [cell.rank for cell in column.cells.values()] == [1, 1, 1]
    assert column["a"].interval == column["b"].interval
    assert [column[name].test.p for name in "bc"] == [1, 1]


def test_a_perfect_system_gets_no_interval_of_zero_width():
    comparison = compare({"perfect": REFERENCES})
    assert comparison.column()["perfect"].interval is None
    assert "no interval for perfect" in repr(comparison)


def test_a_few_utterances_get_rates_and_no_tests():
    comparison = compare({"a": GOOD[:3], "b": BAD[:3]}, REFERENCES[:3])
    assert (comparison.column()["b"].rate, comparison.column()["b"].test) == (0.3, None)
    assert "need at least 5" in comparison.notes[0]


def test_only_the_seed_changes_the_figures():
    uneven = heard(random.Random(0).choices(range(9), k=40))
    rows = polywer.compare(scored("a", GOOD), scored("b", uneven)).rows()
    turned = [scored("b", uneven, range(39, -1, -1)), scored("a", GOOD)]
    assert polywer.compare(turned).rows() == rows
    assert [r["low"] for r in polywer.compare(turned, seed=1).rows()] != [r["low"] for r in rows]


def test_missing_ids_stop_the_run_unless_told_what_to_do():
    results = scored("a", GOOD), scored("b", GOOD, range(2, 40))
    with pytest.raises(polywer.InputError, match=r"b lacks 2 of the 40 ids .*'u0', 'u1'"):
        polywer.compare(results)
    skipped = polywer.compare(results, missing="skip").column()
    assert skipped["a"].score.length == skipped["b"].score.length == 380
    assert polywer.compare(results, missing="empty").column()["b"].score.deletions == 20


def test_other_references_and_recipes_are_refused():
    edited = [*REFERENCES[:7], "cat cog", *REFERENCES[8:]]
    with pytest.raises(polywer.InputError, match=r"(?s)1 of 40 pairs, first at id 'u7'.*cat cog"):
        polywer.compare(scored("a", GOOD), scored("b", GOOD, references=edited))
    with pytest.raises(polywer.RecipeError, match="profile"):
        polywer.compare(scored("a", GOOD), scored("b", GOOD, profile="none"))


def test_the_average_is_of_main_rates_and_only_for_systems_with_every_locale():
    chinese = polywer.score(
        ["天地玄黄"] * 8, ["天地玄", "天地玄黄"] * 4, "zh", "basic", ["cer", "wer"]
    )
    comparison = polywer.compare({"all": [scored("", BAD), chinese], "some": scored("", GOOD)})
    average = comparison.average
    assert average.averaged == {"en": "wer", "zh": "cer"}
    assert list(average.cells) == ["all"]
    assert average["all"].rate == pytest.approx((0.3 + 0.125) / 2)
    assert comparison.systems == ["all", "some"]
    assert "some is not ranked on the average: it lacks zh." in comparison.notes


def test_data_sets_are_averaged_within_each_locale_first():
    def result(locale, dataset, errors):
        own = Scorer(locale, "basic").score(REFERENCES, heard([errors, errors + 1] * 20))
        return replace(own, dataset=dataset)

    results = [result("en", "read", 0), result("en", "calls", 4), result("de", "read", 2)]
    comparison = polywer.compare({"one": results})
    assert comparison.test_sets == ["read/de", "calls/en", "read/en"]
    assert comparison.column("en", dataset="calls")["one"].rate == 0.45
    assert comparison.column("en")["one"].rate == pytest.approx(0.25)
    assert comparison.column(dataset="read")["one"].rate == pytest.approx(0.15)
    assert comparison.average["one"].rate == pytest.approx(0.25)
    assert "each the unweighted mean of its data sets (calls, read)" in comparison.to_text(300)
    saved = polywer.Report.from_dict(comparison.to_dict())
    assert [each.dataset for each in saved] == ["read", "calls", "read"]


@pytest.mark.parametrize(
    ("columns", "resample", "units"),
    [
        ({"Speaker": [*"abcdefgh"] * 5}, "auto", ("speaker", 8)),
        ({"speaker": [*"abcdefg", None] * 5}, "auto", ("speaker", 12)),
        ({"speaker": [*"ab"] * 20}, "auto", ("utterance", 40)),
        ({"speaker": [*"ab"] * 20, "recording": [*range(10)] * 4}, "auto", ("recording", 10)),
        ({"recording": ["call"] * 40}, "auto", ("block", 30)),
        ({"room": [*range(5)] * 8}, "room", ("room", 5)),
    ],
)
def test_what_belongs_together_is_drawn_together(columns, resample, units):
    found = compare(columns=columns, resample=resample).column().units
    assert (found.kind, found.count) == units


def test_by_breaks_the_counts_down():
    groups = compare(columns={"accent": ["a10", "a9", None, "a9"] * 10}, by="accent").groups
    rates = [(column.group, column["bad"].rate) for column in groups if column.main]
    assert rates == [("(none)", 0.4), ("a9", 0.3), ("a10", 0.2)]


def test_a_document_is_cut_into_blocks_for_each_metric_that_adds_up(add_metric):
    def build(_):
        def measure(batch):
            paths = [batch.alignment(at) for at in range(len(batch))]
            wrong = [sum(step.operation == "S" for step in path) for path in paths]
            return {"wrong": wrong, "steps": list(map(len, paths))}

        return measure

    add_metric(rate=lambda sums: sums["wrong"] / sums["steps"], build=build)
    systems = {"good": " ".join(GOOD), "bad": " ".join(BAD)}
    comparison = compare(systems, " ".join(REFERENCES), metrics=["wer", "cer", "own", "ser"])
    for metric in ("wer", "cer", "own"):
        column = comparison.column(metric=metric)
        assert (column.units.kind, column["bad"].test.verdict) == ("block", "worse")
    assert comparison.column(metric="ser")["bad"].interval is None


def test_by_speaker_follows_the_turns_of_a_document():
    turns = [Segment(WORDS, speaker=name) for name in "abab"]
    pair = Pair("\n".join([WORDS] * 4), " ".join(heard([0, 2, 1, 4])), reference_segments=turns)
    groups = polywer.compare({"s": Scorer("en", "basic", "wer").score_pairs([pair])}, by="speaker")
    assert {column.group: column["s"].rate for column in groups.groups} == {"a": 0.05, "b": 0.3}


def test_an_undefined_rate_is_not_ranked_or_shown_as_zero(add_metric):
    add_metric(rate=lambda s: s["hits"] / s["substitutions"] if s["substitutions"] else None)
    comparison = compare({"none": REFERENCES, "good": GOOD, "bad": BAD}, metrics="own")
    cell = comparison.column()["none"]
    assert (cell.rate, cell.rank, cell.test) == (None, None, None)
    assert comparison.column()["good"].test.verdict == "worse"
    assert "own is undefined for none" in repr(comparison)
    json.dumps(comparison.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"systems": {"short": GOOD[1:]}}, "system 'short': references has 40"),
        ({"by": "accent"}, "unknown column 'accent'"),
        ({"columns": {"speaker": ["a"]}}, "a value for each of 40"),
        ({"resamples": 10**9}, "from 200 to 100,000"),
        ({"metric": "wer"}, "takes no metric="),
    ],
)
def test_bad_arguments_are_explained(settings, message):
    with pytest.raises(polywer.PolywerError, match=message):
        compare(**settings)


def test_a_language_column_means_what_it_does_in_a_file():
    def locales(*languages):
        systems = {"one": ["yes", "ja"]}
        return polywer.compare(["yes", "ja"], systems, columns={"language": languages}).locales

    assert locales("English", "de") == ["de", "en"]
    with pytest.raises(polywer.InputError, match="is not a language tag"):
        locales("en", "./docs/examples/polywer-swahili/polywer_swahili/sw")


@pytest.mark.parametrize("missing", ["error", "empty", "skip"])
def test_a_result_keeps_its_test_set_when_its_rows_are_lined_up(missing):
    order = range(39, -1 if missing == "error" else 0, -1)
    results = scored("good", GOOD), scored("bad", BAD, order)
    comparison = polywer.compare(
        [replace(result, dataset="calls", locale="en-GB") for result in results], missing=missing
    )
    assert comparison.test_sets == ["calls/en-GB"]
    assert comparison.column()["bad"].test.verdict == "worse"
