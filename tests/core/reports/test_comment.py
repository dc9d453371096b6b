from pathlib import Path

import pytest

import polywer
from polywer.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Scores new.txt with the settings of old.txt's saved result."""
    monkeypatch.chdir(tmp_path)
    texts = {"ref": "We fly to Lisbon", "old": "we fly to Lisbon", "new": "we fly to Lisburn"}
    for name, text in texts.items():
        Path(f"{name}.txt").write_text(text)
    main(["score", "ref.txt", "old.txt", "-l", "en", "--json"])
    Path("old.json").write_text(capsys.readouterr().out)

    def command(options):
        status = main(["score", "ref.txt", "new.txt", "--recipe", "old.json", *options.split()])
        return status, *capsys.readouterr()

    return command


def test_a_comment_says_what_moved_and_needs_no_limit(run):
    status, out, error = run("--baseline old.json --format markdown")
    assert (status, error) == (0, "")
    assert out.startswith("### WER rose from 0.00% to 25.00%\n")
    assert "| WER | 0.00% | 25.00% | **+25.00 points** | 0 → 1 | worse |" in out


@pytest.mark.parametrize("gate", ["--max-increase wer=1%", "--max wer=1%"])
def test_a_comment_names_the_gate_that_failed(run, gate):
    status, out, _ = run(f"--baseline old.json --format markdown {gate}")
    assert status == 1
    assert out.startswith("### 1 gate failed: WER rose")
    assert "24.00 points over the limit" in out


def test_only_a_run_without_gates_notes_that_the_inputs_are_new(run):
    assert "SHA-256 differs" in run("")[2]
    assert "note:" not in run("--baseline old.json --max-increase wer=50%")[2]


def test_a_comment_in_python_keeps_names_as_text_and_refuses_other_references():
    scorer = polywer.Scorer("en")
    old, new = scorer.score("a b", "a c"), scorer.score("a b", "a b", system="@all|*")
    assert "\\@all\\|\\*" in new.to_markdown(baseline=old)
    assert new.to_markdown().startswith("| system |")
    with pytest.raises(polywer.RecipeError, match="different references"):
        scorer.score("d e", "d e").to_markdown(baseline=old)
