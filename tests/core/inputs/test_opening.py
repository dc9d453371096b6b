import gc
import gzip
import hashlib
import io
import os
import sys
import wave
import zipfile

import pytest

import polywer
from polywer.sources import limits, storage
from tests.input_files import COUNTS, HYPOTHESES, REFERENCES, counts, lines, texts, write

SENTENCES = {
    "cp1252": "Le café “très” chaud coûte 3 €, n’est-ce pas ?",
    "gbk": "我们明天上午在会议室讨论这个项目的预算。",
    "big5": "我們明天上午在會議室討論這個項目的預算。",
    "shift_jis": "明日の午前中に会議室で予算について話し合います。",
    "cp932": "①明日の午前中に髙橋さんと予算について話し合います。",
    "cp949": "내일 오전에 회의실에서 똠방각하 예산을 논의합니다.",
    "cp874": "พรุ่งนี้เช้าเราจะคุยเรื่องงบประมาณในห้องประชุม…",
    "cp1251": "Завтра утром мы обсудим бюджет этого проекта.",
    "iso2022_jp": "明日の午前中に会議室で予算について話し合います。",
    "utf-16-be": "We will discuss the budget tomorrow.",
    "utf-32": "We will discuss the budget tomorrow.",
}


@pytest.mark.parametrize("encoding", SENTENCES)
def test_the_encoding_is_detected(tmp_path, encoding):
    sentence = SENTENCES[encoding]
    assert texts(tmp_path, "a.txt", f"{sentence}\n".encode(encoding)) == [sentence]


def test_the_first_accent_may_come_after_megabytes(tmp_path):
    content = f"{'plain words ' * 1000}\n" * 200 + SENTENCES["cp1252"]
    assert texts(tmp_path, "a.txt", content.encode("cp1252"))[-1] == SENTENCES["cp1252"]


def test_a_terminals_colours_are_not_words(tmp_path):
    assert texts(tmp_path, "a.txt", "\x1b[38;5;71mhello\x1b[0m \x07") == ["hello \x07"]


def test_the_users_encoding_wins_and_is_checked(tmp_path):
    assert texts(tmp_path, "a.txt", "é".encode(), encoding="latin-1") == ["Ã©"]
    with pytest.raises(polywer.InputError, match="line 2: the text is not valid utf-8"):
        texts(tmp_path, "a.txt", b"a\n\xe9\n", encoding="utf-8")
    with pytest.raises(polywer.SettingsError, match="unknown encoding 'rot13'"):
        texts(tmp_path, "a.txt", "a", encoding="rot13")


def audio():
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(bytes(range(256)) * 20)
    return data.getvalue()


def archive():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as files:
        files.writestr("a.txt", "hello")
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no text"),
        (b"\xef\xbb\xbf \r\n\r\n", "holds no text"),
        (b"WEBVTT\n\n", "holds no text"),
        (audio(), "this is audio"),
        (archive(), "binary file"),
        (bytes(range(256)), "binary file"),
        (b"half written\n" * 30 + b"\0" * 9, "binary file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Office file"),
        (gzip.compress(b"hello there\n" * 99)[:-12], "damaged or cut short"),
    ],
    ids=range(9),
)
def test_what_is_no_transcript_is_refused(tmp_path, content, message):
    reference = write(tmp_path, "r.txt", "hello\n")
    with pytest.raises(polywer.InputError, match=f"h.txt: .*{message}"):
        counts(reference, write(tmp_path, "h.txt", content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(polywer.InputError, match=r"gone\.txt: no such file"):
        counts(tmp_path / "gone.txt", tmp_path / "gone.txt")


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("FILE", "a.txt", b"a\n" * 600_000),
        ("FILE", "a.txt.gz", gzip.compress(b"a\n" * 600_000)),
        ("LINE", "a.txt", b"a" * 2_200_000),
        ("WHOLE", "a.json", b'["' + b"a" * 1_100_000 + b'"]'),
    ],
    ids=range(4),
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, limits.MIB)
    with pytest.raises(polywer.InputError, match="larger than the limit of 1 MiB"):
        texts(tmp_path, name, content)


@pytest.mark.parametrize("in_memory", [10, 10_000])
def test_standard_input_is_read_and_leaves_nothing_behind(tmp_path, monkeypatch, in_memory):
    piped = gzip.compress(lines(HYPOTHESES).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    monkeypatch.setattr(storage, "_PIPE_IN_MEMORY", in_memory)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert counts(write(tmp_path, "r.txt", lines(REFERENCES)), "-") == COUNTS
    gc.collect()
    assert not list(tmp_path.glob("cache/*/*"))


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs /dev/fd")  # noqa: PTH112
def test_a_shells_process_substitution_is_read(tmp_path):
    reading, writing = os.pipe()
    os.write(writing, lines(HYPOTHESES).encode())
    os.close(writing)
    assert counts(write(tmp_path, "r.txt", lines(REFERENCES)), f"/dev/fd/{reading}") == COUNTS
    os.close(reading)


def test_the_report_records_each_input(tmp_path):
    content = "ID;Prediction\nu_1;a b\n".encode("utf-16")
    reference, hypothesis = (
        write(tmp_path, "r", "u_1 a b\nu_2 c\n"),
        write(tmp_path, "h.csv", content),
    )
    report = polywer.score_files(reference, hypothesis, locale="und", missing="skip")
    assert report.inputs[1] == {
        "path": str(hypothesis),
        "sha256": hashlib.sha256(content).hexdigest(),
        "format": "csv",
        "encoding": "utf-16",
        "separator": ";",
        "columns": {"hypothesis": "Prediction", "id": "ID"},
        "role": "hypothesis",
        "system": "h",
        "paired": "id",
        "missing": {"policy": "skip", "references": 0, "hypotheses": 1},
        "locale_from": ["option"],
    }


def test_colour_codes_that_json_has_escaped_are_not_words(tmp_path):
    coloured = r'"\u001b[32mhello\u001b[0m"'
    assert texts(tmp_path, "a.json", f'{{"text": {coloured}}}') == ["hello"]
    table = write(tmp_path, "a.jsonl", f'{{"ref": "hello", "hyp": {coloured}}}')
    assert polywer.score_files(table, profile="none")[0]["cer"].errors == 0


def test_the_locale_narrows_the_encodings(tmp_path):
    reference = write(tmp_path, "r.txt", "où à".encode("cp1252"))
    report = polywer.score_files(reference, write(tmp_path, "h.txt", "où à"), locale="fr")
    assert report[0]["cer"].errors == 0


def test_millions_of_blank_lines_are_refused(tmp_path):
    with pytest.raises(polywer.InputError, match="blank lines"):
        texts(tmp_path, "a.txt.gz", gzip.compress(b"a" + b"\n" * 4_000_000))


def test_a_character_that_spans_two_blocks_is_read_whole(tmp_path):
    content = "a" * (limits.MIB - 1) + "é\n" + "b" * 2 * limits.MIB + "\nà la fin\n"
    assert texts(tmp_path, "a.txt", content) == content.splitlines()
