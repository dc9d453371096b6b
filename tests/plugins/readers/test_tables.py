import datetime
import json

import pytest

import polywer
from tests.input_files import (
    COUNTS,
    GRID,
    HYPOTHESES,
    REFERENCES,
    ROWS,
    counts,
    delimited,
    json_lines,
    parquet,
    texts,
    write,
    xlsx,
)

LAYOUTS = {
    "title": [["Transcript"], ["Exported on Monday", "by Ana"], [], *GRID],
    "padded title": [["Results", "", ""], ["", "", ""], *GRID],
    "empty rows": [GRID[0], [], GRID[1], ["", "", ""], *GRID[2:], ["", "", ""]],
    "empty columns": [["", *row, "", ""] for row in GRID],
    "loose header": [[" ID ", "Ground Truth", "ASR-Output "], *GRID[1:]],
    "other order": [row[::-1] for row in GRID],
    "repeated header": [*GRID[:3], GRID[0], *GRID[3:]],
    "line break in a cell": [[cell.replace(" to ", "\nto ") for cell in row] for row in GRID],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "xlsx"])
def test_a_spreadsheets_layout_changes_nothing(tmp_path, separator, layout):
    rows = LAYOUTS[layout]
    content = xlsx(rows) if separator == "xlsx" else delimited(rows, separator)
    assert counts(write(tmp_path, "a.csv", content)) == COUNTS


def test_excels_separator_line(tmp_path):
    assert counts(write(tmp_path, "a.csv", "sep=;\n" + delimited(GRID, ";"))) == COUNTS


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.xlsx", "a.parquet"])
def test_cells_that_resemble_other_values_are_text(tmp_path, name):
    cells = ["NA", "null", "007", "None", "nan", "1.50", "true"]
    rows = [{"id": f"u{n}", "text": cell} for n, cell in enumerate(cells)]
    grid = [["id", "text"], *(list(row.values()) for row in rows)]
    make = {"csv": delimited, "xlsx": xlsx}.get(name[2:])
    content = make(grid) if make else (parquet if name == "a.parquet" else json_lines)(rows)
    assert texts(tmp_path, name, content) == cells


def test_a_json_number_stays_as_written(tmp_path):
    assert texts(tmp_path, "a.jsonl", '{"text": 1.50}\n{"text": 42}\n') == ["1.50", "42"]


def test_quotes_in_an_unquoted_tsv_are_text(tmp_path):
    content = 'id\ttext\nu1\t"Well\nu2\tthen\nu3\tyes"\n'
    assert texts(tmp_path, "a.tsv", content) == ['"Well', "then", 'yes"']


def test_a_cell_may_hold_hours_of_speech(tmp_path):
    assert texts(tmp_path, "a.csv", f"id,text\nu1,{'word ' * 50_000}end\n")[0].endswith("end")


def test_an_id_and_a_text_need_no_header(tmp_path):
    assert texts(tmp_path, "a.csv", 'u_1,"a, b"\nu_2,c\n') == ["a, b", "c"]


@pytest.mark.parametrize(
    "value",
    [
        {"model": "x", "results": ROWS},
        {"predictions": ROWS},
        {"references": REFERENCES, "predictions": HYPOTHESES},
        {"ref": dict(enumerate(REFERENCES)), "hyp": dict(enumerate(HYPOTHESES))},
        {"columns": GRID[0], "index": [0, 1, 2, 3], "data": GRID[1:]},
        {row["id"]: {"ref": row["reference"], "hyp": row["hypothesis"]} for row in ROWS},
        {"text": " ".join(REFERENCES), "pred_text": " ".join(HYPOTHESES)},
    ],
)
def test_the_layouts_of_json(tmp_path, value):
    assert counts(write(tmp_path, "a.json", json.dumps(value))) == COUNTS


def test_a_nemo_manifest_may_cut_one_audio_file_into_utterances(tmp_path):
    rows = [
        {"audio_filepath": "a.wav", "offset": n, "duration": 1, "text": one, "pred_text": other}
        for n, (one, other) in enumerate(zip(REFERENCES, HYPOTHESES, strict=True))
    ]
    assert counts(write(tmp_path, "manifest.json", json_lines(rows))) == COUNTS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "ref,hyp\na,b\nhello, you,hello\n", "line 3: the row has 3 cells"),
        ("a.csv", "id,ref,hyp\n1,a,b\n2,a\n", "line 3: the row has 2 cells"),
        ("a.csv", 'ref,hyp\n"a,b\nc,d\n', "line 2: a quotation mark"),
        ("a.csv", 'ref,hyp\n"a,b\nc,d\ne",f\n', "line 2: a quotation mark"),
        ("a.csv", "ref,hyp\na,#NAME?\n", "line 2: column 'hyp' holds the spreadsheet error"),
        ("a.csv", "ref,hyp,hyp\na,b,c\n", "two columns are named 'hyp'"),
        ("a.csv", "ref,hyp\n", "holds no text"),
        ("a.jsonl", '{"ref": "a", "hyp": "b"}\n{"ref": "a", "h', "line 2: the JSON is broken"),
        ("a.jsonl", '{"ref": "a", "hyp": "b"}\n{"ref": "a"}\n', "line 2: 'hyp' is missing"),
        ("a.jsonl", '{"ref": "a", "hyp": NaN}\n', "line 1: 'hyp' is null"),
        ("a.jsonl", '{"ref": "a", "hyp": ["b"]}\n', r"holds \['b'\]"),
        ("a.json", '{"ref": ["a", "b"], "hyp": ["a"]}', "differ in length"),
        ("a.json", '{"error": "quota"}', "a service's error"),
        ("a.txt", "{'ref': 'a', 'hyp': 'b'}\n", "the JSON is broken"),
    ],
)
def test_a_broken_table_is_refused(tmp_path, name, content, message):
    with pytest.raises(polywer.InputError, match=message):
        counts(write(tmp_path, name, content))


def test_numbers_in_a_workbook_read_as_excel_shows_them(tmp_path):
    def style(book):
        for row, format in enumerate(["General", "General", "000", "0%", "#,##0.00"], 2):
            book.active.cell(row, 1).number_format = format

    content = xlsx([["text"], [42], [0.1 + 0.2], [7], [0.5], [1234.5]], style)
    assert texts(tmp_path, "a.xlsx", content) == ["42", "0.3", "007", "50%", "1,234.50"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [("#N/A", "error #N/A"), (datetime.date(2024, 1, 2), "a date or time"), ("=A1", "the formula")],
)
def test_a_workbook_cell_that_is_not_text_is_refused_only_as_a_transcript(tmp_path, cell, message):
    with pytest.raises(polywer.InputError, match=f"line 2: column 'hyp' holds .*{message}"):
        counts(write(tmp_path, "a.xlsx", xlsx([["ref", "hyp"], ["a", cell]])))
    content = xlsx([["ref", "hyp", "remark"], ["a", "a", cell]])
    assert counts(write(tmp_path, "a.xlsx", content)) == (0, 0, 0, 1)


def test_the_sheet_with_the_table_is_found_or_asked_for(tmp_path):
    def cover(book):
        book.create_sheet("About", 0).append(["Read me"])

    assert counts(write(tmp_path, "a.xlsx", xlsx(GRID, cover))) == COUNTS
    path = write(tmp_path, "b.xlsx", xlsx(GRID, lambda book: book.copy_worksheet(book.active)))
    with pytest.raises(polywer.InputError, match="'Sheet', 'Sheet Copy' with --sheet"):
        counts(path)
    assert counts(path, sheet="sheet copy") == COUNTS


def test_parquet_audio_gives_its_name_and_not_its_bytes(tmp_path):
    rows = [{"audio": {"bytes": b"RIFF", "path": "a.wav"}, "sentence": "hello"}]
    (segment,) = polywer.read(write(tmp_path, "a.parquet", parquet(rows)))
    assert segment.columns == {"audio": "a.wav", "sentence": "hello"}


def test_whisper_times_may_have_spaces_between_the_thousands(tmp_path):
    (segment,) = polywer.read(write(tmp_path, "a.tsv", "start\tend\ttext\n3 000\t5\xa0900\thello"))
    assert (segment.start, segment.end, segment.text) == (3, 5.9, "hello")


@pytest.mark.parametrize(
    ("content", "path"),
    [
        (
            '{"status": "done", "job": {"parts": [{"transcript": "hi"}]}}',
            ".job.parts[].transcript",
        ),
        (
            '{"turns": [{"alternatives": [{"transcript": "hi"}]}]}',
            ".turns[].alternatives[0].transcript",
        ),
    ],
)
def test_an_unknown_services_answer_is_refused_with_the_place_of_its_text(tmp_path, content, path):
    with pytest.raises(polywer.InputError) as raised:
        texts(tmp_path, "a.json", content)
    assert str(raised.value).endswith(f"jq -r '{path}'")


def test_cells_merged_down_a_column_serve_each_row(tmp_path):
    rows = [["ref", "hyp"], ["we left early", "we left early"], [None, "we left late"]]
    content = xlsx(rows, lambda book: book.active.merge_cells("A2:A3"))
    assert counts(write(tmp_path, "a.xlsx", content)) == (1, 0, 0, 6)


@pytest.mark.parametrize(
    ("rows", "merged", "message"),
    [
        ([["we left very early", "we left"], [None, "very early"]], "A2:A3", "hold its parts"),
        ([["we left", None]], "A2:B2", "part of the merged cells A2:B2"),
    ],
)
def test_merged_cells_that_are_no_row_of_their_own_are_refused(tmp_path, rows, merged, message):
    content = xlsx([["ref", "hyp"], *rows], lambda book: book.active.merge_cells(merged))
    with pytest.raises(polywer.InputError, match=message):
        counts(write(tmp_path, "a.xlsx", content))


def test_a_cell_in_a_sheets_last_column_is_no_part_of_the_table(tmp_path):
    content = xlsx(GRID, lambda book: book.active.cell(1, 16384, "x"))
    assert list(polywer.read(write(tmp_path, "a.xlsx", content))[0].columns) == GRID[0]


def test_one_row_needs_no_header(tmp_path):
    assert (
        texts(tmp_path, "a.csv", "u1,we left\n")
        == texts(tmp_path, "b.csv", "we left")
        == ["we left"]
    )
    with pytest.raises(polywer.InputError, match="one row of 2 cells, and no header"):
        texts(tmp_path, "a.csv", "we left,we lift\n")


def test_the_lines_of_a_quoted_cell_may_each_hold_a_comma(tmp_path):
    content = 'text,n\n"Yes, sir.\nNo, sir.\nBye.",1\n'
    assert texts(tmp_path, "a.csv", content) == ["Yes, sir.\nNo, sir.\nBye."]
