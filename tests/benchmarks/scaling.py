"""Metrics, profiles, readers and reports at one size and at ten times that size.

python -m tests.benchmarks.scaling
"""

import csv
import json
import tempfile
from functools import partial
from pathlib import Path

import polywer
from polywer import Scorer
from tests.benchmarks.timing import best_time, duration, machine, print_table
from tests.shared_data import earnings, librispeech

METRICS = ["wer", "cer", "ser", "mixed", "weighted", "punctuation", "case"]
METRICS += ["numbers", "negations", "names"]
PROFILES = ["none", "basic", "formatted", "whisper", "sclite"]


def corpus(scale):
    return list(map(list, zip(*librispeech()[: 1000 * scale], strict=True)))


def document(scale):
    """About 4,000 words for each step of scale: the start of one call after another."""
    calls = [[text.split() for text in pair] for pair in earnings("rev-kaldi")[:scale]]
    return [
        " ".join(
            word for call in calls for word in call[side][: len(call[side]) * 3900 // len(call[0])]
        )
        for side in (0, 1)
    ]


def scoring(profile, metric, sides):
    scorer = Scorer("en", profile, metric)
    return lambda: scorer.score(*sides)


def reporting(report, sides):
    result = Scorer("en").score(*sides)
    return lambda: report(result)


def _stamp(second):
    return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"


LINES = {
    "txt": lambda at, text: text,
    "text": lambda at, text: f"utt-{at:06} {text}",
    "trn": lambda at, text: f"{text} (spk-{at:06})",
    "stm": lambda at, text: f"rec 1 spk {at} {at + 1} {text}",
    "srt": lambda at, text: f"{at + 1}\n{_stamp(at)} --> {_stamp(at + 1)}\n{text}\n",
    "jsonl": lambda at, text: json.dumps({"id": at, "text": text}),
    "md": lambda at, text: f"**Ann:** {text}\n",
}


def reading(suffix, folder, sides):
    path = Path(folder, f"{len(sides[1])}.{suffix}")
    with path.open("w", encoding="utf-8", newline="") as file:
        if suffix == "csv":
            csv.writer(file).writerows([("id", "text"), *enumerate(sides[1])])
        else:
            file.writelines(f"{LINES[suffix](*row)}\n" for row in enumerate(sides[1]))
    return lambda: polywer.read(path)


def works(folder):
    reports = {
        "errors": lambda result: str(polywer.list_errors(result)),
        "html": lambda result: result.to_html(Path(folder, "report.html")),
        "ladder": lambda result: result.ladder(),
    }
    both = {
        **{f"metric {name}": partial(scoring, "standard", name) for name in METRICS},
        **{f"profile {name}": partial(scoring, name, "wer") for name in PROFILES},
        **{f"report {name}": partial(reporting, report) for name, report in reports.items()},
    }
    for name, work in both.items():
        yield name, work, (corpus, document)
    for suffix in *LINES, "csv":
        yield f"read .{suffix}", partial(reading, suffix, folder), (corpus,)


if __name__ == "__main__":
    print(machine(), end="\n\n")
    inputs = {make: [make(1), make(10)] for make in (corpus, document)}
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for title, prepare, kinds in works(scratch):
            cells = []
            for kind in kinds:
                small, large = (best_time(prepare(sides), 3, 1) for sides in inputs[kind])
                cells += [duration(large), f"{large / small:.0f}x"]
            rows.append([title, *cells, "", ""][:5])
    print_table(["Work", "10,000 utterances", "Growth", "39,000 words in one", "Growth"], rows)
