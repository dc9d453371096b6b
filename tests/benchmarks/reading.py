"""Times reading each format: python -m tests.benchmarks.reading [UTTERANCES] [FORMAT...]

Each utterance has ten words and takes two seconds, so 18,000 of them are ten hours. JSON is on one
line, as the services send it. The figure is the best of three, in CPU seconds.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import polywer
from tests import format_samples
from tests.input_files import write

WORDS = "we went to the market and bought some fresh bread for our friends on a cold morning"


def sentences(count):
    chance, words = random.Random(0), WORDS.split()
    return [" ".join(chance.choices(words, k=10)).capitalize() + "." for _ in range(count)]


def subrip(texts):
    cues = (
        cue.replace(",", " --> ", 1)
        for cue in format_samples.sbv(format_samples.turns_of(texts)).split("\n\n")[:-1]
    )
    return "".join(f"{number}\n{cue}\n\n" for number, cue in enumerate(cues, 1))


def writers():
    for name, (_, make) in (format_samples.SERVICES | format_samples.TIMED_FILES).items():
        yield name, lambda texts, make=make: make(texts, indent=None)
    yield "srt", subrip
    yield "vtt", lambda texts: f"WEBVTT\n\n{subrip(texts)}"
    yield "lhotse", format_samples.lhotse
    yield "icefall", lambda texts: format_samples.icefall(texts, texts)


def seconds_to_read(path):
    start = time.process_time()
    list(polywer.read(path))
    return time.process_time() - start


def main(count=10_000, *names):
    texts = sentences(int(count))
    with tempfile.TemporaryDirectory() as folder:
        for name, make in writers():
            if name in names or not names:
                path = write(Path(folder), name, make(texts))
                best = min(seconds_to_read(path) for _ in range(3))
                print(f"{name:14}{path.stat().st_size / 1e6:6.1f} MB{best:7.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
