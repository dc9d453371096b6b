"""Metrics, profiles, tokenizers, readers and reports at one size and at ten times that size.

python -m tests.benchmarks.scaling [PATTERN]
"""

import argparse
import gc
import json
import re
import tempfile
import warnings
from functools import cache, partial
from pathlib import Path

import polywer
from polywer import Scorer
from polywer.integrations import BatchScorer
from tests import input_files, meetings
from tests.benchmarks.timing import best_time, duration, machine, print_table
from tests.shared_data import earnings, fleurs, librispeech

METRICS = ["wer", "cer", "ser", "mer", "wil", "mixed", "weighted", "punctuation", "case"]
METRICS += ["numbers", "negations", "names"]
PROFILES = ["none", "basic", "formatted", "whisper", "sclite"]
DICTIONARIES = {"jieba": "zh", "newmm": "th", "sudachi": "ja"}
UTTERANCES, WORDS = 1000, 3900


@cache
def corpus(scale):
    return list(map(list, zip(*librispeech()[: UTTERANCES * scale], strict=True)))


@cache
def document(scale):
    """The start of one call after another."""
    calls = [[text.split() for text in pair] for pair in earnings("rev-kaldi")[:scale]]
    return [
        " ".join(
            word for call in calls for word in call[side][: len(call[side]) * WORDS // len(call[0])]
        )
        for side in (0, 1)
    ]


def scoring(profile, metric, options, make, scale):
    return partial(Scorer("en", profile, metric, options).score, *make(scale))


def searching(make, scale):
    """For 1,000 terms of two words."""
    words = " ".join(corpus(1)[0]).lower().split()
    entries = [" ".join(words[at : at + 2]) for at in range(0, 10_000, 10)]
    return scoring("standard", "terms", {"terms.entries": entries}, make, scale)


def splitting(locale, make, scale):
    """A tokenizer remembers its texts, so each run has a new one. Its dictionary stays loaded."""
    sides = [list(side) for side in zip(*fleurs(locale)[: 120 * scale], strict=True)]
    sides = sides if make is corpus else list(map(" ".join, sides))
    return lambda: Scorer(locale, "basic", "wer").score(*sides)


def meeting(folder, metric, make, scale):
    """Four speakers: in many recordings of a minute and a half, or in one of over three hours."""
    count, seconds = (60 * scale, 90) if make is corpus else (1, 1200 * scale)
    recordings = [meetings.generate(seed, seconds=seconds, speakers=4) for seed in range(count)]
    paths = [
        meetings.write_stm(folder / name, {f"r{at}": turns for at, turns in enumerate(side)})
        for name, side in zip(("ref.stm", "hyp.stm"), zip(*recordings, strict=True), strict=True)
    ]
    return partial(polywer.score_files, *paths, locale="en", metrics=metric)


def from_arrow(door, make, scale):
    import pyarrow

    table = pyarrow.table(dict(zip(("reference", "hypothesis"), make(scale), strict=True)))
    if door is Scorer:
        return partial(Scorer("en", metrics="wer").score, *table.columns)
    return partial(BatchScorer("en", metrics="wer"), table)


def reporting(report, make, scale):
    return partial(report, Scorer("en").score(*make(scale)))


def comparing(metric, make, scale):
    """Two systems, which are scored already. The second has lost every "the"."""
    scorer, (references, hypotheses) = Scorer("en", metrics=metric), make(scale)
    texts = [hypotheses] if isinstance(hypotheses, str) else hypotheses
    worse = [text.replace(" the ", " ") for text in texts]
    references = [references] if isinstance(references, str) else references
    results = {"a": scorer.score(references, texts), "b": scorer.score(references, worse)}
    return partial(polywer.compare, results)


def _stamp(second, mark):
    return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}{mark}000"


def _by_line(line, head=""):
    return lambda texts: head + input_files.lines(line(*row) for row in enumerate(texts))


def _cue(mark, at, text):
    return f"{at + 1}\n{_stamp(at, mark)} --> {_stamp(at + 1, mark)}\n{text}\n"


def _grid(texts):
    return [("id", "text"), *enumerate(texts)]


def _records(texts):
    return [{"id": at, "text": text} for at, text in enumerate(texts)]


FILES = {
    "txt": input_files.lines,
    "text": _by_line(lambda at, text: f"utt-{at:06} {text}"),
    "trn": _by_line(lambda at, text: f"{text} (spk-{at:06})"),
    "stm": _by_line(lambda at, text: f"rec 1 spk {at} {at + 1} {text}"),
    "ctm": lambda texts: _by_line(lambda at, word: f"rec 1 {at} 1 {word}")(" ".join(texts).split()),
    "srt": _by_line(partial(_cue, ",")),
    "vtt": _by_line(partial(_cue, "."), "WEBVTT\n\n"),
    "md": _by_line(lambda at, text: f"**Ann:** {text}\n"),
    "docx": lambda texts: input_files.docx(
        "".join(f"<w:p>{input_files.run(text)}</w:p>" for text in texts)
    ),
    "jsonl": lambda texts: input_files.json_lines(_records(texts)),
    "json": lambda texts: json.dumps(_records(texts)),
    "csv": lambda texts: input_files.delimited(_grid(texts)),
    "xlsx": lambda texts: input_files.xlsx(_grid(texts)),
    "parquet": lambda texts: input_files.parquet(_records(texts)),
}


def reading(folder, suffix, make, scale):
    path = input_files.write(folder, f"transcript.{suffix}", FILES[suffix](make(scale)[1]))
    return partial(polywer.read, path)


def works(folder):
    """Each title, a function of an input and a scale that prepares the work, and those inputs."""
    both = corpus, document
    for name in METRICS:
        yield f"metric {name}", partial(scoring, "standard", name, {}), both
    yield (
        "metric cer, graphemes",
        partial(scoring, "standard", "cer", {"cer.graphemes": True}),
        both,
    )
    yield "metric terms", searching, both
    for name in "cpwer", "tcpwer", "timing":
        yield f"metric {name}, from stm", partial(meeting, folder, name), both
    for name in PROFILES:
        yield f"profile {name}", partial(scoring, name, "wer", {}), both
    for name, locale in DICTIONARIES.items():
        yield f"tokenizer {name}, 1,200 utterances", partial(splitting, locale), both
    for door in Scorer, BatchScorer:
        yield f"Arrow to {door.__name__}", partial(from_arrow, door), (corpus,)
    reports = {
        "errors": lambda result: str(polywer.list_errors(result)),
        "html": lambda result: result.to_html(folder / "report.html"),
        "ladder": lambda result: result.ladder(),
        "explain": lambda result: str(polywer.explain(result)),
    }
    for name, report in reports.items():
        yield f"report {name}", partial(reporting, report), both
    for name in "wer", "numbers":
        yield f"compare by {name}", partial(comparing, name), both
    for suffix in "csv", "jsonl", "parquet":
        export = partial(polywer.Result.export, path=folder / f"rows.{suffix}")
        yield f"export .{suffix}", partial(reporting, export), (corpus,)
    for suffix in FILES:
        yield f"read .{suffix}", partial(reading, folder, suffix), (corpus,)


def warm_time(work):
    work()
    # Else a short row may be charged for a search through all that earlier rows left.
    gc.collect()
    return best_time(work, 3, 0.5)


def timed(prepare, make):
    """The larger input's time, and its growth."""
    less, more = (warm_time(prepare(make, scale)) for scale in (1, 10))
    return duration(more), f"{more / less:.0f}x"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="run only the rows that match")
    pattern = parser.parse_args().pattern
    warnings.simplefilter("ignore", polywer.PolywerWarning)
    print(machine(), end="\n\n")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for title, prepare, inputs in works(Path(scratch)):
            if re.search(pattern, title):
                try:
                    cells = [cell for make in inputs for cell in timed(prepare, make)]
                except polywer.PluginError:
                    cells = ["not installed"]
                rows.append([title, *cells, "", "", ""][:5])
    print_table(["Work", "10,000 utterances", "Growth", "39,000 words in one", "Growth"], rows)


if __name__ == "__main__":
    main()
