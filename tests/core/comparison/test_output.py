import csv
import io
import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import polywer
from polywer.cli import main
from polywer.output.notes import folded_notes
from polywer.output.score_table import score_table
from polywer.support.terminal import width
from tests.shared_data import DATA, needs_data

HOSTILE = r"=<b>*x*|[a](b)_$%&#\input{c}"


@pytest.fixture
def comparison():
    systems = {HOSTILE: ["a b", "a"] * 10, "red\x1b[31m": ["x y"] * 20}
    return polywer.compare(["a b"] * 20, systems, locale="en", profile="basic")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, said in {"one": "=cat dog", "two": "hen"}.items():
        rows = [
            {"id": f"00{n}", "text": "cat dog", "pred_text": said if n else "", "age": n or "?"}
            for n in range(8)
        ]
        Path(f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return ["one.jsonl", "two.jsonl", "-l", "en", "-p", "basic"]


def test_names_stay_text_in_markdown_and_html(comparison):
    rendered = MarkdownIt().enable("table").render(comparison.to_markdown())
    for page in (rendered, comparison._repr_html_(), comparison.report._repr_html_()):
        assert r">=&lt;b&gt;*x*|[a](b)_$%&amp;#\input{c}</td>" in page


def test_names_stay_text_in_latex_csv_and_the_terminal(comparison):
    assert r"\_\$\%\&\#\textbackslash{}input\{c\} &" in comparison.to_latex()
    rows = list(csv.DictReader(io.StringIO(comparison.to_csv())))
    assert (rows[0]["system"], rows[0]["rate"]) == (f"'{HOSTILE}", "0.25")
    assert "\x1b" not in repr(comparison) + comparison.to_csv() + comparison.to_markdown()


def test_a_score_shows_in_a_notebook(comparison):
    assert "25.00%" in comparison.column()[HOSTILE].score._repr_html_()


def test_json_records_the_seed_and_loads_as_a_report(files, capsys):
    assert main(["compare", *files, "--json", "--seed", "5", "--by", "age"]) == 0
    content = json.loads(capsys.readouterr().out)
    assert content["comparison"]["method"]["seed"] == 5
    assert content["comparison"]["columns"][0]["cells"][1]["test"]["verdict"] == "worse"
    assert len(polywer.Report.from_dict(content)) == 2


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "csv"])
def test_every_format_has_the_signature(files, capsys, form):
    assert main(["compare", *files, "--format", form]) == 0
    assert polywer.Scorer("en", "basic").recipes["wer"].digest in capsys.readouterr().out


@pytest.mark.parametrize("command", ["score", "compare"])
def test_rows_export_as_text_and_never_over_an_input(files, command):
    assert main([command, *files, "--export", "rows.csv"]) == 0
    rows = list(csv.DictReader(io.StringIO(Path("rows.csv").read_text("utf-8-sig"))))
    assert len(rows) == 16
    assert [rows[1][name] for name in ("id", "hypothesis", "age")] == ["001", "'=cat dog", "1"]
    assert main([command, *files, "--export", "one.jsonl"]) == 2
    assert main([command, *files, "--export", "rows.xls"]) == 2


def test_files_and_frames_hold_the_same_rows(files):
    import pyarrow.parquet

    report = polywer.compare(files[:2], locale="en", profile="basic").report
    rows = report.rows()
    assert sum(row["wer_errors"] for row in rows) == sum(each["wer"].errors for each in report)
    report.export("rows.jsonl")
    report.export("rows.parquet")
    assert list(map(json.loads, Path("rows.jsonl").read_text().splitlines())) == rows
    assert pyarrow.parquet.read_table("rows.parquet").to_pylist() == rows
    assert report.to_polars().to_dicts() == rows
    assert list(report[0].to_pandas()["id"][:2]) == ["000", "001"]
    with pytest.raises(polywer.InputError, match="is an input"):
        report.export("two.jsonl")


@needs_data
def test_thirteen_systems_in_twelve_languages_fit_the_terminal():
    comparison = polywer.compare(DATA.glob("fleurs/*.jsonl"), profile="none")
    assert comparison.systems[-2:] == ["amivoice", "mistral_voxtral"]
    for room in (80, 120):
        for text in (comparison.to_text(room), score_table(comparison.report, room)):
            assert max(map(width, re.split("\n", text))) <= room


def benchmark(datasets, locales, systems=10):
    results = []
    for locale in locales:
        scorer = polywer.Scorer(locale, "none")
        for (at, dataset), system in product(enumerate(datasets), range(systems)):
            heard = [
                "x " * (system + at + n % 2) + "a " * (12 - system - at - n % 2) for n in range(6)
            ]
            result = scorer.score(["a " * 12] * 6, heard, system=f"recognizer-{system}")
            results.append(replace(result, dataset=dataset))
    return polywer.compare(results, resamples=200)


def test_a_grid_of_many_languages_is_turned_and_fits_every_page():
    locales = [f"q{one}{other}" for one in "ab" for other in "abcdefghijklmnop"]
    comparison = benchmark(["read", "calls"], locales)
    lines = comparison.to_text(100).split("\n")
    assert max(map(width, lines)) <= 100
    assert len(lines) < len(locales) + 45
    assert "   1  A    recognizer-0" in lines[2]
    assert sum(line.startswith("qbp ") for line in lines) == 1
    assert sum(line.startswith("qbp ") for line in comparison.to_text(100, "none").split("\n")) == 6
    assert comparison.to_dict()["comparison"]["signature"] in lines[-1]
    assert len(re.findall(r"^qbp &", comparison.to_latex(), re.MULTILINE)) == 1


def test_a_folded_note_names_each_subject_once():
    notes = [f"{sets}: no interval." for sets in ("de", "en, ja", "en, ko")]
    assert "(2 more like this, on en, ja, ko;" in folded_notes(notes)[0]


def test_an_undefined_rate_is_noted_under_its_data_set():
    columns = {"dataset": ["calls", "news"]}
    texts = ["yes", "5"]
    found = polywer.compare(texts, {"a": texts}, locale="en", metrics=["numbers"], columns=columns)
    (note,) = [note for result in found.report for note in result.notes]
    assert note.startswith("calls/en: numbers is undefined")


def test_notes_that_say_the_same_are_folded():
    general = [f"{tag} has no locale of its own, so it is scored by word." for tag in "abcd"]
    scripts = [
        f"{system}: in {count} of 100 pairs, the hypothesis is in the {script} script, as in 'x'."
        for system, count, script in [("one", 2, "Lao"), ("two", 14, "Thai"), ("six", 3, "Lao")]
    ]
    alone = ["one: missing references were scored as empty: 3.", "en: no tests."]
    assert folded_notes([general[0], *alone, *scripts, *general[1:]]) == [
        f"{general[0]} (3 more like this, on b, c, d; the JSON has them all.)",
        *alone,
        f"{scripts[0]} (2 more like this, on two, six; the JSON has them all.)",
    ]
