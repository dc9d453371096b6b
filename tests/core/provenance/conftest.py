from pathlib import Path
from typing import NamedTuple

import pytest

from polywer.cli import main
from polywer.components.registry import Entry, registry


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty folder. `save` names a file for its output."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, save=None):
        ran = Ran(main(list(map(str, arguments))), *capsys.readouterr())
        if save:
            assert ran.status == 0, ran.err
            Path(save).write_text(ran.out, "utf-8")
        return ran

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path

    return write


@pytest.fixture
def install(monkeypatch):
    """Registers a component for one test, as if a package had given it."""

    def install(kind, component, package="acme-asr", version="1.0"):
        entry = Entry(kind, component, package, version)
        monkeypatch.setitem(registry()._entries[kind], component.name, [entry])

    return install


@pytest.fixture
def train(tmp_path):
    def train(name, *words):
        import sentencepiece

        with (tmp_path / name).open("wb") as file:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter([" ".join(words)] * 20),
                model_writer=file,
                vocab_size=16,
                model_type="bpe",
                minloglevel=2,
            )
        return tmp_path / name

    return train
