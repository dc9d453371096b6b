import json
import subprocess
import sys
from pathlib import Path

import pytest

from polywer.cli import main
from polywer.cli.parsing import expanded
from tests.input_files import write
from tests.shared_data import DATA, needs_data

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
FILES = [str(EXAMPLES / "reference.txt"), str(EXAMPLES / "hypothesis.txt")]


def scores(capsys, *arguments):
    assert main(["score", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["scores"]


def test_the_readme_shows_what_the_example_prints(capsys):
    assert main(["score", *FILES]) == 0
    table = capsys.readouterr().out.partition("\n\n")[0]
    assert table in (EXAMPLES.parents[1] / "README.md").read_text("utf-8")


def test_options_may_stand_between_the_files(capsys):
    (score,) = scores(capsys, FILES[0], "-m", "wer", "-l", "en", FILES[1])
    assert (score["substitutions"], score["deletions"], score["length"]) == (1, 1, 38)


def test_only_the_locales_own_main_metric_is_marked(capsys):
    assert main(["score", *FILES, "-m", "cer,ser"]) == 0
    assert "*" not in capsys.readouterr().out


def test_plugins_and_locales_are_listed_with_their_package(capsys):
    assert main(["plugins"]) == main(["locale", "list"]) == main(["locale", "show", "th"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["tokenizer", "jieba", "polywer"] in [line[:3] for line in lines]
    assert ["ko", "Korean", "und", "cer", "full", "polywer"] in [
        line[:5] + line[-2:-1] for line in lines
    ]
    assert ["word", "tokenizer", "newmm"] in lines


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space"), (">&-", "closed")])
def test_output_that_cannot_be_written_is_not_a_failed_gate(redirect, cause):
    command = ["sh", "-c", f'"$@" {redirect}', "sh", sys.executable, "-m", "polywer", "plugins"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@needs_data
def test_a_table_gets_a_row_for_each_language(capsys):
    found = scores(capsys, DATA / "fleurs/whisper1.jsonl")
    mains = {score["locale"]: score["metric"] for score in found if score["main"]}
    assert len(mains) == 12
    assert {tag for tag, metric in mains.items() if metric == "cer"} == {"ja", "ko", "th", "zh"}


@needs_data
def test_kaldi_ids_are_not_scored_as_words(capsys):
    files = DATA / "librispeech/reference.txt", DATA / "librispeech/azure.txt"
    lines = files[0].read_text("utf-8").splitlines()
    (score,) = scores(capsys, *files, "-p", "none", "-m", "wer")
    assert score["length"] == sum(len(line.split()) - 1 for line in lines)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", *FILES, "--lang", "de"], "unknown option --lang. Did you mean --language?"),
        (["score", *FILES, "--metrics=wer"], "unknown option --metrics. Did you mean --metric?"),
        (["score", *FILES, "--format", "csv"], "invalid choice: 'csv'"),
        (["score"], "required: PATH. See `polywer score --help`."),
        (["locale", "show"], "See `polywer locale show --help`."),
        (["scor", *FILES], "Did you mean 'score'?"),
    ],
)
def test_wrong_usage_gets_one_message(capsys, arguments, message):
    assert main(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_language_is_another_name_for_locale(capsys):
    assert scores(capsys, *FILES, "--language", "de")[0]["locale"] == "de"


def test_an_option_for_tables_is_not_passed_over_in_silence(capsys):
    assert main(["score", *FILES, "--language-column", "de"]) == 0
    assert "--language-column was not used" in capsys.readouterr().err


def test_the_files_of_two_folders_given_one_by_one_are_refused(tmp_path, capsys):
    paths = [str(write(tmp_path, f"{side}/{call}.txt", "yes")) for side in "rh" for call in "ab"]
    assert main(["score", *paths]) == 2
    assert "give their two folders" in capsys.readouterr().err
    assert main(["score", *paths[::2]]) == main(["score", *paths[:2], paths[3]]) == 0
    assert "two folders" not in capsys.readouterr().err


def test_a_report_is_not_written_over_the_baseline(tmp_path, capsys):
    assert main(["score", *FILES, "--json"]) == 0
    saved = str(write(tmp_path, "saved.json", capsys.readouterr().out))
    gate = ["--baseline", saved, "--max-increase", "wer=1%"]
    assert main(["score", *FILES, *gate, "--html", saved]) == 2
    assert "is an input of this run" in capsys.readouterr().err


def test_stars_are_expanded_for_shells_that_do_not():
    pattern = str(EXAMPLES / "*s.txt")
    assert expanded([pattern, "2 * 3", "-l"]) == [
        FILES[1],
        str(EXAMPLES / "terms.txt"),
        "2 * 3",
        "-l",
    ]


def test_an_option_with_one_value_may_not_be_given_twice(capsys):
    assert main(["score", *FILES, "-p", "basic", "--profile", "none"]) == 2
    assert "--profile takes one value, but is given twice" in capsys.readouterr().err


def test_an_empty_equivalents_file_is_refused(tmp_path, capsys):
    path = write(tmp_path, "same.txt", "# none yet\n")
    assert main(["score", *FILES, "--equivalents", str(path)]) == 2
    assert "holds no equivalents" in capsys.readouterr().err


def test_no_output_replaces_a_file_of_the_locale_folder(tmp_path, capsys):
    path = write(tmp_path, "en/locale.toml", 'parent = "en"\n')
    assert main(["score", *FILES, "-l", str(path.parent), "--html", str(path)]) == 2
    assert "is an input of this run" in capsys.readouterr().err
    assert path.read_text() == 'parent = "en"\n'


def test_a_list_that_several_metrics_share_is_an_input_too(tmp_path, capsys):
    terms = write(tmp_path, "terms.txt", "budget\n")
    command = ["score", *FILES, "--terms", str(terms), "-m", "bwer,uwer", "--html"]
    assert main([*command, str(tmp_path / "report.html")]) == 0
    assert main([*command, str(terms)]) == 2
    assert "is an input of this run" in capsys.readouterr().err


@pytest.mark.parametrize("module", ["own_cleaner", "own_cleaner.py"])
def test_no_output_replaces_the_normalizer(tmp_path, capsys, monkeypatch, module):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path, "own_cleaner.py", "clean = str.lower\n")
    assert main(["score", *FILES, "--normalizer", f"{module}:clean", "--html", str(path)]) == 2
    assert "is an input of this run" in capsys.readouterr().err


@pytest.mark.parametrize("heard", [["a dog ran", "a dog can"], {"text": "a dog ran"}])
def test_a_copied_reference_beside_a_nested_hypothesis_is_refused(tmp_path, capsys, heard):
    row = {"id": "a", "text": "the cat sat"}
    reference = write(tmp_path, "r.jsonl", json.dumps(row))
    hypothesis = write(tmp_path, "h.jsonl", json.dumps(row | {"beam": heard}))
    assert main(["score", str(reference), str(hypothesis), "-l", "en"]) == 2
    assert "the hypothesis may be 'beam" in capsys.readouterr().err
