import random

import pytest

import polywer
from polywer.align import align
from polywer.explanation.aligned import AlignedPair
from polywer.measuring.grouping import group_errors


def groups(reference, hypothesis):
    left, right = reference.split(), hypothesis.split()
    return [
        (" ".join(left[at] for at in ours), " ".join(right[at] for at in theirs))
        for ours, theirs in group_errors(align(left, right), left, right)
    ]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        (
            "take the metformin tablet",
            "take met forming tablets",
            [("the", ""), ("metformin", "met forming"), ("tablet", "tablets")],
        ),
        ("her purse in hand", "her person hand", [("purse in", "person")]),
        ("buy an ice cream", "buy a nice cream", [("an ice", "a nice")]),
        ("matter form", "mater forms", [("matter", "mater"), ("form", "forms")]),
        ("a cat sat", "the hat sat", [("a", "the"), ("cat", "hat")]),
        ("my cat sat", "my elephant sat", [("cat", "elephant")]),
        ("il est étalé", "il est euh et allé", [("", "euh"), ("étalé", "et allé")]),
        ("это водопровод", "это ну вода провод", [("", "ну"), ("водопровод", "вода провод")]),
        ("one two", "", [("one", ""), ("two", "")]),
        ("same words", "same words", []),
    ],
)
def test_wrong_words_are_grouped_by_spelling(reference, hypothesis, expected):
    assert groups(reference, hypothesis) == expected


def test_each_wrong_token_is_in_one_group_and_in_order():
    rng = random.Random(0)
    words = ["a", "the", "then", "met", "form", "metformin", "-", "é", "x" * 200]
    sizes = [(rng.randrange(9), rng.randrange(9)) for _ in range(300)]
    pairs = [[rng.choices(words, k=size) for size in both] for both in sizes]
    for left, right in [*pairs, (["ab"] * 300, ["ba"] * 200), (["ab"], ["ba"] * 500)]:
        path = align(left, right)
        found = group_errors(path, left, right)
        for side, absent in enumerate("ID"):
            wrong = [at for at, step in enumerate(path.replace(absent, "")) if step != "C"]
            assert [at for group in found for at in group[side]] == wrong


def test_a_path_for_other_tokens_is_refused():
    with pytest.raises(ValueError, match="does not fit"):
        group_errors("SS", ["a"], ["b", "c"])


def test_frequent_errors_are_grouped_and_the_counts_stay():
    result = polywer.score("take the metformin tablet", "take met forming tablets", "en")
    frequent = polywer.list_errors(result).systems[0].frequent
    assert frequent["substitution"] == [("metformin", "met forming", 1), ("tablet", "tablets", 1)]
    assert frequent["deletion"] == [("the", "", 1)]
    assert (result["wer"].substitutions, result["wer"].deletions) == (3, 0)


def test_grouped_pieces_keep_a_written_number_whole():
    reference, hypothesis = "Take the Metformin, 125 a day.", "take met forming 126 per day"
    aligned = AlignedPair(polywer.score(reference, hypothesis, "en").utterances[0])
    assert [
        (
            reference[piece.reference_start : piece.reference_end],
            hypothesis[piece.hypothesis_start : piece.hypothesis_end],
        )
        for run in aligned.wrong_runs
        for piece in aligned.grouped(run)
    ] == [("the", ""), ("Metformin", "met forming"), ("125", "126"), ("a", "per")]
