import json
from pathlib import Path

import pytest

import polywer
from polywer.cli import main

REFERENCE = "do not take 25 tablets of aspirin before you sleep"


@pytest.fixture
def score(capsys, tmp_path, monkeypatch):
    """Scores a hypothesis with so many wrong words of 11. Gives the status and both streams."""
    monkeypatch.chdir(tmp_path)

    def score(wrong, *arguments, reference=REFERENCE, name="hyp.txt", save=None, locale="en"):
        words = REFERENCE.split()
        Path("ref.txt").write_text(f"{reference}\n")
        Path(name).write_text(" ".join([*words[: len(words) - wrong], *["x"] * wrong]))
        json_too = ["--json"] if save else []
        status = main(["score", "ref.txt", name, "-l", locale, *arguments, *json_too])
        out, err = capsys.readouterr()
        if save:
            Path(save).write_text(out, "utf-8")
        return status, out, err

    return score


def test_a_failed_gate_exits_1_and_says_which_and_by_how_much(score):
    status, out, err = score(2, "--max", "wer=12%", "--max", "cer=50%", "--json")
    assert (status, len(json.loads(out)["scores"])) == (1, 2)
    assert "FAILED: wer of hyp (en) is 18.18%, and the most allowed is 12.00%: 6.18 points" in err
    assert "gate passed: cer" in err


def test_a_score_on_the_limit_passes_and_a_hair_over_does_not(score):
    assert score(0, "--max", "wer=0")[0] == 0
    assert polywer.check(polywer.score("a " * 100, "a " * 93, "en"), max={"wer": "7%"})
    status, _, err = score(1, "--max", "wer=9.09%")
    assert (status, "0.00091 points over" in err) == (1, True)


def test_a_gate_adds_its_metric_and_may_name_a_figure_or_a_list(score):
    Path("drugs.txt").write_text("Aspirin\n")
    gates = "--max", "negations=0%", "--min", "drugs.recall=100%", "--terms", "drugs=drugs.txt"
    status, out, _ = score(1, *gates, "--json")
    metrics = [each["metric"] for each in json.loads(out)["scores"]]
    assert (status, metrics) == (0, ["wer", "cer", "terms:drugs", "negations"])
    assert score(4, *gates)[0] == 1


def test_an_increase_is_in_points(score):
    score(1, "-m", "wer,wip", name="old.txt", save="old.json")
    assert score(0, "--baseline", "old.json", "--max-increase", "wer=0%")[0] == 0
    assert score(2, "--baseline", "old.json", "--max-increase", "wer=10%")[0] == 0
    status, _, err = score(2, "--baseline", "old.json", "--max-increase", "wer=0.5%")
    assert status == 1
    assert "from 9.09% to 18.18%, up 9.09 points, and may rise by 0.50 points: 8.59 points" in err
    assert score(2, "--baseline", "old.json", "--max-decrease", "wip=5%")[0] == 1


def test_a_baseline_with_another_recipe_or_other_references_exits_2(score):
    score(1, save="old.json")
    gate = "--baseline", "old.json", "--max-increase", "wer=50%"
    for (status, out, err), cause in [
        (score(1, *gate, "-p", "basic"), "different recipes"),
        (score(1, *gate, reference=f"{REFERENCE} well"), "different references"),
        (score(1, *gate, reference=f"{REFERENCE} well"), "as a new baseline"),
        (score(1, *gate, locale="es"), "same locales"),
        (score(1, *gate, "--max-increase", "mer=1%"), "has no mer"),
    ]:
        assert (status, out, cause in err) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--max wer=12", "as in 12%"),
        ("--max wer=0.5", "as in 0.5% or 50%"),
        ("--max wer=12,5%", "a number with its unit"),
        ("--max wer=nan%", "a number with its unit"),
        ("--max timing=5%", "5ms or 5s"),
        ("--max wer", "METRIC=LIMIT"),
        ("--max wr=1%", "Did you mean 'wer'"),
        ("--min numbers.recal=1%", "Did you mean 'recall'"),
        ("--max names=5%", "cannot be judged"),
        ("--max-increase wer=1%", "needs --baseline"),
        ("--baseline old.json", "needs a limit"),
        ("--baseline old.json --max-increase wer=1%", "old.json"),
        ("--baseline old.json --max-increase wip=1%", "--max-decrease"),
    ],
)
def test_a_gate_that_cannot_be_judged_never_passes(score, arguments, message):
    status, _, err = score(1, *arguments.split())
    assert (status, message in err) == (2, True)


def test_each_system_is_held_to_its_own_baseline():
    def report(**systems):
        scorer = polywer.Scorer("en")
        return polywer.Report([scorer.score("a b", text, system=n) for n, text in systems.items()])

    old = report(one="a b", two="a").to_dict()
    verdict = polywer.check(report(two="b", one="a"), baseline=old, max_increase={"wer": 0.1})
    assert not verdict
    assert [(each.system, each.excess) for each in verdict.failures] == [("one", 0.4)]
    with pytest.raises(polywer.RecipeError, match="same names"):
        polywer.check(report(three="a"), baseline=old, max_increase={"wer": 0.1})
    with pytest.raises(polywer.SettingsError, match="a number is a fraction"):
        polywer.check(report(one="a"), max={"wer": 12})


def test_a_bare_rate_or_a_bare_limit_is_refused():
    with pytest.raises(polywer.InputError, match="not a float"):
        polywer.check(polywer.wer("a", "a", "en"), max={"wer": 0.1})
    with pytest.raises(polywer.SettingsError, match="needs its metric"):
        polywer.check(polywer.score("a", "a", "en"), max=0.1)
