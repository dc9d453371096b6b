import random

import pytest

import polywer
from polywer.align import assign_segments
from tests.meetings import generate, meeteval_totals, write_stm


@pytest.fixture
def score(tmp_path):
    """Scores turns, written as "SPEAKER START WORDS", or a mapping of recordings to them."""

    def write(name, recordings):
        turns = {
            recording: [
                (speaker, float(start), float(start) + 2, words)
                for speaker, start, words in (line.split(" ", 2) for line in lines)
            ]
            for recording, lines in (
                recordings if isinstance(recordings, dict) else {"call": recordings}
            ).items()
        }
        return write_stm(tmp_path / name, turns)

    def score(reference, hypothesis):
        paths = write("ref.stm", reference), write("hyp.stm", hypothesis)
        metrics = ["wer", "cpwer", "dicpwer", "wder"]
        return polywer.score_files(*paths, locale="en", metrics=metrics)[0]

    return score


@pytest.mark.parametrize("seed", range(20))
def test_dicpwer_equals_meetevals_on_random_meetings(seed, tmp_path):
    pytest.importorskip("meeteval")
    rng = random.Random(seed)
    sides = generate(
        seed,
        seconds=rng.choice([10, 60, 200]),
        speakers=rng.randint(1, 4),
        heard_speakers=rng.randint(1, 5),
        vocabulary=rng.choice([3, 30, 500]),
    )
    paths = [write_stm(tmp_path / f"{side}.stm", {"m": sides[side]}) for side in (0, 1)]
    ours = polywer.score_files(*paths, locale="en", profile="none", metrics="dicpwer")[0].primary
    assert (ours.errors, ours.length) == meeteval_totals(*paths, metric="dicpwer")


def test_overlap_is_no_error_of_words_or_labels(score):
    result = score(
        ["Ann 0 shall we start now then", "Bob 0.5 yes please"],
        ["x 0 yes please", "y 0.1 shall we start now then"],
    )
    assert result["wer"].errors == 4
    assert (result["dicpwer"].rate, result["wder"].rate) == (0, 0)


def test_a_wrong_label_counts_only_in_wder_and_a_wrong_word_only_in_dicpwer(score):
    reference = ["Ann 0 take 25 of these", "Bob 3 every single day", "Ann 6 that's right"]
    labels = score(
        reference, ["x 0 take twenty five of these", "y 3 every single day", "y 6 that's right"]
    )
    assert labels["dicpwer"].errors == 0 < labels["cpwer"].errors
    assert labels["wder"].rate == labels["wder"].figures["mislabelled"] / labels["wer"].length
    [finding] = labels.utterances[0].findings("wder")
    assert (finding.label, finding.reference.text) == ("Ann taken for Bob", "that's right")
    words = score(reference, ["x 0 take 25 of those", "y 3 every day", "x 6 that's right"])
    assert (words["dicpwer"].errors, words["wder"].rate) == (2, 0)
    assert words["wder"].figures["paired"] == {"Ann → x": 1, "Bob → y": 1}


def test_wder_maps_speakers_one_to_one_for_the_most_words(score):
    merged = score(["Ann 0 red green blue", "Bob 3 black"], ["x 0 red green blue black"])
    split = score(["Ann 0 red green blue black"], ["x 0 red", "y 1 green blue black"])
    assert merged["wder"].rate == split["wder"].rate == 1 / 4
    assert split.utterances[0].findings("wder")[0].label == "Ann taken for an extra speaker, x"


def test_labels_hold_within_a_recording(score):
    reference = {"one": ["Ann 0 red", "Bob 3 blue"], "two": ["Ann 0 cat", "Bob 3 dog"]}
    result = score(reference, {"one": ["x 0 red", "y 3 blue"], "two": ["y 0 cat", "x 3 dog"]})
    assert (result["wder"].rate, result["dicpwer"].rate) == (0, 0)


@pytest.mark.parametrize("metric", ["wder", "dicpwer"])
def test_plain_texts_are_refused(metric):
    with pytest.raises(polywer.InputError, match=f"{metric} needs speakers"):
        polywer.score("a b", "a b", "en", metrics=metric)


def test_segments_must_start_in_a_stream():
    assert assign_segments([["a"], ["b"]], [["b"], [], ["a"]], [1, 1]) == [2, 0]
    with pytest.raises(polywer.InputError, match="index of a stream"):
        assign_segments([["a"]], [["a"]], [1])
