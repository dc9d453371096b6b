import json
import os
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import polywer
from tests.core.integrations.corpus import pairs

torch = pytest.importorskip("torch")
torchmetrics = pytest.importorskip("torchmetrics")

from polywer.integrations.torchmetrics import ErrorRate  # noqa: E402


def test_predictions_come_first_as_in_torchmetrics():
    sides = ["one two"], ["one two red four"]
    assert ErrorRate("en")(*sides) == torchmetrics.text.WordErrorRate()(*sides) == 0.5


def test_a_call_gives_the_rate_of_its_batch_and_compute_the_pooled_one():
    metric = ErrorRate("en")
    assert [metric("a", "b"), metric("a b c", "a b c")] == [1, 0]
    assert metric.compute() == 0.25
    assert metric.result().primary.signature == metric.signature


def test_the_manuals_loop_pools_its_batches():
    example = runpy.run_path(Path(__file__).parents[3] / "docs/examples/torch_validation.py")
    batches = [([0, 1], ["It costs $25.", "no"]), ([2], ["yes please"])]
    heard = ["it costs twenty five dollars", "no", "yes"]
    rate, signature = example["validate"](lambda audio: [heard[each] for each in audio], batches)
    assert (rate, signature[:7]) == (1 / 8, "wer|en|")


def test_the_state_does_not_grow_with_the_batches():
    metric = ErrorRate("en")
    for _ in range(50):
        metric("a", "b")
    assert sum(map(len, metric.metric_state["totals"])) < 250


def test_a_refused_batch_loses_no_total():
    metric = ErrorRate("en")
    metric("a", "b")
    with pytest.raises(polywer.InputError):
        metric([None], ["b"])
    assert metric.result().primary.errors == 1


@pytest.mark.filterwarnings("ignore:The ``compute`` method")
def test_without_pairs_the_rate_is_nan():
    metric = ErrorRate("en")
    metric.update("a", "a")
    metric.reset()
    assert metric.compute().isnan()


def test_the_default_metric_is_the_locales_main_one():
    assert ErrorRate("ko").signature.startswith("cer|ko|")
    assert not ErrorRate("en").higher_is_better
    assert ErrorRate("en", metric="wip").higher_is_better


def test_a_collection_keeps_recipes_apart_though_their_first_counts_agree():
    metrics = torchmetrics.MetricCollection(
        {"standard": ErrorRate("en"), "none": ErrorRate("en", "none"), "twin": ErrorRate("en")}
    )
    metrics.update("yes", "yes")
    metrics.update("yes", "Yes.")
    metrics.update("no no", "no no")
    assert metrics.compute() == {"standard": 0, "none": 0.25, "twin": 0}
    metrics.reset()
    metrics.update("a", "b")
    assert metrics("a", "a") == {"standard": 0, "none": 0, "twin": 0}
    assert metrics.compute() == {"standard": 0.5, "none": 0.5, "twin": 0.5}


def test_totals_survive_copies_checkpoints_and_half_precision():
    metric, restored = ErrorRate("en"), ErrorRate("en")
    metric.update(["a b c"] * 999, ["a b d"] * 999)
    metric.persistent(True)
    restored.load_state_dict(metric.state_dict())
    copies = metric.clone(), pickle.loads(pickle.dumps(metric)), metric.clone().to(torch.bfloat16)
    for each in restored, *copies:
        assert each.result() == metric.result()


def test_merge_state_adds_the_same_recipe_and_refuses_another():
    metric, other = ErrorRate("en"), ErrorRate("en")
    metric.update("a", "a")
    other.update("a", "b")
    metric.merge_state(other)
    with pytest.raises(polywer.RecipeError):
        metric.merge_state(ErrorRate("de"))
    assert metric.compute() == 0.5


@pytest.fixture(scope="module")
def ranks(tmp_path_factory):
    """The two processes meet through a file, and talk over the loopback interface."""
    meeting_place = (tmp_path_factory.mktemp("gloo") / "store").as_uri()
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "tests.core.integrations.rank", rank, meeting_place],
            cwd=Path(__file__).parents[3],
            env=os.environ | loopback,
            stdout=subprocess.PIPE,
        )
        for rank in "01"
    ]
    try:
        printed = [process.communicate(timeout=300)[0] for process in processes]
    finally:
        for process in processes:
            process.kill()
    return [json.loads(output.splitlines()[-1]) for output in printed]


@pytest.mark.parametrize(
    "scenario", ["uneven", "empty shard", "sparse sums", "computed midway", "next epoch"]
)
def test_two_processes_agree_with_one(ranks, scenario):
    metric = "numbers" if scenario == "sparse sums" else "wer"
    score = polywer.score(*pairs(60), "en", metrics=metric).primary
    expected = {"rate": pytest.approx(score.rate), "sums": score.sums, "pairs": 60}
    assert [rank[scenario] for rank in ranks] == [expected, expected]


@pytest.mark.parametrize("scenario", ["another recipe", "another recipe, idle"])
def test_both_processes_refuse_when_their_recipes_differ(ranks, scenario):
    assert all("different recipes cannot be merged" in rank[scenario] for rank in ranks)
