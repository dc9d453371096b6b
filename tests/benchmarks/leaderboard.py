"""A whole benchmark from a folder of files, by one command: its time, its memory and its replay.

    python -m tests.benchmarks.leaderboard [--languages 100] [--folder FOLDER] [--no-replay]

Ten systems, three data sets and 200 utterances a language. The references are made of news
sentences, and each system has seeded errors at a rate of its own. It needs Linux, for /proc.
"""

import argparse
import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests import shared_data

SYSTEMS = 10
DATASETS = {"broadcast": 1.0, "read_speech": 0.6, "calls": 1.6}
UTTERANCES = 200
PATTERN = "{system}/{dataset}_{lang}.csv"
TARGET_SECONDS = 60
TARGET_MEGABYTES = 1000


def news(count):
    """The sentences of some languages, evenly spread over those that news/ has."""
    files = {path.stem.partition("-")[0]: path for path in sorted(shared_data.DATA.glob("news/*"))}
    paths = list(files.values())
    chosen = [paths[at * len(paths) // count] for at in range(count)]
    return {path.stem: path.read_text("utf-8").splitlines() for path in chosen}


def tokens(text):
    words = text.split()
    return (words, " ") if len(text) < 12 * len(words) else (list(text), "")


def reference(draw, sentences):
    """The start of one sentence and the end of another, so that no two references are the same."""
    (one, gap), (other, _) = map(tokens, draw.sample(sentences, 2))
    return gap.join(one[: len(one) // 2 + 1] + other[len(other) // 2 :])


def heard(draw, text, rate, vocabulary):
    words, gap = tokens(text)
    said = []
    for word in words:
        chance = draw.random() / rate
        if chance > 1:
            said.append(word)
        elif chance > 0.4:
            said.append(draw.choice(vocabulary))
        elif chance > 0.25:
            said += [word, draw.choice(vocabulary)]
    if draw.random() < 0.001:
        said += said[-3:] * 40
    return gap.join(said)


def write(folder, languages):
    for language, sentences in news(languages).items():
        vocabulary = [word for sentence in sentences for word in tokens(sentence)[0]]
        for dataset, hardness in DATASETS.items():
            draw = random.Random(f"{dataset} {language}")
            references = [reference(draw, sentences) for _ in range(UTTERANCES)]
            for number in range(SYSTEMS):
                rate = hardness * (0.04 + 0.01 * number) * draw.uniform(0.8, 1.2)
                name = PATTERN.format(system=f"system-{number}", dataset=dataset, lang=language)
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("w", encoding="utf-8", newline="") as file:
                    rows = csv.writer(file)
                    rows.writerow(["id", "reference", "hypothesis"])
                    for at, text in enumerate(references):
                        rows.writerow([at, text, heard(draw, text, rate, vocabulary)])


def resident_megabytes(pid):
    """Of a process and all that it started."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        tasks = Path(f"/proc/{pid}/task").iterdir()
        children = [child for task in tasks for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    return pages * resource.getpagesize() / 1e6 + sum(map(resident_megabytes, children))


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measured(folder, output, *options):
    command = [sys.executable, "-m", "polywer", "compare", folder / PATTERN, "-j", "2", *options]
    start, used, peak = time.perf_counter(), cpu_seconds(), 0
    with output.open("w") as file, subprocess.Popen(command, stdout=file) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.1)
    if process.returncode:
        sys.exit("polywer failed.")
    seconds = time.perf_counter() - start
    print(
        f"{' '.join(map(str, options))}: {seconds:.1f} s (target {TARGET_SECONDS}), "
        f"{cpu_seconds() - used:.1f} s of CPU, {peak:.0f} MB in all (target {TARGET_MEGABYTES})"
    )
    return seconds <= TARGET_SECONDS and peak <= TARGET_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--languages", type=int, default=100)
    parser.add_argument("--folder", type=Path, help="keep the files here, and use them again")
    parser.add_argument("--no-replay", action="store_true")
    args = parser.parse_args()
    if not shared_data.DATA.is_dir():
        sys.exit("This benchmark needs the real transcripts: set POLYWER_SHARED.")
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.folder or Path(temporary)
        if not any(folder.glob("*/*.csv")):
            write(folder, args.languages)
        saved, again = folder / "saved.json", folder / "again.json"
        met = measured(folder, saved, "--format", "json")
        if not args.no_replay:
            measured(folder, again, "--format", "json", "--recipe", saved)
            one, other = (json.loads(path.read_text())["comparison"] for path in (saved, again))
            print(f"The replay gives {'the same' if one == other else 'ANOTHER'} table.")
            met = met and one == other
    sys.exit(not met)


if __name__ == "__main__":
    main()
