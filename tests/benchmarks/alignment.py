"""The aligner against its peers, from lists of str to counts, on real transcripts.

    python -m tests.benchmarks.alignment [--million]

Needs the `bench` extra. Exits with status 1 if a target is missed.
"""

import argparse
import os
import random
import re
import sys

import polywer
from tests import shared_data
from tests.benchmarks.timing import (
    best_times,
    duration,
    machine,
    print_table,
    time_and_memory,
    verdict,
)

SYSTEMS = ("amazon", "google", "microsoft", "rev-kaldi")


def scorer(metric):
    return polywer.Scorer("en", profile="none", metrics=[metric])


def score(metric, references, hypotheses):
    return scorer(metric).score(references, hypotheses)[metric]


def sides(pairs, clean=False):
    """With single spaces, so that every tool sees the same tokens."""

    def prepare(text):
        return " ".join((re.sub(r"[^\w\s']", " ", text.lower()) if clean else text).split())

    return [[prepare(pair[side]) for pair in pairs] for side in (0, 1)]


def peers(metric):
    import agwer
    import edlib
    import fastwer
    import jiwer
    import werpy
    import werx
    from rapidfuzz.distance.Levenshtein import editops

    def loop(references, hypotheses):
        for reference, hypothesis in zip(references, hypotheses, strict=True):
            editops(reference, hypothesis)

    def hinted(references, hypotheses):
        for reference, hypothesis in zip(references, hypotheses, strict=True):
            if metric == "wer":
                reference, hypothesis = reference.split(), hypothesis.split()
            editops(reference, hypothesis, score_hint=len(reference) // 10)

    def edlib_path(references, hypotheses):
        for reference, hypothesis in zip(references, hypotheses, strict=True):
            edlib.align(hypothesis, reference, task="path")

    return {
        "agwer": agwer.wer,
        "edlib": edlib_path,
        "fastwer": lambda references, hypotheses: fastwer.score(hypotheses, references),
        "jiwer": jiwer.process_words,
        "rapidfuzz": loop,
        "rapidfuzz, hinted": hinted,
        "werpy": werpy.wer,
        "werx": werx.wer,
    }


def races(calls, long_pair):
    """(work, metric, texts, peers, times as fast as the fastest of them)"""
    english = sides(shared_data.librispeech(), clean=True)
    by_word = ["werpy", "werx", "fastwer", "agwer", "jiwer"]
    hinted = "rapidfuzz, hinted"
    yield "LibriSpeech, words", "wer", english, by_word, 3
    yield "FLEURS English, words", "wer", sides(shared_data.fleurs("en")), by_word, 3
    for name, texts in (
        ("LibriSpeech", english),
        ("FLEURS English", sides(shared_data.fleurs("en"))),
        ("FLEURS Japanese", sides(shared_data.fleurs("ja"))),
        ("FLEURS Thai", sides(shared_data.fleurs("th"))),
        ("Common Voice Thai", sides(shared_data.thai_commonvoice())),
    ):
        yield f"{name}, characters", "cer", texts, ["rapidfuzz"], 2
    yield "44 calls, words", "wer", calls, ["agwer", hinted, "jiwer"], 5
    yield "44 calls, characters", "cer", calls, [hinted, "edlib"], 8
    yield "100,000 words", "wer", long_pair, [hinted], 2
    yield "100,000 words, characters", "cer", long_pair, [hinted], 2


def race(work, metric, texts, rivals, target):
    tools = {name: peers(metric)[name] for name in rivals} | {"polywer": scorer(metric).score}
    works = {name: lambda tool=tool: tool(*texts) for name, tool in tools.items()}
    times = best_times(works, rounds=2, runs=7, patience=0.5)
    ours, fastest = times["polywer"], min(rivals, key=times.get)
    ratio = times[fastest] / ours
    peer = f"{fastest}: {duration(times[fastest])}"
    return work, duration(ours), peer, f"{ratio:.1f}x", f"{target}x", verdict(ratio >= target)


def limits(calls, long_pair, million):
    """(work, metric, texts, most seconds, most MB)"""
    call, other = sorted(set(calls[0]), key=len)[:-3:-1]
    phrase = "thank you so much for watching " * 5000
    yield "100,000 words", "wer", long_pair, 30, 300
    yield "100,000 words, characters", "cer", long_pair, 30, 300
    yield "a call against a phrase 5,000 times, characters", "cer", ([call], [phrase]), 30, 300
    yield "a call against another call, characters", "cer", ([call], [other]), 30, 300
    if million:
        yield "a million words at 15% WER", "wer", million_words(calls[0]), 30, 1000


def million_words(calls):
    rng = random.Random(0)
    words = " ".join(calls).split()
    starts = rng.choices(range(len(words) - 20), k=50_000)
    said = [word for start in starts for word in words[start : start + 20]]
    heard = []
    for word in said:
        other = rng.choice(words)
        heard += rng.choices([[word], [other], [], [word, other]], [85, 9, 3, 3])[0]
    return [" ".join(said)], [" ".join(heard)]


def within(work, metric, texts, most_seconds, most_memory):
    seconds, memory = time_and_memory(score, metric, *texts)
    met = seconds < most_seconds and memory < most_memory
    target = f"{most_seconds} s, {most_memory} MB"
    return work, duration(seconds), f"{memory:.0f} MB", target, verdict(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--million", action="store_true", help="add a pair of a million words")
    million = parser.parse_args().million
    os.environ["RAYON_NUM_THREADS"] = "1"  # werx
    calls = sides(shared_data.earnings(*SYSTEMS), clean=True)
    long_pair = [[" ".join(side[:12])] for side in calls]

    print(f"{machine()}; CPU time, one thread\n")
    raced = [race(*row) for row in races(calls, long_pair)]
    print_table(("Work", "polywer", "Fastest peer", "Ratio", "Target", ""), raced)
    bounded = [within(*row) for row in limits(calls, long_pair, million)]
    print_table(("One pair", "Time", "Peak memory", "Limit", ""), bounded)
    return any(row[-1] != verdict(True) for row in raced + bounded)


if __name__ == "__main__":
    sys.exit(main())
