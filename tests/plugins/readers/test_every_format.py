import gzip
import random

import pytest

import polywer
from tests.input_files import (
    COUNTS,
    DOCUMENTS,
    FORMATS,
    HYPOTHESES,
    REFERENCES,
    counts,
    lines,
    sample,
    with_reference,
    write,
)
from tests.shared_data import DATA, needs_data

TEXT_FORMATS = [name for name in FORMATS if name not in ("docx", "xlsx", "parquet", "stl")]
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "cp1252": lambda text: text.encode("cp1252"),
    "no final newline": lambda text: text.rstrip("\n"),
    "empty lines at the end": lambda text: text + "\n\n",
    "spaces at line ends": lambda text: text.replace("\n", " \n"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("named", [True, False], ids=["by name", "by content alone"])
@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_recognized_and_gives_the_same_counts(tmp_path, format, named):
    name, content, reference = sample(format)
    paths = with_reference(tmp_path, name if named else "upload", content, reference)
    assert counts(*paths) == COUNTS
    assert polywer.score_files(*paths, profile="none").inputs[-1]["format"] == format


@pytest.mark.parametrize("format", DOCUMENTS)
def test_each_format_serves_as_the_reference(tmp_path, format):
    name, make = DOCUMENTS[format]
    hypothesis = write(tmp_path, "hypothesis.txt", lines(HYPOTHESES))
    assert counts(write(tmp_path, name, make(REFERENCES)), hypothesis) == COUNTS


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_how_a_file_was_saved_changes_nothing(tmp_path, format, way):
    if (format, way) == ("chat", "cp1252"):
        pytest.skip("CHAT must be in UTF-8, and its control characters make this look binary")
    name, content, reference = sample(format)
    assert counts(*with_reference(tmp_path, name.upper(), SAVED[way](content), reference)) == COUNTS


@pytest.mark.parametrize("format", ["docx", "xlsx", "parquet"])
def test_a_binary_file_that_is_cut_short_is_refused(tmp_path, format):
    name, content, reference = sample(format)
    with pytest.raises(polywer.InputError, match=r"not a valid \w+ file"):
        counts(*with_reference(tmp_path, name, content[:-40], reference))


PIECES = [
    *(bytes([byte]) for byte in b'\n\r\t\0 ",;|:{}[]()<>/\\*-09\xff\x1b'),
    *(b"\n\n", b"-->", b"00:00:01", b"9" * 5000, b"[" * 3000, b"null", b"1e999", b"\\ud800"),
    *(b"<ALT>", b"<ALT_BEGIN>", b"&#0;", b"NOTE", b"Speaker 1:", "²٣\u2028".encode()),
]


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 1, 5, 30, 3000])
        other = chance.randrange(len(data) + 1)
        data[start:end] = chance.choice([b"", data[other : other + 40], *chance.sample(PIECES, 3)])
    return bytes(data)


@pytest.mark.parametrize("format", FORMATS)
def test_damaged_files_give_a_score_or_an_input_error(tmp_path, format, rounds=24):
    name, content, reference = sample(format)
    data = content.encode() if isinstance(content, str) else content
    for seed in range(rounds):
        paths = with_reference(tmp_path, name, mutated(data, random.Random(seed)), reference)
        forced = {"hyp_format" if reference else "input_format": format} if seed % 2 else {}
        try:
            substitutions, deletions, _, length = counts(*paths, **forced)
        except polywer.InputError as error:
            assert name in str(error), seed
        else:
            assert substitutions + deletions <= length, seed


@needs_data
def test_a_real_calls_subtitles_and_tokens_count_as_its_plain_text():
    reference = DATA / "earnings21/reference/4387332.txt"
    plain = counts(reference, DATA / "earnings21/google/4387332.txt")
    assert counts(reference, DATA / "one-call/google.srt") == plain
    assert counts(reference, DATA / "one-call/google.nlp") == plain
    words = counts(reference, DATA / "one-call/rev-kaldi.ctm")
    assert words == counts(reference, DATA / "earnings21/rev-kaldi/4387332.txt")
