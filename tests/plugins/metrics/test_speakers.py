import random

import pytest

import polywer
from tests.meetings import generate, meeteval_totals, write_stm
from tests.shared_data import DATA, needs_data


def totals(reference, hypothesis, collar=None, locale="en", profile="none", **reading):
    metric, options = ("cpwer", {}) if collar is None else ("tcpwer", {"tcpwer.collar": collar})
    report = polywer.score_files(
        reference,
        hypothesis,
        locale=locale,
        profile=profile,
        metrics=metric,
        options=options,
        **reading,
    )
    return report[0].primary.errors, report[0].primary.length


@pytest.fixture
def write(tmp_path):
    def write(*texts, suffix="stm"):
        paths = [
            tmp_path / f"{name}.{end}"
            for name, end in zip(("ref", "hyp"), [*suffix.split(), suffix], strict=False)
        ]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return paths

    return write


@pytest.mark.parametrize("seed", range(25))
def test_totals_equal_meetevals_on_random_meetings(seed, tmp_path):
    pytest.importorskip("meeteval")
    rng = random.Random(seed)
    meetings = {
        name: generate(
            rng.random(),
            seconds=rng.choice([5, 40, 90]),
            speakers=rng.randint(1, 5),
            heard_speakers=rng.randint(1, 6),
            vocabulary=rng.choice([3, 30]),
            decimals=rng.choice([0, 2]),
        )
        for name in ("first", "second")
    }
    paths = [
        write_stm(tmp_path / f"{side}.stm", {name: each[side] for name, each in meetings.items()})
        for side in (0, 1)
    ]
    for collar in None, 0, 1, 5:
        assert totals(*paths, collar) == meeteval_totals(*paths, collar)


@needs_data
@pytest.mark.parametrize("suffix", ["stm", "seglst.json"])
@pytest.mark.parametrize("collar", [None, 0, 1, 5])
def test_totals_equal_meetevals_on_its_own_examples(suffix, collar):
    pytest.importorskip("meeteval")
    paths = [DATA / f"meetings/{side}.{suffix}" for side in ("ref", "hyp")]
    assert totals(*paths, collar) == meeteval_totals(*paths, collar)


@needs_data
def test_cpwer_equals_meetevals_on_an_earnings_call():
    meeteval = pytest.importorskip("meeteval")
    paths = DATA / "one-call/reference.nlp", DATA / "one-call/google.nlp"
    sides = [{}, {}]
    for path, speakers in zip(paths, sides, strict=True):
        for line in path.read_text("utf-8").splitlines()[1:]:
            token, speaker, _, _, mark, *_ = line.split("|")
            speakers[speaker] = f"{speakers.get(speaker, '')} {token}{mark}"
    expected = meeteval.wer.cp_word_error_rate(*sides)
    assert totals(*paths) == (expected.errors, expected.length)


def test_labels_do_not_count_and_a_turn_given_to_another_does(write):
    reference = "m 1 Ann 0 1 good morning\nm 1 Bo 1 2 hello there\nm 1 Ann 2 3 sit\n"
    renamed = "m 1 y 0 1 good morning\nm 1 x 1 2 hello there\nm 1 y 2 3 sit\n"
    assert totals(*write(reference, renamed)) == (0, 5)
    paths = write(reference, renamed.replace("y 2 3", "x 2 3"))
    result = polywer.score_files(*paths, locale="en", metrics=["wer", "cpwer"])[0]
    assert (result["wer"].errors, result["cpwer"].errors) == (0, 2)
    assert result["cpwer"].figures["paired"] == {"Ann → y": 1, "Bo → x": 1}
    invented, missed = result.utterances[0].findings("cpwer")
    assert (missed.label, missed.reference.segment.line) == ("missed, Ann → y", 3)
    assert result.utterances[0].pair.hypothesis[invented.hypothesis.start :] == "sit"


def test_readings_hold_where_the_turns_come_in_another_order(write):
    paths = write(
        "m 1 A 0 3 In 2024.\nm 1 B 1 2 He's here with all of the others\n",
        "m 1 y 0 2 he is here with all of the others\nm 1 x 1 3 in two thousand twenty four\n",
    )
    assert totals(*paths, profile="standard") == totals(*paths, 1, profile="standard") == (0, 11)


def test_the_unit_is_the_locales(write):
    paths = write("m 1 A 0 1 你好吗\nm 1 B 1 2 很好\n", "m 1 x 0 1 你好\nm 1 y 1 2 很好\n")
    assert totals(*paths, 1, "zh", "standard") == (1, 5)


def test_words_beyond_the_collar_cannot_match(write):
    paths = write("m 1 A 0 1 yes\n", "m 1 A 4 5 yes\n")
    assert [totals(*paths, collar)[0] for collar in (5, "3500ms", "3.6s")] == [0, 2, 0]


@pytest.mark.parametrize(
    ("suffix", "reference", "hypothesis"),
    [
        ("txt", "Ann: a b\nBo: c\nAnn: d\nBo: e\n", "Ann: a b\nBo: c\nBo: d\nBo: e\n"),
        (
            "csv",
            "id,speaker,text\n1,A,a b\n2,B,c e\n3,A,d\n",
            "id,speaker,text\n1,x,a b\n2,y,c e\n3,y,d\n",
        ),
        (
            "stm ctm",
            "m 1 A 0 2 a b\nm 1 B 2 4 c e\nm 1 A 4 5 d\n",
            "".join(f"m 1 {at} 1 {w} 1 lex {'xxyyy'[at]}\n" for at, w in enumerate("abced")),
        ),
    ],
)
def test_speakers_are_matched_over_the_whole_recording(write, suffix, reference, hypothesis):
    assert totals(*write(reference, hypothesis, suffix=suffix)) == (2, 5)


def test_each_recording_of_a_table_has_its_own_speakers(write):
    rows = "id,recording_id,speaker,text\n1,r,A,a\n2,r,B,b\n3,s,{},c\n4,s,{},d\n"
    assert totals(*write(rows.format("A", "B"), rows.format("B", "A"), suffix="csv")) == (0, 4)


def test_what_is_lacking_is_named(write):
    turns = "m 1 A 0 1 yes\n"
    with pytest.raises(polywer.InputError, match=r"needs speakers .*hyp\.ctm has none"):
        totals(*write(turns, "m 1 0 1 yes\n", suffix="stm ctm"))
    rows = "id,speaker,text\n1,A,a\n2,B,b\n"
    with pytest.raises(polywer.InputError, match=r"hyp\.csv, line 3: cpwer needs speakers"):
        totals(*write(rows, rows.replace("B", ""), suffix="csv"))
    with pytest.raises(polywer.InputError, match="tcpwer needs times"):
        totals(*write(rows, rows, suffix="csv"), 5)
    with pytest.raises(polywer.SettingsError, match="whole recording"):
        totals(*write(turns, turns), pair="line")
    with pytest.raises(polywer.InputError, match="the reference has none"):
        polywer.score("a", "a", "en", metrics="cpwer")
    table, _ = write("speaker,reference,hypothesis\nA,a,a\n", "", suffix="csv")
    with pytest.raises(polywer.InputError, match="both sides in each row"):
        polywer.score_files(table, locale="en", metrics="cpwer")


def test_other_speakers_make_another_reference(write):
    turns = "m 1 A 0 1 yes\nm 1 B 1 2 no\n"
    one, other = (
        polywer.score_files(*write(text, turns), locale="en", metrics=["wer", "cpwer"])[0]
        for text in (turns, turns.replace("B", "A"))
    )
    assert len(polywer.rank([one, other], "wer")) == 2
    with pytest.raises(polywer.RecipeError, match="different references"):
        polywer.rank([one, other], "cpwer")
