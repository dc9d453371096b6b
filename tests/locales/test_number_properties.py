"""Seeded properties of digits that hold in every locale with number words."""

import random

import pytest

from polywer import Scorer
from tests.locales.coverage import FULL, SAMPLED

LOCALES = [tag for tag in FULL + SAMPLED if tag != "und"]


@pytest.fixture(scope="module", params=LOCALES)
def scorer(request):
    return Scorer(request.param)


def errors(scorer, pairs):
    result = scorer.score(*map(list, zip(*pairs, strict=True)))
    return {pair: each.primary.errors for pair, each in zip(pairs, result.utterances, strict=True)}


def code(rng):
    return "".join(rng.choices("123456789", k=rng.randint(6, 11)))


def grouped(rng, digits):
    groups = []
    while digits:
        size = rng.randint(1, 4)
        groups.append(digits[:size])
        digits = digits[size:]
    return rng.choice(" -").join(groups)


def test_different_values_never_match_alone_or_side_by_side(scorer):
    rng, pairs = random.Random(1), []
    for _ in range(150):
        power = 10 ** rng.randint(1, 4)
        high, low = rng.randint(1, 99) * power, rng.randrange(1, power)
        other = rng.randrange(10**6)
        pairs += [(f"{high} {low}", str(high + low)), (str(other), str(other + low))]
        pairs.append((f"{high} {low}", f"{high + low - low % 10 + 10} {low % 10}"))
    pairs += [pair[::-1] for pair in pairs]
    assert [pair for pair, found in errors(scorer, pairs).items() if not found] == []


def test_different_clock_times_never_match(scorer):
    pairs = [
        (f"{hour}:{minute:02}", f"{(hour + later) % 24}:{minute:02}")
        for hour in (0, 1, 2, 11, 12, 13, 23)
        for minute in (0, 5, 15, 25, 30, 45, 55)
        for later in (1, 12)
    ]
    assert [pair for pair, found in errors(scorer, pairs).items() if not found] == []


def test_regrouping_dictated_digits_is_free(scorer):
    rng, pairs = random.Random(1), []
    for digits in (code(rng) for _ in range(100)):
        apart = " ".join(digits)
        pairs += [(apart, grouped(rng, digits)), (apart, digits), (digits, apart)]
    assert {pair: found for pair, found in errors(scorer, pairs).items() if found} == {}


def test_a_full_stop_after_digits_changes_no_count(scorer):
    rng, pairs = random.Random(3), []
    for digits in (code(rng)[: rng.randint(3, 9)] for _ in range(30)):
        apart = " ".join(digits)
        pairs += [(apart, digits[:-1] + "0"), (apart, grouped(rng, digits)), (digits, apart)]
    stopped = errors(scorer, [(f"{a}.", f"{b}.") for a, b in pairs])
    assert stopped == {(f"{a}.", f"{b}."): n for (a, b), n in errors(scorer, pairs).items()}


def test_a_range_never_matches_the_words_of_a_third_number(scorer):
    sums = [(20, 5), (90, 1), (120, 5), (200, 5), (300, 45), (1000, 5), (2000, 300)]
    totals = {f"{a}{dash}{b}": a + b for a, b in sums for dash in ("-", " - ")}
    totals |= {f"{a}-{b}": a * b for a, b in [(2, 100), (3, 1000), (4, 20), (5, 10)]}
    said = scorer.score([str(total) for total in totals.values()], [""] * len(totals)).utterances
    pairs = [(written, each.reference) for written, each in zip(totals, said, strict=True)]
    assert [pair for pair, found in errors(scorer, pairs).items() if not found] == []


@pytest.mark.parametrize(
    ("locale", "text", "heard"),
    [
        ("en", "the code is 4729", "the code is four seven two eight"),
        ("en", "card ending in 4729", "card ending in 4029"),
        ("es", "el 612 345 678", "el seis uno dos tres cuatro cinco seis siete nueve"),
        ("de", "PLZ: 80331", "PLZ acht null drei drei zwei"),
        ("ko", "비밀번호는 4729", "비밀번호는 사칠이팔"),
        ("zh", "您的验证码是4729", "您的验证码是4029"),
    ],
)
def test_one_wrong_digit_of_a_short_code_costs_one_error(locale, text, heard):
    assert errors(Scorer(locale), [(text, heard)]) == {(text, heard): 1}


def test_one_wrong_dictated_digit_costs_one_word(scorer):
    rng = random.Random(2)
    for digits in (code(rng) for _ in range(30)):
        at = rng.randrange(len(digits))
        wrong = rng.choice("123456789".replace(digits[at], ""))
        heard = digits[:at] + wrong + digits[at + 1 :]
        apart = " ".join(digits)
        pairs = [(apart, " ".join(heard)), (apart, heard), (apart, grouped(rng, heard))]
        found = errors(scorer, [*pairs, (digits, heard), (digits, " ".join(heard))])
        # Where the unit is the character, a word costs its letters, which may be its neighbour's.
        one_word = 1 if scorer.main == "wer" else found[pairs[0]]
        assert one_word > 0
        assert found == dict.fromkeys(found, one_word)
