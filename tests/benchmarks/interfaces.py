"""Each way in, on small and large input, by the clock on the wall. Run it on an idle machine.

python -m tests.benchmarks.interfaces
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polywer
from tests.benchmarks.timing import best_time, best_times, duration, machine, print_table, verdict
from tests.shared_data import fleurs, librispeech

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def wall(work, runs=1):
    return best_time(work, runs=runs, patience=60, clock=time.perf_counter)


def run(*arguments):
    """Runs Python, and gives the peak MB of the process and its workers together."""
    import psutil

    peak = 0
    with psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                process.wait(0.25)
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                continue
    return peak / 1e6


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def corpus(size):
    """Real pairs, each with a word of its own, so that no text is met twice."""
    rng, real = random.Random(1), librispeech() + fleurs("en")
    words = [word for reference, _ in real for word in reference.lower().split()]
    for _ in range(size):
        (reference, hypothesis), extra = rng.choice(real), " ".join(rng.choices(words, k=2))
        yield f"{reference} {extra}", f"{hypothesis} {extra}"


def start_up():
    bare = wall(lambda: python("-c", "pass"), 10)
    seconds = wall(lambda: python("-c", "import polywer"), 10) - bare
    yield "`import polywer`", duration(seconds), "60 ms", seconds < 0.06
    files = EXAMPLES / "reference.txt", EXAMPLES / "hypothesis.txt"
    seconds = wall(lambda: python("-m", "polywer", "score", *files), 10)
    yield "`polywer score` on two small files", duration(seconds), "350 ms", seconds < 0.35


def manifests():
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "manifest.jsonl")
        for size in 100_000, 1_000_000:
            with path.open("w", encoding="utf-8") as file:
                for number, (text, heard) in enumerate(corpus(size)):
                    row = {"audio_filepath": f"{number}.wav", "text": text, "pred_text": heard}
                    print(json.dumps(row), file=file)
            start = time.perf_counter()
            peak = run("-m", "polywer", "score", path, "-l", "en")
            found[size] = time.perf_counter() - start
    seconds, growth = found[1_000_000], found[1_000_000] / found[100_000]
    measured, met = f"{duration(seconds)}, {peak:.0f} MB", seconds < 8 and peak < 300
    yield "a million-row manifest, WER and CER", measured, "8 s, 300 MB", met
    yield "ten times the rows", f"{growth:.1f}x the time", "11x", growth <= 11


def cores():
    sides = list(map(list, zip(*corpus(1_000_000), strict=True)))
    works = {n: lambda n=n: polywer.Scorer("en").score(*sides, workers=n) for n in (1, 2)}
    one, two = best_times(works, rounds=3, runs=1, clock=time.perf_counter).values()
    measured = f"{one / two:.2f}x ({duration(one)} to {duration(two)})"
    yield "two cores, a million pairs in lists", measured, "1.7x", one / two >= 1.7


if __name__ == "__main__":
    # An installed package has its bytecode, so the timed processes must be able to keep theirs.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(machine(), end="\n\n")
    parts = [start_up, manifests, cores]
    chosen = [part for part in parts if part.__name__ in sys.argv[1:]] or parts
    rows = [[*row, verdict(met)] for part in chosen for *row, met in part()]
    print_table(["Work", "Measured", "Target", ""], rows)
