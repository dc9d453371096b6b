import json
import random
import re

import pytest

import polywer
from polywer.cli import main
from polywer.support.terminal import width


def listing(reference, hypothesis, locale="en", **options):
    return polywer.list_errors(polywer.score(reference, hypothesis, locale=locale), **options)


def written(found):
    return [(error.kind, error.reference.text, error.hypothesis.text) for error in found]


def reasons(reference, hypothesis, locale="en"):
    (system,) = listing(reference, hypothesis, locale).systems
    return [(each.reason, each.hypothesis.text) for each in system.hallucinations]


def run(capsys, *arguments):
    status = main(["errors", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_errors_keep_their_spelling_and_their_context():
    found = listing(
        "We met Anna, in Lisbon. It did not rain.", "we met Hannah in Lisbon it did rain"
    )
    assert written(found) == [("substitution", "Anna", "Hannah"), ("deletion", "not", "")]
    first = next(iter(found))
    assert (first.reference.before, first.hypothesis.after) == ("We met ", " in Lisbon it did rain")
    assert (first.scored_reference, first.scored_hypothesis) == ("anna", "hannah")


def test_a_number_that_is_partly_wrong_is_shown_whole():
    found = listing("room 125 is free", "room 135 is free")
    assert written(found) == [("substitution", "125", "135")]
    assert 'scored as "twenty" → "thirty"' in found.to_text()


def test_a_missing_tone_mark_is_shown_on_its_letter():
    assert written(listing("ม้าวิ่ง", "มาวิ่ง", "th")) == [("deletion", "ม้", "ม")]


@pytest.mark.parametrize("profile", ["standard", "none", "formatted", "sclite"])
@pytest.mark.parametrize("metric", ["wer", "cer"])
def test_the_listed_errors_add_up_to_the_score_and_print_within_the_width(profile, metric):
    words = [
        "a",
        "The",
        "$25",
        "125",
        "um,",
        "he's",
        "он",
        "北京",
        "ม้า",
        "שלום",
        "e\u0301",
        "…",
        "\n",
    ]
    draw = random.Random(1)
    sides = [[" ".join(draw.choices(words, k=draw.randrange(25))) for _ in range(60)] for _ in "rh"]
    result = polywer.score(*sides, locale="en", profile=profile, metrics=metric)
    found, score = polywer.list_errors(result), result.primary
    for kind in ("substitutions", "deletions", "insertions"):
        assert sum(getattr(error, kind) for error in found) == getattr(score, kind)
    for error in found:
        text = sides[0][error.position].replace("\n", " ")
        assert text[error.reference.start : error.reference.end] == error.reference.text
    for context in (None, 0, 5):
        lines = found.to_text(width=40, context=context).split("\n")
        assert max(width(line) for line in lines if line.startswith("  ")) <= 40


def test_a_metric_s_own_faults_are_listed_with_their_place():
    sides = ["Hello there", "Pay 40 now"], ["Hello dear", "Pay 14 now"]
    found = polywer.list_errors(polywer.score(*sides, locale="en", metrics=["wer", "numbers"]))
    (fault,) = found.systems[0].findings
    assert (fault.metric, fault.position, fault.hypothesis.text) == ("numbers", 1, "14")
    assert "Pay [-40-]{+14+} now" in found.to_text()


def test_letters_stand_beneath_wide_and_combining_text():
    lines = listing("我们去北京 café ok", "我们去南京 cafe\u0301 on", "zh").to_text().split("\n")
    reference, hypothesis, letters = lines[1:4]
    columns = [match.start() for match in re.finditer("S", letters)]
    assert columns == [width(reference[: reference.index(each)]) for each in "北k"]
    assert columns == [width(hypothesis[: hypothesis.index(each)]) for each in "南n"]


@pytest.mark.filterwarnings("ignore::polywer.PolywerWarning")
def test_right_to_left_text_gets_brackets_in_place_of_columns():
    text = listing("ذهب الولد إلى المدرسة", "ذهب البنت المدرسة", "ar").to_text()
    assert "  REF  \u200fذهب [الولد] [إلى] المدرسة\u200f" in text
    assert re.search(r"  HYP  \u200fذهب (\[\*\] \[البنت\]|\[البنت\] \[\*\]) المدرسة\u200f", text)


def test_a_long_document_is_shown_in_passages_around_its_errors():
    words = [f"w{chr(97 + at % 26)}{chr(97 + at // 26)}x" for at in range(600)]
    heard = ["oops" if at in (100, 400) else word for at, word in enumerate(words)]
    text = listing(" ".join(words), " ".join(heard)).to_text(width=100)
    assert text.count("  HYP  ") == 2
    assert words[99] in text
    assert words[250] not in text


def test_frequent_errors_are_counted_as_scored():
    (system,) = listing(["The cat", "the dog sat", "go"], ["a cat", "A dog", "go on"]).systems
    assert system.frequent == {
        "substitution": [("the", "a", 2)],
        "deletion": [("sat", "", 1)],
        "insertion": [("", "on", 1)],
    }


def test_the_worst_pairs_come_first():
    sides = ["red fox runs far away", "yes", "fine"], ["bed box runs far away", "no", "fine"]
    assert [each.position for each in listing(*sides).systems[0].worst] == [1, 0]
    assert [error.position for error in listing(*sides, sort="rate")] == [1, 0]
    assert [each.position for each in listing(*sides, sort="errors").systems[0].worst] == [0, 1]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "locale", "expected"),
    [
        ("Goodbye.", "Goodbye. Please like and subscribe today!", "en",
         [("5 words inserted", "Please like and subscribe today")]),
        ("Thank you.", "Thank you. " * 4, "en",
         [("repeated 4 times", "Thank you. Thank you. Thank you. Thank you")]),
        ("we went home early", "so so so so", "en", [("repeated 4 times", "so so so so")]),
        ("", "Thanks!", "en", [("the reference is empty", "Thanks")]),
        ("再见", "再见请不吝点赞订阅转发打赏", "zh",
         [("11 characters inserted", "请不吝点赞订阅转发打赏")]),
        ("no no no no no", "no no no no no", "en", []),
        ("la la la la", "lah lah lah lah", "en", []),
        ("I think so", "I I I think so you know", "en", []),
    ],
)  # fmt: skip
def test_likely_hallucinations(reference, hypothesis, locale, expected):
    assert reasons(reference, hypothesis, locale) == expected


def test_an_error_names_its_file_line_and_time(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ref.txt").write_text("Good morning.\nWe fly to Lisbon.\n")
    (tmp_path / "hyp.srt").write_text(
        "1\n00:00:01,000 --> 00:00:02,000\nGood morning.\n\n"
        "2\n01:02:05,300 --> 01:02:07,000\nWe fly to Lisburn.\n"
    )
    status, out, _ = run(capsys, "ref.txt", "hyp.srt", "-l", "en", "--view", "lines")
    assert status == 0
    assert re.fullmatch(
        r"hyp.srt:[567]  ref.txt:2  1:02:05.3  Good morning. "
        r"We fly to \[-Lisbon-]\{\+Lisburn\+}.\n",
        out,
    )
    saved = json.loads(run(capsys, "ref.txt", "hyp.srt", "-l", "en", "--json")[1])
    (error,) = saved["systems"][0]["errors"]
    assert (error["reference"]["line"], error["hypothesis"]["time"]) == (2, 3725.3)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "rows.jsonl"
    rows = [("a\x1b[2J", "red \x1b[31mfox", "red \u202ebox"), ("b", "blue sky", "blue pie")]
    keys = "id", "reference", "hypothesis"
    path.write_text("\n".join(json.dumps(dict(zip(keys, row, strict=True))) for row in rows))
    return path


@pytest.mark.parametrize("view", ["aligned", "lines", "summary"])
def test_a_transcript_cannot_steer_the_terminal(table, capsys, view):
    _, out, _ = run(capsys, table, "-p", "none", "--view", view)
    assert "fox" in out
    assert not {"\x1b", "\u202e"} & set(out)


def test_colour_adds_nothing_but_colour(table, capsys):
    plain, coloured = (run(capsys, table, "-l", "en", "--color", w)[1] for w in ("auto", "always"))
    assert plain != coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split() == plain.split()


def test_one_pair_can_be_chosen(table, capsys):
    _, out, _ = run(capsys, table, "-l", "en", "--id", "b")
    assert "pie" in out
    assert "fox" not in out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--id", "c"], "no pair has the id 'c'"),
        (["--top", "-1"], "top is -1"),
        (["--width", "-1"], "width is -1"),
    ],
)
def test_bad_options_are_named(table, capsys, options, message):
    status, out, error = run(capsys, table, "-l", "en", *options)
    assert (status, out) == (2, "")
    assert message in error


def test_results_without_the_chosen_pair_are_left_out():
    scorer = polywer.Scorer("en")
    results = [scorer.score_pairs([polywer.Pair("yes", "no", name)], system=name) for name in "ab"]
    assert [each.system for each in polywer.list_errors(results, ids="b").systems] == ["b"]


def test_texts_are_refused_with_the_remedy():
    with pytest.raises(polywer.InputError, match="takes what polywer"):
        polywer.list_errors("a text")
