"""Digits match digits by value, and may be dictated."""

import random

import pytest

from polywer.plugin import Dictation, Edits, Either, Joins, Loose, Numeral, Readings, Words
from tests.core.normalize.toys import chain_of, errors, settled

ONES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
DIGITS = {str(digit): [word] for digit, word in enumerate(ONES)} | {"0": ["zero", "oh"]}
either_unit = pytest.mark.parametrize("spaced", [True, False])


def number(value, default, others=None):
    return Readings(default, others, numeric=True, value=value)


NUMBERS = {
    "3": number("3", "three"),
    "5": number("5", "five"),
    "20": number("20", "twenty"),
    "25": number("25", "twenty five", Numeral("25", "five and twenty")),
    "26": number("26", "twenty six"),
    "XXV": number("25", "the twenty fifth"),
    "30": number("30", "thirty"),
    "50": number("50", "fifty"),
    "100": number("100", "one hundred"),
    "105": number("105", ("one hundred ", Readings("and", ""), " five")),
    "150": number("150", "one hundred fifty", Loose(Numeral("150", "one fifty"))),
    "3:30": number("3:30", "three thirty", (Numeral("3", "three"), Numeral("30", "thirty"))),
    "$0.50": Readings(
        (number("0.5", "point five"), " dollars"), (Numeral("50", "fifty"), "cents"), numeric=True
    ),
    "$25": Readings((number("25", "twenty five"), " ", Readings("dollars", "bucks")), numeric=True),
    "25/nested": number("25", (number("20", "twenty"), " ", number("5", "five"))),
    "25/joined": number("25", "twentyfive"),
    "25/wrapped": number("?", "x", Numeral("25", (Numeral("20", "twenty"), Numeral("5", "five")))),
}


def numbers(spaced=True):
    return chain_of(Words(NUMBERS), Joins(lambda *_: True), spaced=spaced)


@either_unit
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("25", "twenty five"),
        ("25", "five and twenty"),
        ("20 5", "twenty five"),
        ("25", "XXV"),
        ("3:30", "3 30"),
        ("$0.50", "50 cents"),
        ("$25", "25 bucks"),
        ("105", "one hundred five"),
        ("150", "one fifty"),
        ("25/nested", "25/joined"),
        ("25/wrapped", "25"),
    ],
)
def test_the_same_value_matches(one, other, spaced):
    assert errors(numbers(spaced), one, other) == errors(numbers(spaced), other, one) == 0


@either_unit
@pytest.mark.parametrize("context", ["{}", "a b c d e f g {} h i j k l m n", "x " * 400 + "{} y"])
@pytest.mark.parametrize("other", ["25", "25/nested", "25/joined", "25/wrapped", "$25", "105"])
def test_other_values_never_match_by_their_words(other, context, spaced):
    one = {"$25": "20 5 dollars", "105": "100 5"}.get(other, "20 5")
    one, other = context.format(one), context.format(other)
    assert errors(numbers(spaced), one, other) > 0
    assert errors(numbers(spaced), other, one) > 0


def test_values_that_differ_are_scored_in_digits_only_where_their_words_agree():
    assert settled(numbers(), "a 20 5 b", "a 25 b") == ("a twenty five b", "a 25 b")
    assert settled(numbers(), "25", "20 5") == ("twenty five", "twenty 5")
    assert settled(numbers(), "25", "26") == ("twenty five", "twenty six")


def in_digits(word):
    if not word.isdigit():
        return None
    one_by_one = tuple(Numeral(digit, Either(*DIGITS[digit])) for digit in word)
    default = " big ".join(ONES[int(digit)] for digit in word)
    return Readings(default, one_by_one, numeric=True, value=word, digits=word)


def dictation(spaced=True):
    return chain_of(Words(in_digits), Dictation(lambda: DIGITS), spaced=spaced)


@pytest.mark.parametrize("heard", ["5550184", "555 01 84", "555 oh 184", "five 550 184"])
def test_one_wrong_dictated_digit_is_one_error(heard):
    said = "call five five five oh one nine four now"
    assert settled(dictation(), said, f"call {heard} now")[1] == said.replace("nine", "eight")
    assert settled(dictation(False), said, f"call {heard} now")[1] == said.replace("nine", "eight")


def test_grouping_is_free_and_a_slip_costs_one_in_any_dictated_number():
    rng, chain = random.Random(1), dictation()
    for _ in range(400):
        digits = rng.choices(rng.choice(["01", "0123456789"]), k=rng.randint(4, 12))
        said = " ".join(rng.choice([digit, *DIGITS[digit]]) for digit in digits)
        at, slips = rng.randrange(len(digits)), rng.randrange(2)
        if slips:
            digits[at] = rng.choice(["", digits[at] * 2, str(9 - int(digits[at]))])
        first, *rest = "".join(digits)
        heard = first + "".join(rng.choice(["", "", " "]) + digit for digit in rest)
        assert errors(chain, f"it is {said} ok", f"it is {heard} ok") == slips, (said, heard)


def test_digits_are_not_read_one_by_one_unless_the_reference_dictates():
    assert settled(dictation(), "one two", "13")[1] == "one big three"
    assert settled(dictation(), "123", "124")[1] == "one big two big four"


def test_a_number_beside_dictated_digits_keeps_its_reading():
    assert errors(dictation(), "one two three seven big eight", "124 78") == 1


def test_a_step_may_find_its_own_edits():
    def find(text):
        return [
            (at, at + 1, (" ", NUMBERS[each], " ")) for at, each in enumerate(text) if each == "5"
        ]

    assert chain_of(Edits(find, "[0-9]")).normalize("a5b 5") == "a five b five"
