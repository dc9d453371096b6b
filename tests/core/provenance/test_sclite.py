import random
import re
import shutil
import subprocess

import pytest

import polywer
from tests.shared_data import DATA, needs_data

needs_sclite = pytest.mark.skipif(not shutil.which("sctk"), reason="sctk is not installed")
FLAGS = {"-D": "sclite.optional", "-F": "sclite.fragments", "-s": "sclite.case_sensitive"}
WORDS = ["a", "b", "ab", "ba", "abc", "A", "É", "é", "a*", "a/b"]
MARKED = ["(a)", "(b)", "(ab)", "a-", "-b", "ab-", "(a-)", "(-b)", "-", "-a-", "@", "()"]


def counts(score):
    return score.hits, score.substitutions, score.deletions, score.insertions


def scorer(*flags):
    return polywer.Scorer("en", "sclite", "wer", {FLAGS[flag]: True for flag in flags})


def sclite(*arguments):
    """Each utterance's id, and its hits, substitutions, deletions and insertions."""
    command = ["sctk", "sclite", *map(str, arguments), "-o", "pralign", "stdout"]
    output = subprocess.run(command, capture_output=True, check=True).stdout.decode(
        errors="replace"
    )
    ids = re.findall(r"^id: \((.*)\)", output, re.MULTILINE)
    rows = re.findall(r"^Scores: \(#C #S #D #I\) (.*)", output, re.MULTILINE)
    return {key: tuple(map(int, row.split())) for key, row in zip(ids, rows, strict=True)}


def text(chance, words, most, braces, depth=0):
    parts = []
    for _ in range(chance.randint(1 if depth else 0, most)):
        if depth < 2 and chance.random() < braces:
            alternatives = [
                "@" if chance.random() < 0.25 else text(chance, words, 2, braces / 2, depth + 1)
                for _ in range(chance.randint(2, 3))
            ]
            parts.append(f"{{ {' / '.join(alternatives)} }}")
        else:
            parts.append(chance.choice([word for word in words if not (depth and "/" in word)]))
    return " ".join(parts)


@needs_sclite
@pytest.mark.parametrize("flags", [(), ("-D",), ("-F",), ("-D", "-F"), ("-s",)], ids=str)
def test_counts_equal_sclites_on_random_pairs(flags, tmp_path):
    chance = random.Random(4)
    kinds = [(WORDS, 0, 0), (WORDS, 0.3, 0), (WORDS + MARKED, 0, 0), (WORDS + MARKED, 0.3, 0.2)]
    pairs = [
        (text(chance, words, most, left), text(chance, words, most, right))
        for words, left, right in kinds
        for most in [4, 10] * 100 + [80] * 10
    ]
    for side, name in enumerate(["ref", "hyp"]):
        lines = (f"{pair[side]} (s_{index})\n" for index, pair in enumerate(pairs))
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
    expected = sclite("-r", tmp_path / "ref", "-h", tmp_path / "hyp", "-i", "spu_id", *flags)
    result = scorer(*flags).score(*zip(*pairs, strict=True))
    for index, utterance in enumerate(result.utterances):
        assert counts(utterance["wer"]) == expected[f"s_{index}"], pairs[index]
        operations = [step.operation for step in utterance.alignment()]
        assert tuple(map(operations.count, "CSDI")) == expected[f"s_{index}"]


@needs_data
@needs_sclite
@pytest.mark.parametrize("flags", [(), ("-D",), ("-F",), ("-D", "-F")], ids=str)
@pytest.mark.parametrize(
    ("reference", "hypothesis", "ids"),
    [
        ("csrnab.ref", "csrnab.hyp", "wsj"),
        ("tests.ref", "tests.hyp", "spu_id"),
        ("lvc_ref.stm", "lvc_hyp.ctm", None),
        ("lvc_refe.stm", "lvc_hyp.ctm", None),
        ("test.turkish.ref", "test.turkish.hyp", "spu_id"),
        ("test.cantonese.stm", "test.cantonese.ctm", None),
    ],
)
def test_counts_equal_sclites_on_nists_files(reference, hypothesis, ids, flags):
    left, right = DATA / "sclite" / reference, DATA / "sclite" / hypothesis
    files = ["-r", left, "-h", right, "-i", ids] if ids else ["-r", left, "stm", "-h", right, "ctm"]
    expected = tuple(map(sum, zip(*sclite(*files, *flags).values(), strict=True)))
    options = {FLAGS[flag]: True for flag in flags}
    report = polywer.score_files(left, right, profile="sclite", metrics="wer", options=options)
    assert counts(report[0]["wer"]) == expected


@pytest.mark.parametrize(
    ("flags", "reference", "hypothesis", "expected"),
    [
        ((), "a b c x y", "x y d e f", (2, 0, 3, 3)),
        ((), "the { cat / big dog / @ } ran", "THE big dog ran", (4, 0, 0, 0)),
        ((), "the { cat / @ } ran", "the ran", (2, 0, 0, 0)),
        ((), "it is", "it { was / is }", (2, 0, 0, 0)),
        ((), "i (uh) see", "i see", (2, 0, 1, 0)),
        (("-D",), "i (uh) see", "i see", (3, 0, 0, 0)),
        (("-D",), "i (uh) see", "i uh see", (3, 0, 0, 0)),
        ((), "th- the", "this the", (1, 1, 0, 0)),
        (("-F",), "th- the -ing", "this the going", (3, 0, 0, 0)),
        (("-F",), "th- the", "is the", (1, 1, 0, 0)),
    ],
)
def test_each_flag_is_an_option_that_is_off_by_default(flags, reference, hypothesis, expected):
    assert counts(scorer(*flags).score(reference, hypothesis)["wer"]) == expected


def test_tokens_keep_their_place_in_the_marked_up_text():
    reference, hypothesis = "I (uh) { Saw / see } TH-", "i saw this"
    utterance = scorer("-D", "-F").score(reference, hypothesis).utterances[0]
    assert utterance.reference == utterance.hypothesis == "i uh saw th-"
    sources = [
        (reference[left.start : left.end], hypothesis[right.start : right.end])
        for _, left, right in utterance.alignment()
    ]
    assert sources == [("I", "i"), ("(uh)", ""), ("Saw", "saw"), ("TH-", "this")]


def test_a_table_that_would_not_fit_is_refused():
    with pytest.raises(polywer.InputError, match="in segments"):
        scorer("-D").score("(a) " * 9000, "a " * 9000)
