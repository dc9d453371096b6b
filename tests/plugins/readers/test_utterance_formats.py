import json
import re
import shutil
import subprocess

import pytest

import polywer
from polywer.run import Run
from tests.input_files import counts, lines, texts, write
from tests.shared_data import DATA, needs_data


@pytest.mark.parametrize(
    "template",
    [
        "1089-134686-000{n} {text}",
        "BAC009S0002W012{n}\t{text}",
        "clips/{n}.mp3|{text}",
        "my clip {n}.wav|{text}",
        "utt{n}: {text}",
        "utt{n},{text}",
        "a{n}   {text}",
        "00{n} {text}",
        "{n} {text}",
        "{n}. {text}",
        "{n}7{n}\t{text}",
        "{text} (spk1-{n})",
        "{text}(a_{n} -1234)",
    ],
)
def test_ids_are_never_words(tmp_path, template):
    spoken = ["hello, there", "2 of them", "", "bye (now)"]
    content = lines(template.format(n=n, text=text) for n, text in enumerate(spoken, 1))
    assert texts(tmp_path, "a.txt", content) == spoken


def test_a_line_without_an_id_among_ids_is_refused(tmp_path):
    content = "utt_1 a long\nwrapped line\nutt_2 b\nutt_3 c\n"
    with pytest.raises(polywer.InputError, match="line 2: the line starts with 'wrapped'"):
        texts(tmp_path, "a.txt", content)
    assert len(texts(tmp_path, "a.txt", content, input_format="kaldi")) == 4


def test_ids_that_could_be_words_are_recorded(tmp_path):
    path = write(tmp_path, "a.txt", "1 apple\n2 pears\n")
    assert polywer.score_files(path, path).inputs[0]["guesses"] == [
        {"kind": "ids", "spoken": False}
    ]
    assert counts(path, path, input_format="text") == (0, 0, 0, 4)


def test_a_third_column_is_not_scored_as_more_words(tmp_path):
    path = write(tmp_path, "a.txt", "a_1|one two|one too\na_2|three|three\n")
    with pytest.raises(polywer.InputError, match="3 columns and no header"):
        polywer.read(path)
    assert counts(path, ref_column="2", hyp_column="3") == (1, 0, 0, 3)


def test_only_trn_and_stm_references_have_alternations(tmp_path):
    def pairs(name, content):
        path = write(tmp_path, name, content)
        return [(p.reference, p.alternations) for b in Run([path, path]).batches() for p in b.pairs]

    text = "a { b / @ } (c)"
    assert pairs("a.trn", f";; note\n{text} (u_1)\nd (u_2)\n") == [(text, True), ("d", False)]
    assert pairs("a.stm", f"f A s 0.0 1.0 {text}\n") == [(text, True)]
    assert pairs("a.txt", f"u_1 {text}\n") == [(text, False)]


def test_a_hypothesis_is_scored_in_its_first_alternative(tmp_path):
    reference = write(tmp_path, "r.trn", "a b d (u_1)\n")
    hypothesis = write(tmp_path, "h.trn", "a {{b / x} / y} { @ / z } d (u_1)\n")
    assert counts(reference, hypothesis) == (0, 0, 0, 3)


def test_stm_keeps_recording_speaker_and_times(tmp_path):
    content = ";; c\ncall B ana 1.5 2 <o,f> a\\;b;tag x; y\ncall B ana 2 3\n"
    first, second = polywer.read(write(tmp_path, "a.stm", content))
    assert (first.recording, first.channel, first.speaker) == ("call", "B", "ana")
    assert (first.start, first.end, first.text, second.text) == (1.5, 2, "a;b x; y", "")


def test_ctm_alternatives_become_one_segment(tmp_path):
    rows = ["* * <ALT_BEGIN>", "1.0 0.5 um", "* * <ALT>", "* * <ALT_END>", "2.0 0.5 so 0.9 lex ana"]
    first, second = polywer.read(write(tmp_path, "a.ctm", lines(f"f 1 {row}" for row in rows)))
    assert (first.text, first.alternations) == ("{ um / @ }", True)
    assert (second.text, second.end, second.speaker) == ("so", 2.5, "ana")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.trn", "a (u_1)\nb\nc (u_3)\n", "line 2: the line does not end with an id"),
        ("a.trn", "a { b / c (u_1)\n", "line 1: the braces"),
        ("a.stm", "f A s 0.0 1.0 a\nf A s 3.0 2.0 b\n", "line 2: the line should be"),
        ("a.ctm", "f A 0.0 1.0 a\nf A 1.0 1.0 new york\n", "line 2: the line should be"),
        ("a.ctm", "f A * * <ALT_BEGIN>\nf A 1.0 1.0 a\n", "no <ALT_END>"),
        ("a.rttm", "SPEAKER f 1 0.5 1.0 <NA> <NA> ana <NA> <NA>\n", "RTTM"),
        ("a.nlp", "token|speaker|ts\na|1|\nb\n", "line 3: the row has 1 fields"),
        ("a.json", '[{"session_id": "a", "words": "x"}, {"words": "y"}]', "segment 2 has no"),
    ],
)
def test_a_broken_record_is_refused(tmp_path, name, content, message):
    with pytest.raises(polywer.InputError, match=message):
        texts(tmp_path, name, content)


@pytest.mark.parametrize(
    "value",
    [
        {
            "text": " a b",
            "language": "english",
            "segments": [{"id": 0, "start": 1, "end": 2.5, "text": " a b", "words": []}],
        },
        [{"id": 0, "start": 1, "end": 2.5, "text": " a b"}],
        {"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": " a b"}]},
        {"text": "a b", "chunks": [{"timestamp": [1.0, 2.5], "text": " a b"}]},
    ],
)
def test_whispers_kinds_of_json(tmp_path, value):
    (segment,) = polywer.read(write(tmp_path, "a.json", json.dumps(value)))
    assert (segment.text, segment.start, segment.end, segment.id) == ("a b", 1, 2.5, None)


def test_whispers_tsv_is_in_milliseconds_and_unquoted(tmp_path):
    content = 'start\tend\ttext\n0\t1500\t"Well\n1500\t2000\tNA\n2000\t2500\tyes"\n'
    found = polywer.read(write(tmp_path, "a.tsv", content))
    assert [(s.text, s.end) for s in found] == [('"Well', 1.5), ("NA", 2), ('yes"', 2.5)]


@needs_data
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("csrnab.ref", "csrnab.hyp"), (131, 12, 26, 1406)),
        (("lvc_ref.stm", "lvc_hyp.ctm"), (540, 226, 171, 1779)),
    ],
)
def test_sclites_own_samples_give_its_counts(names, expected):
    assert counts(*(DATA / "sclite" / name for name in names), profile="sclite") == expected


@needs_data
@pytest.mark.skipif(not shutil.which("sctk"), reason="sclite is not installed")
@pytest.mark.parametrize("name", ["lvc_ref.stm", "lvc_refe.stm"])
def test_words_go_to_the_same_segments_as_in_sclite(tmp_path, name):
    def plain(path):
        text = re.sub(r"\{[^}]*\}|\S*;tag\S*|IGNORETIME\w+", "", path.read_text())
        return write(
            tmp_path, path.name, re.sub(r".*<ALT.*\n|.* A\\;S.*\n|.* \n(?=\d+ [AB] )", "", text)
        )

    stm, ctm = plain(DATA / "sclite" / name), plain(DATA / "sclite/lvc_hyp.ctm")
    command = ["sctk", "sclite", "-r", stm, "stm", "-h", ctm, "ctm", "-o", "pra", "stdout"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    scores = re.findall(r"Scores: \(#C #S #D #I\) (\d+) (\d+) (\d+) (\d+)", output)
    expected = [(int(c) + int(s) + int(d), int(c) + int(s) + int(i)) for c, s, d, i in scores]
    pairs = [pair for batch in Run([stm, ctm]).batches() for pair in batch.pairs]
    assert len(expected) > 50
    assert [(len(p.reference.split()), len(p.hypothesis.split())) for p in pairs] == expected


def test_a_confidence_may_have_an_exponent(tmp_path):
    assert texts(tmp_path, "a.ctm", "f A 0.0 0.5 a 1e+00\nf A 0.5 0.5 b 9.5E-01\n") == ["a", "b"]


def test_braces_that_are_letters_are_no_alternation(tmp_path):
    (segment,) = polywer.read(write(tmp_path, "a.trn", "{bn sA}l {lY (u_1)\n"))
    assert (segment.text, segment.alternations) == ("{bn sA}l {lY", False)
