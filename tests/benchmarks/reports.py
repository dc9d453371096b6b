"""CPU seconds for each report and export, beside those of the scoring that comes before it.

python -m tests.benchmarks.reports [NAME ...]
"""

import gc
import json
import sys
import tempfile
from pathlib import Path
from time import process_time

import polywer
from polywer.support.terminal import table
from tests.shared_data import DATA

REPORTS = {
    "errors": lambda report, _: polywer.list_errors(report).to_text(width=100),
    "errors-json": lambda report, _: json.dumps(polywer.list_errors(report).to_dict(), indent=2),
    "changes": lambda report, _: polywer.list_changes(report, report[0].system).to_text(width=100),
    "compare": lambda report, _: polywer.compare(report).to_text(100),
    "html": lambda report, _: report.to_html(),
    "explain": lambda report, _: repr(polywer.explain(report)),
    "csv": lambda report, folder: report.export(folder / "rows.csv"),
    "jsonl": lambda report, folder: report.export(folder / "rows.jsonl"),
    "parquet": lambda report, folder: report.export(folder / "rows.parquet"),
}


def inputs(folder):
    """A reference and two systems for each size of input."""
    pair = [folder / name for name in ("reference.txt", "one.txt", "other.txt")]
    for path, text in zip(pair, ("It costs $25.", "it costs 25", "it cost $25"), strict=True):
        path.write_text(text)
    systems = "reference", "azure", "deepgram-nova-3"
    corpus = [DATA / "librispeech" / f"{name}.txt" for name in systems]
    calls = [folder / f"{name}.txt" for name in ("calls", "google", "amazon")]
    for path, name in zip(calls, ("reference", "google", "amazon"), strict=True):
        files = sorted((DATA / "earnings21" / name).iterdir())[:3]
        path.write_text(" ".join(word for file in files for word in file.read_text().split()))
    return {"one pair": pair, "2,620 pairs": corpus, "a 3-hour document": calls}


def timed(function, *arguments, **keywords):
    gc.collect()
    start = process_time()
    returned = function(*arguments, **keywords)
    return returned, f"{process_time() - start:.3f}"


def main(names):
    rows = [["", "score", *names]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sizes = inputs(folder)
        for name in names:  # so that no figure includes an import
            REPORTS[name](polywer.score_files(*sizes["one pair"], locale="en"), folder)
        for size, paths in sizes.items():
            report, scoring = timed(polywer.score_files, *paths, locale="en")
            rows.append([size, scoring, *(timed(REPORTS[n], report, folder)[1] for n in names)])
    print(table(rows, range(1, len(rows[0]))))


if __name__ == "__main__":
    main(sys.argv[1:] or list(REPORTS))
