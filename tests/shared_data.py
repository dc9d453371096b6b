"""Real transcripts, which are kept beside the checkout and not in it."""

import json
import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("POLYWER_SHARED", Path(__file__).parents[2] / "shared"))
DATA = SHARED / "data"

NO_DATA = "the real transcripts are not here"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason=NO_DATA)


def rows(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _table_pairs(folder, language=None):
    return [
        (row["text"], row["pred_text"])
        for path in sorted((DATA / folder).glob("*.jsonl"))
        for row in rows(path)
        if language is None or row["lang"] == language
    ]


def fleurs(language=None):
    """(reference, hypothesis) for every system."""
    return _table_pairs("fleurs", language)


def thai_commonvoice():
    return _table_pairs("thai-commonvoice")


def librispeech(*systems):
    def read(path):
        lines = path.read_text(encoding="utf-8").splitlines()
        return {key: text for key, _, text in (line.partition(" ") for line in lines)}

    texts = {path.stem: read(path) for path in sorted((DATA / "librispeech").glob("*.txt"))}
    reference = texts.pop("reference")
    return [(reference[key], texts[name][key]) for name in systems or texts for key in reference]


def earnings(*systems):
    root = DATA / "earnings21"
    names = systems or sorted({path.name for path in root.iterdir()} - {"reference"})
    return [
        (call.read_text(encoding="utf-8"), (root / name / call.name).read_text(encoding="utf-8"))
        for name in names
        for call in sorted((root / "reference").iterdir())
    ]
