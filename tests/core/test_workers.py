"""Several cores give the very results of one."""

import json
import multiprocessing
import os
import random
import signal
import subprocess
import sys

import pytest

import polywer
from polywer import Scorer, SettingsError
from polywer.scoring import workers


@pytest.fixture
def small_is_large(monkeypatch):
    monkeypatch.setattr(workers, "WORTH_SHARING", 1000)
    monkeypatch.setattr(workers, "_CHUNK", 5000)


def corpus(size):
    rng = random.Random(size)
    words = ["Ann", "he's", "he is", "$25", "twenty five dollars", "um", "2024", "{ a / b }"]
    return [[" ".join(rng.choices(words, k=rng.randrange(6))) for _ in range(size)] for _ in "ab"]


def rows(result):
    return [
        (each.reference, each.hypothesis, *(each[metric].sums for metric in result))
        for each in result.utterances
    ]


@pytest.mark.parametrize(
    ("profile", "shared"), [("standard", True), ("none", True), ("sclite", False)]
)
def test_lists_score_the_same_on_two_cores(small_is_large, profile, shared):
    scorer, sides = Scorer("en", profile, ["wer", "cer", "ser"]), corpus(900)
    alone, together = scorer.score(*sides, workers=1), scorer.score(*sides, workers=2)
    assert bool(together.batches[0].texts.counts) == shared
    assert together == alone
    assert rows(together) == rows(alone)


def test_a_manifest_scores_the_same_on_two_cores(small_is_large, tmp_path):
    path = tmp_path / "rows.jsonl"
    lines = (
        json.dumps({"lang": ["en", "de"][at % 2], "text": text, "pred_text": heard})
        for at, (text, heard) in enumerate(zip(*corpus(7000), strict=True))
    )
    path.write_text("\n".join(lines))
    alone, together = (polywer.score_files(path, workers=count) for count in (1, 2))
    assert together[0].batches[-1].texts.counts
    assert together.to_dict() == alone.to_dict()
    assert list(map(rows, together)) == list(map(rows, alone))


def test_a_locale_that_has_changed_since_the_scorer_was_built_is_scored_here(
    small_is_large, tmp_path
):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "locale.toml").write_text('parent = "en"')
    scorer, sides = Scorer(folder), corpus(400)
    (folder / "locale.toml").write_text('parent = "und"')
    assert scorer.score(*sides, workers=2) == scorer.score(*sides, workers=1)


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import polywer, polywer.scoring.workers as w\n"
        "w.WORTH_SHARING = w._CHUNK = 50; print('start')\n"
        "print(polywer.wer(['a b c d'] * 99, ['a b c'] * 99, 'en', workers=2))"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("start\n0.25\n", "")


SCORER = Scorer("en")


def errors_in_a_child(sides):
    return SCORER.score(*sides, workers=2)["wer"].errors


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_used_scorer_works_in_a_forked_daemon(small_is_large):
    sides, context = corpus(400), multiprocessing.get_context("fork")
    expected, answers = SCORER.score(*sides, workers=1)["wer"].errors, context.SimpleQueue()
    child = context.Process(target=lambda: answers.put(errors_in_a_child(sides)), daemon=True)
    child.start()
    child.join()
    assert (child.exitcode, answers.get() if not answers.empty() else None) == (0, expected)


@pytest.mark.parametrize("count", [0, -1, 1.5, True])
def test_a_wrong_number_of_workers_is_refused(count):
    with pytest.raises(SettingsError, match="1 or more"):
        SCORER.score("a", "a", workers=count)


def die(*arguments):
    os._exit(9)


def test_a_killed_worker_is_an_error_of_polywers_own(small_is_large, monkeypatch):
    monkeypatch.setattr(workers, "_prepare_elsewhere", die)
    with pytest.raises(polywer.PolywerError, match="a worker process was killed"):
        Scorer("en").score(*corpus(900), workers=2)


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_workers_end_with_a_parent_that_is_terminated():
    script = """
import os, signal, polywer
from polywer.scoring import workers
workers._prepared = lambda done: os.kill(os.getpid(), signal.SIGTERM)
workers.WORTH_SHARING = workers._CHUNK = 100
polywer.Scorer("en").score(["a b c"] * 500, ["a b d"] * 500, workers=2)
"""
    # The workers hold the pipes open, so this returns only once they have all ended.
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert ended.returncode == -signal.SIGTERM
