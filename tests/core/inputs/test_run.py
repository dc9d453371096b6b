import io
import json
import sys

import pytest

import polywer
from polywer import run
from polywer.cli import main
from polywer.inputs import progress
from tests.input_files import COUNTS, GRID, ROWS, counts, delimited, json_lines, lines, write

ENGLISH = [
    "The committee will meet again on Monday to discuss the budget for the coming year.",
    "Nobody expected that the weather would change so quickly during the afternoon.",
    "She walked along the river every morning before she went to work in the city.",
]
GERMAN = [
    "Der Ausschuss wird am Montag wieder zusammenkommen, um über den Haushalt zu sprechen.",
    "Niemand hatte erwartet, dass sich das Wetter am Nachmittag so schnell ändern würde.",
    "Sie ging jeden Morgen am Fluss entlang, bevor sie zur Arbeit in die Stadt fuhr.",
]


@pytest.fixture
def table(tmp_path):
    return lambda rows, name="a.jsonl": write(tmp_path, name, json_lines(rows))


def same(texts, **columns):
    return [{"ref": text, "hyp": text, **columns} for text in texts]


def notes(*paths, **options):
    return "\n".join(polywer.score_files(*paths, **options).notes)


@pytest.mark.parametrize(
    "names",
    [
        ("text", "pred_text"),
        ("REFERENCE", "Transcript"),
        ("sentence", "Prediction"),
        ("target", "output"),
    ],
)
def test_usual_column_names_are_known(tmp_path, names):
    assert counts(write(tmp_path, "a.csv", delimited([["id", *names], *GRID[1:]]))) == COUNTS


@pytest.mark.parametrize(
    "names", [("said", "heard"), ("sentence", "transcription"), ("text", "whisper")]
)
def test_other_column_names_are_listed_and_can_be_chosen(tmp_path, names):
    path = write(tmp_path, "a.csv", delimited([["id", *names], *GRID[1:]]))
    message = f"columns are 'id', '{names[0]}', '{names[1]}'.*--ref-column and --hyp-column"
    with pytest.raises(polywer.InputError, match=message):
        counts(path)
    assert counts(path, ref_column=names[0].upper(), hyp_column=names[1]) == COUNTS


def test_a_manifest_is_the_reference_of_one_with_predictions(table):
    references = table([{"id": row["id"], "text": row["reference"]} for row in ROWS], "r.json")
    rows = [{"id": row["id"], "text": "stale", "pred_text": row["hypothesis"]} for row in ROWS]
    assert counts(references, table(rows[::-1])) == COUNTS


def test_a_table_whose_own_hypotheses_go_unscored_is_pointed_out(table):
    other = table([{"id": row["id"], "text": row["hypothesis"]} for row in ROWS], "b.jsonl")
    assert "only its references were used" in notes(table(ROWS), other)


def test_systems_come_from_files_columns_or_rows(table):
    def systems(*paths, **options):
        report = polywer.score_files(*paths, locale="und", **options)
        return [(result.system, result["wer"].errors) for result in report]

    wide = table([{"ref": "a b", "one": "a b", "two": "a"}])
    assert systems(wide, hyp_column=["one", "two"]) == [("one", 0), ("two", 1)]
    long = table([{"id": 1, "ref": "a", "hyp": hyp, "model": hyp} for hyp in "ab"])
    assert systems(long) == [("a", 0), ("b", 1)]
    paths = [table(same("a"), f"{folder}/out.jsonl") for folder in "xy"]
    assert systems(*paths) == [("x/out", 0), ("y/out", 0)]


def test_a_repeated_row_is_refused_unless_it_is_another_language(table):
    with pytest.raises(polywer.InputError, match="repeated, at line 1 and line 2"):
        counts(table(same("aa", id="u")))
    assert counts(table(same("aa", id="u")), pair="line") == (0, 0, 0, 2)
    assert counts(table(same("a", id="u", lang="en") + same("a", id="u", lang="de")))[3] == 2


def test_null_cells_follow_the_missing_policy(table):
    path = table([{"ref": "a b", "hyp": None}, {"ref": "c", "hyp": "c"}])
    assert counts(path, missing="empty") == (0, 2, 0, 3)
    assert counts(path, missing="skip") == (0, 0, 0, 1)
    assert polywer.score_files(path, missing="skip").inputs[0]["missing"]["hypotheses"] == 1


def test_batches_add_up_to_the_same_result(table, monkeypatch):
    monkeypatch.setattr(run, "_BATCH_PAIRS", 3)
    assert counts(table(ROWS), utterances=False) == COUNTS
    (result,) = polywer.score_files(table(ROWS), locale="und")
    assert [utterance.id for utterance in result.utterances] == [row["id"] for row in ROWS]


def test_the_locale_is_the_users_then_the_rows_then_the_texts(table):
    def locales(rows, **options):
        return [result.locale for result in polywer.score_files(table(rows), **options)]

    labelled = same(ENGLISH, lang="en") + same(GERMAN, lang="de") + same(ENGLISH, lang="English")
    assert locales(labelled, locale="ko") == ["ko"]
    assert locales(labelled) == ["en", "de"]
    assert locales(same(GERMAN)) == ["de"]
    assert locales(same(GERMAN), profile="none") == ["und"]
    assert locales(same(["hi"])) == ["und"]
    assert "too short" in notes(table(same(["hi"])))


@pytest.mark.parametrize("language", ["not a language", "./en"])
def test_a_wrong_language_cell_is_named(table, language):
    with pytest.raises(polywer.InputError, match=r"line 2: .* is not a language tag"):
        polywer.score_files(table(same("a", lang="en") + same("a", lang=language)))


def test_clean_input_has_no_notes(table):
    assert notes(table(same(ENGLISH))) == ""


def test_a_column_scored_against_its_copy_is_pointed_out(table):
    rows = [{"id": n, "text": ENGLISH[n % 3], "whisper": "other"} for n in range(60)]
    assert "exact copy" in notes(table(rows, "r.jsonl"), table(rows, "h.jsonl"))


def test_an_empty_column_is_pointed_out(table):
    assert "every reference is empty" in notes(table([{"ref": "", "hyp": "a"}]))


def test_a_hypothesis_in_another_language_or_script_is_pointed_out(table):
    rows = [{"ref": one, "hyp": other} for one, other in zip(ENGLISH, GERMAN, strict=True)]
    assert "hypothesis is in the language de, and its reference in en" in notes(table(rows))
    rows = [{"ref": "привет", "hyp": "privet"}]
    assert "in the Latin script, and its reference in Cyrillic" in notes(table(rows))


def test_a_locale_that_does_not_fit_is_pointed_out(table):
    assert "seem to be in de, but were scored as en" in notes(table(same(GERMAN)), locale="en")
    assert "CJK script, but were scored as en" in notes(table(same(["你好"])), locale="en")
    assert "scored as" not in notes(table(same(["안녕"])), locale="ko")


def test_mixed_languages_under_one_locale_are_pointed_out(table):
    assert "mix languages (en, de)" in notes(table(same(ENGLISH * 9 + GERMAN)), locale="en")
    assert "mix scripts" in notes(table(same(["yes", "no", "はい", "いいえ"])), locale="en")


def test_references_that_normalization_emptied_are_counted(table):
    assert "nothing of 2 references, such as '...'" in notes(table(same(["a", "...", "", "?"])))


def test_the_command_says_how_it_read_and_paired(tmp_path, capsys):
    paths = [str(write(tmp_path, name, lines(ENGLISH))) for name in ("r.txt", "h\x1b[2J.txt")]
    assert main(["score", *paths]) == 0
    output = capsys.readouterr().out
    assert "text, paired by line" in output
    assert "\x1b" not in output
    assert main(["score", *paths, "--json", "--pair", "document"]) == 0
    assert json.loads(capsys.readouterr().out)["inputs"][1]["paired"] == "document"


def test_bad_input_exits_2_with_one_line(tmp_path, capsys):
    assert main(["score", str(write(tmp_path, "a.txt", "hello"))]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert "only one side" in output.err


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_is_shown_only_on_a_terminal(table, monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    polywer.score_files(table(ROWS), progress=True)
    assert ("100%" in screen.getvalue()) == terminal


@pytest.mark.parametrize(
    ("written", "heard", "options", "noted"),
    [
        ("[door slams] who is it", "who is it", {}, True),
        ("[door slams] who is it", "who is it", {"brackets.mode": "optional"}, False),
        ("who is it", "[door slams] who is it", {}, True),
        ("[Music] who is it", "who is it", {}, False),
        ("who is [it]", "who is it", {}, False),
    ],
)
def test_bracketed_words_that_count_as_errors_are_pointed_out(
    tmp_path, written, heard, options, noted
):
    paths = write(tmp_path, "r.txt", written), write(tmp_path, "h.txt", heard)
    report = polywer.score_files(*paths, locale="en", options=options)
    assert any("'[door slams]' (line 1)" in note for note in report.notes) == noted
    assert len(report.notes) == noted


@pytest.mark.parametrize(
    ("paths", "keywords", "message"),
    [
        ([["r.txt", "h.txt"]], {}, "a list is not a path"),
        (["t.csv"], {"hyp_col": "asr"}, "Did you mean 'hyp_column'"),
        (["t.csv"], {"hyp_column": 3}, "hyp_column must be a str"),
        (["t.xlsx"], {"sheet": 0}, "sheet must be a str"),
    ],
)
def test_wrong_arguments_are_named(paths, keywords, message):
    with pytest.raises(polywer.PolywerError, match=message):
        polywer.score_files(*paths, **keywords)


def test_the_names_of_folders_are_not_scored_as_texts(tmp_path):
    reference, hypothesis = (str(write(tmp_path, f"{side}/a.txt", "a").parent) for side in "rh")
    with pytest.raises(polywer.InputError, match="names of files or folders"):
        polywer.compare(reference, {"a": hypothesis})
    with pytest.raises(polywer.InputError, match="names of files or folders"):
        polywer.wer(reference, hypothesis)
