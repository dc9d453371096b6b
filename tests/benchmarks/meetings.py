"""cpWER, tcpWER and DI-cpWER against meeteval, from files to totals, on a generated meeting.

python -m tests.benchmarks.meetings
"""

import argparse
import logging
import tempfile
from functools import partial
from pathlib import Path

import polywer
from tests.benchmarks.timing import best_times, duration, machine, print_table, verdict
from tests.meetings import generate, meeteval_totals, write_stm

TARGET = 2
COLLAR = 5


def totals(paths, metric, profile):
    score = polywer.score_files(*paths, locale="en", profile=profile, metrics=metric)[0].primary
    return score.errors, score.length


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--speakers", type=int, default=4)
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    sides = generate(0, seconds=60 * args.minutes, speakers=args.speakers)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        paths = [
            write_stm(Path(folder, name), {"meeting": turns})
            for name, turns in zip(("ref.stm", "hyp.stm"), sides, strict=True)
        ]
        for metric, collar in ("cpwer", None), ("tcpwer", COLLAR), ("dicpwer", None):
            works = {
                "meeteval": partial(meeteval_totals, *paths, collar, metric),
                "none": partial(totals, paths, metric, "none"),
                "standard": partial(totals, paths, metric, "standard"),
            }
            theirs, (errors, length) = works["meeteval"](), works["none"]()
            times = best_times(works, runs=2)
            ratio = times["meeteval"] / times["none"]
            agreed = verdict(theirs == (errors, length))
            speed = f"{ratio:.1f}x {verdict(ratio >= TARGET)}"
            rows.append(
                [metric, f"{errors}/{length} {agreed}", *map(duration, times.values()), speed]
            )
    print(f"{args.minutes:g} minutes, {args.speakers} speakers; {machine()}\n")
    print_table(["Metric", "Same errors", "meeteval", "none", "standard", "Speed under none"], rows)


if __name__ == "__main__":
    main()
