import json
import pickle
import subprocess
import sys

import pytest

import polywer
from polywer.integrations import Accumulator
from tests.core.integrations.corpus import pairs

REFERENCES, HYPOTHESES = pairs(60)


def fed(start, stop, **settings):
    total = Accumulator("en", **settings)
    for at in range(start, stop, 7):
        rows = slice(at, min(at + 7, stop))
        total.update(REFERENCES[rows], HYPOTHESES[rows])
    return total


@pytest.mark.parametrize("metrics", [None, ["wil", "ser"], ["numbers", "negations", "weighted"]])
@pytest.mark.parametrize(
    "sent",
    [lambda total: total, lambda total: json.loads(json.dumps(total.state()))],
    ids=["itself", "as JSON"],
)
def test_merged_shards_equal_one_call(metrics, sent):
    total = Accumulator("en", metrics=metrics)
    for shard in (11, 60), (0, 0), (0, 11):
        total.merge(sent(fed(*shard, metrics=metrics)))
    merged, whole = total.compute(), polywer.score(REFERENCES, HYPOTHESES, "en", metrics=metrics)
    for name in whole:
        assert merged[name].sums == pytest.approx(whole[name].sums)
        assert merged[name].rate == pytest.approx(whole[name].rate)
        assert merged[name].signature == whole[name].signature
    assert (len(total), merged.references) == (60, whole.references)


def test_the_state_is_a_few_integers_and_digests():
    total = Accumulator("en", metrics="wer")
    total.update("a secret plan", "a secret van")
    score = total.compute().primary
    assert total.state() == {
        "wer": {
            "recipe": score.recipe.digest,
            "utterances": 1,
            "sums": {"hits": 2, "substitutions": 1, "deletions": 0, "insertions": 0},
            "references": score.references.digest,
        }
    }
    assert b"secret" not in pickle.dumps(total)
    assert pickle.loads(pickle.dumps(total)).state() == total.state()


@pytest.mark.parametrize("size", [0, 5])
@pytest.mark.parametrize(
    "settings", [{"profile": "basic"}, {"options": {"fillers.mode": "keep"}}, {"metrics": "wer"}]
)
def test_a_merge_across_recipes_is_refused_and_changes_nothing(settings, size):
    total = fed(0, 9)
    with pytest.raises(polywer.RecipeError, match="cannot be merged"):
        total.merge(fed(0, size, **settings))
    assert total.state() == fed(0, 9).state()


@pytest.mark.parametrize("state", [None, [1], {"wer": 3}, {"wer": {"sums": {}}}])
def test_what_is_no_state_is_refused(state):
    with pytest.raises(polywer.InputError, match="merge takes"):
        Accumulator("en").merge(state)


def test_without_pairs_there_is_no_rate_rather_than_a_perfect_one():
    total = fed(0, 9)
    total.reset()
    total.update([], [])
    with pytest.raises(polywer.InputError, match="nothing to score"):
        total.compute()


def test_a_refused_batch_changes_nothing():
    total = fed(0, 9)
    with pytest.raises(polywer.InputError):
        total.update(["a", "b"], ["a", None])
    assert total.state() == fed(0, 9).state()


def test_an_undefined_rate_is_defined_once_there_is_something_to_count():
    total = Accumulator("en", metrics="numbers")
    total.update("hello", "hello")
    assert total.compute().primary.undefined
    total.update("take 5", "take 6")
    assert total.compute().primary.rate == 1


def test_a_language_without_a_locale_says_so():
    with pytest.warns(polywer.PolywerWarning, match="general rules"):
        Accumulator("pjt")


def test_the_package_imports_no_heavy_library():
    heavy = {"datasets", "numpy", "pandas", "polars", "pyarrow", "ray", "torch"}
    code = f"import sys, polywer.integrations; assert not {heavy} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_shards_that_missed_different_terms_merge():
    settings = {"metrics": "terms:drugs", "options": {"terms:drugs.entries": ["aspirin", "statin"]}}
    total, other = Accumulator("en", **settings), Accumulator("en", **settings)
    total.update("take aspirin", "take a spring")
    other.update("a statin", "a satin")
    total.merge(other)
    whole = total.scorer.score(["take aspirin", "a statin"], ["take a spring", "a satin"])
    assert total.compute() == whole
    assert whole.primary.errors == 2
