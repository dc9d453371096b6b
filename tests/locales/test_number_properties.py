"""Seeded properties of digits that hold in every locale with number words."""

import random
from functools import cache

import pytest

from polywer import Scorer
from tests.locales.coverage import FULL, SAMPLED

pytestmark = pytest.mark.parametrize("locale", [tag for tag in FULL + SAMPLED if tag != "und"])


@cache
def scorer_for(locale):
    return Scorer(locale)


def errors(locale, pairs):
    result = scorer_for(locale).score(*map(list, zip(*pairs, strict=True)))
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


def test_different_values_never_match_alone_or_side_by_side(locale):
    rng, pairs = random.Random(locale), []
    for _ in range(150):
        power = 10 ** rng.randint(1, 4)
        high, low = rng.randint(1, 99) * power, rng.randrange(1, power)
        other = rng.randrange(10**6)
        pairs += [(f"{high} {low}", str(high + low)), (str(other), str(other + low))]
        pairs.append((f"{high} {low}", f"{high + low - low % 10 + 10} {low % 10}"))
    pairs += [pair[::-1] for pair in pairs]
    assert [pair for pair, found in errors(locale, pairs).items() if not found] == []


def test_regrouping_dictated_digits_is_free(locale):
    rng, pairs = random.Random(locale), []
    for digits in (code(rng) for _ in range(100)):
        apart = " ".join(digits)
        pairs += [(apart, grouped(rng, digits)), (apart, digits), (digits, apart)]
    assert {pair: found for pair, found in errors(locale, pairs).items() if found} == {}


def test_one_wrong_dictated_digit_costs_one_word(locale):
    rng, scorer = random.Random(locale), scorer_for(locale)
    found, expected = {}, {}
    for digits in (code(rng) for _ in range(60)):
        at = rng.randrange(len(digits))
        wrong = rng.choice("123456789".replace(digits[at], ""))
        heard = digits[:at] + wrong + digits[at + 1 :]
        # In a locale scored by character, a word costs its letters.
        one_word = scorer.score(" ".join(digits), " ".join(heard)).primary.errors
        for pair in (" ".join(digits), heard), (" ".join(digits), grouped(rng, heard)):
            found[pair], expected[pair] = scorer.score(*pair).primary.errors, one_word
        if scorer.main == "wer":
            words = max(len(scorer.normalize(digit).split()) for digit in (digits[at], wrong))
            assert 1 <= one_word <= words
    assert found == expected
