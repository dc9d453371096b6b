"""The speed of the bootstrap against kaldialign's, and of `polywer compare` on FLEURS.

python -m tests.benchmarks.comparison
"""

import subprocess
import sys
import time
from functools import partial

import kaldialign

import polywer
from polywer.comparison.intervals import bootstrap
from polywer.comparison.sample import Sample
from tests import shared_data

RESAMPLES = 1000
TARGET_RATIO = 5
TARGET_SECONDS = 10


def best(work, clock=time.process_time, repeats=7):
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def interval(sample):
    return bootstrap(sample.parts.sums["wer"], sample.rate_functions["wer"], RESAMPLES, 0)[
        0
    ].interval()


def bootstrap_ratio(pairs):
    """Both start from each utterance's counts, and end with one system's interval."""
    result = polywer.score(*zip(*pairs, strict=True), "en", "basic", "wer")
    counts = [(each.primary.errors, each.primary.length) for each in result.utterances]
    # This is all that bootstrap_wer_ci does once it has aligned the texts.
    peer = partial(kaldialign._kaldialign._get_boostrap_wer_interval, counts, RESAMPLES, 0)
    own = partial(interval, Sample.of([result]))
    (mean, margin), (low, high) = peer(), own()
    ours, theirs = best(own), best(peer)
    print(
        f"{len(pairs):,} utterances: polywer {ours * 1000:.2f} ms ({low:.2%} to {high:.2%}), "
        f"kaldialign {theirs * 1000:.2f} ms ({mean - margin:.2%} to {mean + margin:.2%}): "
        f"{theirs / ours:.1f}x (target {TARGET_RATIO}x)"
    )
    return theirs / ours


def command_seconds():
    files = sorted(shared_data.DATA.glob("fleurs/*.jsonl"))
    command = [sys.executable, "-m", "polywer", "compare", *files]
    run = partial(subprocess.run, command, check=True, capture_output=True)
    seconds = best(run, time.perf_counter, repeats=3)
    report = polywer.score_files(*files)
    statistics = best(partial(polywer.compare, report), repeats=3)
    print(
        f"polywer compare, {len(files)} systems: {seconds:.1f} s (target {TARGET_SECONDS} s), "
        f"of which the statistics take {statistics:.2f} s"
    )
    return seconds


def main():
    if not shared_data.DATA.is_dir():
        sys.exit("This benchmark needs the real transcripts: set POLYWER_SHARED.")
    sets = shared_data.librispeech("azure"), shared_data.librispeech()
    ratios = [bootstrap_ratio(pairs) for pairs in sets]
    sys.exit(command_seconds() > TARGET_SECONDS or min(ratios) < TARGET_RATIO)


if __name__ == "__main__":
    main()
