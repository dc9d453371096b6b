"""What the core does for a metric with figures, findings, a unit or no rate."""

import json
import pickle

import pytest

import polywer
from polywer.cli import main
from polywer.components.registry import Entry, registry
from polywer.measuring.spans import unchanged_word_spans
from polywer.plugin import Each, Figure, Metric, Observation
from tests.meetings import generate, write_stm

METRICS = "wer,numbers,negations,names,weighted,punctuation,case,cpwer,tcpwer,timing"


@pytest.fixture
def meeting(tmp_path, monkeypatch):
    """A reference and two systems, with something for every metric."""
    monkeypatch.chdir(tmp_path)
    reference, hypothesis = generate(1, seconds=200, speakers=3, vocabulary=50)
    for name, turns, more in [
        ("ref", reference, ", not 25 for Anna."),
        ("good", reference, ", not 25 for Anna?"),
        ("bad", hypothesis, " 26 for anna."),
    ]:
        write_stm(tmp_path / f"{name}.stm", {"m": [(*t[:3], t[3] + more) for t in turns]})
    (tmp_path / "list.txt").write_text("for Anna\nunicorn\n")
    return ["ref.stm", "good.stm", "bad.stm", "-l", "en", "--terms", "own=list.txt"]


def printed(capsys, *arguments):
    assert main(arguments) == 0
    return capsys.readouterr().out


def test_score_shows_rates_figures_and_lists(meeting, capsys):
    text = printed(capsys, "score", *meeting, "-m", METRICS)
    for part in "terms:own", "recall", " ms", "never occur: unicorn", "missed (bad): not":
        assert part in text


def test_saved_results_load_whole_and_replay(meeting, capsys, tmp_path):
    text = printed(capsys, "score", *meeting, "-m", METRICS, "--json")
    saved = json.loads(text, parse_constant=pytest.fail)
    assert polywer.load(saved).to_dict() == saved
    (tmp_path / "saved.json").write_text(text)
    (tmp_path / "list.txt").unlink()
    again = printed(capsys, "score", *meeting[:3], "--recipe", "saved.json", "--json")
    assert json.loads(again)["scores"] == saved["scores"]


def test_compare_shares_every_metric_out_among_blocks_and_speakers(meeting, capsys):
    text = printed(capsys, "compare", *meeting, "-m", METRICS, "--by", "speaker", "--json")
    comparison = json.loads(text, parse_constant=pytest.fail)["comparison"]
    for column in comparison["columns"]:
        assert column["units"]["kind"] == "block"
        own = [group for group in comparison["groups"] if group["metric"] == column["metric"]]
        assert len(own) == 3
    timing = next(column for column in comparison["columns"] if column["metric"] == "timing")
    assert [(cell["system"], cell["rate"] > 100) for cell in timing["cells"]] == [
        ("good", False),
        ("bad", True),
    ]
    assert timing["cells"][1]["test"]["verdict"] == "worse"
    assert "en: TIMING (ms)" in printed(capsys, "compare", *meeting, "-m", "timing")


def test_an_undefined_rate_is_said_saved_and_ranked_last():
    with pytest.warns(polywer.PolywerWarning, match="negations is undefined, because this locale"):
        result = polywer.score("hakuja", "alikuja", "und", metrics=["wer", "negations"])
    assert polywer.load(json.loads(json.dumps(result.to_dict(), allow_nan=False)))[0] == result
    comparison = polywer.compare(["a"] * 9, {"x": ["a"] * 9}, locale="und", metrics="negations")
    assert (comparison.column()["x"].rate, "no list" in repr(comparison)) == (None, True)
    scorer = polywer.Scorer("en", metrics="case")
    ranked = polywer.rank(scorer.score("Ab", text, system=text) for text in ("x", "ab", "Ab"))
    assert [each.system for each in ranked] == ["Ab", "ab", "x"]


def test_a_scorer_with_lists_can_be_pickled():
    scorer = polywer.Scorer("en", metrics="terms:a", options={"terms:a.entries": ["cat"]})
    assert pickle.loads(pickle.dumps(scorer)).score("cat", "hat").primary.rate == 1


def test_a_plugins_figures_outlive_the_plugin(monkeypatch):
    def observe(view):
        for operation, reference, hypothesis in view.steps():
            if operation == "D":
                word = view.reference.scored(reference)
                yield Observation({"lost": len(word)}, view, reference, hypothesis, "lost")

    metric = Metric(
        name="letters",
        summary="",
        unit="word",
        observe=lambda _: observe,
        sums=["lost"],
        rate=lambda sums: sums["lost"],
        rate_unit="letters",
        figures=lambda sums, _: [Figure("pairs", sums["lost"] / 2, "")],
    )
    with monkeypatch.context() as patch:
        patch.setitem(registry()._entries["metric"], "letters", [Entry("metric", metric, "a", "1")])
        result = polywer.score(["So, 25 cats", "a"], ["so cats", "a"], "en", metrics="letters")
        assert [each.reference[:3] for each in result.utterances[0].findings()] == [
            ("25", 4, 6)
        ] * 2
        assert result.utterances[1].primary.rate == 0
        saved = result.to_dict()
    loaded = polywer.load(saved)[0].primary
    assert (loaded.written, loaded.figures) == ("10 letters", {"pairs": 5})


def test_sums_at_each_of_some_tokens_count_as_an_observation_at_each(monkeypatch):
    def together(view):
        yield Each({"hits": 2}, view, list(view.partners()))
        yield Each({"never": 1}, view, [])

    def apart(view):
        for operation, reference, hypothesis in view.steps():
            if operation in "CS":
                yield Observation({"hits": 2}, view, reference, hypothesis)

    words = [f"w{letter * size}" for size in range(1, 21) for letter in "abcdefghij"]
    reference, hypothesis = " ".join(words), " ".join(["oh", "so", *words[:50], "x", *words[90:]])
    found = []
    for observe in together, apart:
        metric = Metric(
            name="paired",
            summary="",
            unit="word",
            observe=lambda _, observe=observe: observe,
            rate=lambda sums: sums["hits"],
        )
        entries = [Entry("metric", metric, "a", "1")]
        monkeypatch.setitem(registry()._entries["metric"], "paired", entries)
        result = polywer.Scorer("en", "none", "paired").score(reference, hypothesis, system="a")
        assert (result.primary.sums, result.utterances[0].findings()) == ({"hits": 322}, [])
        found.append(polywer.compare([result]).column()["a"].interval)
    assert found[0] == found[1] and found[0].low < 322 < found[0].high


def test_inventing_what_no_reference_has_ranks_below_not_inventing_it():
    systems = {"invents": ["no pain"] * 9, "clean": ["pain"] * 9}
    comparison = polywer.compare(["pain"] * 9, systems, locale="en", metrics="negations")
    assert comparison.systems == ["clean", "invents"]
    assert [each.system for each in polywer.rank(comparison.report)] == ["clean", "invents"]


def test_errors_lists_a_metrics_own_findings_and_figures(meeting, capsys):
    files = meeting[0], *meeting[2:5]
    text = printed(capsys, "errors", *files, "-m", "negations")
    assert ("[-not-]" in text, "recall" in text, "REF" in text) == (True, True, False)
    (system,) = json.loads(printed(capsys, "errors", *files, "-m", "tcpwer", "--json"))["systems"]
    lines = printed(capsys, "errors", *files, "-m", "tcpwer", "--view", "lines").splitlines()
    assert len(lines) == len(system["findings"]) == system["score"]["errors"]


def test_explain_keeps_a_metrics_unit_and_writes_no_nan(meeting, capsys):
    assert "raw text 0 ms" in " ".join(
        printed(capsys, "explain", *meeting[:5], "-m", "timing").split()
    )
    text = printed(capsys, "explain", *meeting[:3], "-l", "tr", "-m", "negations", "--json")
    assert json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("original", "words", "written"),
    [
        ("“Well-known,” she said.", "well known she said", ["Well", "known", "she", "said"]),
        ("L’eau, GROẞE Straße", "l' eau grosse strasse", ["L’", "eau", "GROẞE", "Straße"]),
        ("yes , no", "yes , no", ["yes", ",", "no"]),
        ("...", "", []),
        ("healthcare", "health care", None),
        ("health care", "healthcare", None),
        ("um yes", "yes", None),
        ("yes um", "yes", None),
        ("50%", "50 percent", None),
    ],
)
def test_only_words_that_are_unchanged_are_placed_without_a_trace(original, words, written):
    spans = unchanged_word_spans(original, words.split())
    assert (spans and [original[start:end] for start, end in spans]) == written
