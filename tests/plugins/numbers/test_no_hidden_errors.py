"""In every locale, numbers that mean different things never score as the same."""

import itertools
import random

import pytest

import polywer
from polywer.locales import load_locale
from polywer.registry import registry

pytestmark = pytest.mark.parametrize("locale", registry().names("locale"))

# Units that no language uses for one another.
UNITS = [" km", " kg", " mm", " mg", "%", " €", " $"]


def decimal_mark(locale):
    return load_locale(locale).data["steps"]["numbers"].get("decimal", ["."])[0]


def hidden(locale, pairs):
    """The pairs that score no errors, one way round or the other."""
    pairs = [*pairs, *((b, a) for a, b in pairs)]
    result = polywer.score(*map(list, zip(*pairs, strict=True)), locale=locale)
    metric = result.primary.metric
    return [
        pair
        for pair, scored in zip(pairs, result.utterances, strict=True)
        if not scored[metric].errors
    ]


def written_number(chance, point):
    def digits(most):
        return str(chance.randrange(1, 10 ** chance.randint(1, most)))

    shapes = [
        digits(4),
        digits(15),
        digits(60),
        f"{digits(3)}{point}{digits(2)}",
        f"{digits(2)}{point}0{digits(5)}",
        f"-{digits(3)}",
        f"${digits(4)}",
        f"${digits(2)}{point}{chance.randrange(100):02}",
        f"{digits(3)}{chance.choice(UNITS)}",
        f"{chance.randrange(24)}:{chance.randrange(60):02}",
        f"{chance.randint(13, 28)}/{chance.randint(1, 12)}/{chance.randint(1900, 2030)}",
        f"{chance.randint(1900, 2030)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        f"{digits(2)}/{digits(3)}",
        f"{digits(2)}-{digits(2)}",
        f"0{digits(2)}-{chance.randint(100, 999)}-{chance.randint(1000, 9999)}",
    ]
    return chance.choice(shapes)


def test_a_changed_digit_is_counted(locale):
    chance, pairs = random.Random(1), []
    for _ in range(400):
        text = written_number(chance, decimal_mark(locale))
        at = chance.choice([at for at, character in enumerate(text) if character.isdigit()])
        other = chance.choice([digit for digit in "0123456789" if digit != text[at]])
        pairs.append((text, text[:at] + other + text[at + 1 :]))
    assert hidden(locale, pairs) == []


def test_a_lost_sign_decimal_mark_or_unit_is_counted(locale):
    chance, point, pairs = random.Random(2), decimal_mark(locale), []
    for _ in range(60):
        whole, part = chance.randint(1, 10 ** chance.randint(1, 4)), chance.randint(1, 99)
        number = chance.choice([f"{whole}", f"{whole}{point}{part}", f"{whole}/{part}"])
        unit, other_unit = chance.sample(UNITS, 2)
        pairs += [
            (f"-{number}{unit}", f"{number}{unit}"),
            (f"-{number}", f"+{number}"),
            (f"{whole}{point}{part}{unit}", f"{whole}{part}{unit}"),
            (f"{whole}{point}{part}", f"{whole} {part}"),
            (f"{number}{unit}", f"{number}{other_unit}"),
            (f"{number}{unit}", number),
            (f"${number}", f"€{number}"),
            (f"${number}", number),
            (f"{whole}²", f"{whole}2"),
        ]
    assert hidden(locale, pairs) == []


@pytest.mark.parametrize(
    ("high", "low"),
    [(1, "50"), (3, "05"), (3, "10"), (11, "30"), (19, "30"), (20, "05"), (20, "21")],
)
def test_the_same_digits_with_other_marks_never_match(locale, high, low):
    point = decimal_mark(locale)
    numbers = [f"{high}{low}", f"{high}{point}{low}", f"{high}{low}0", f"{high}{point}0{low}0"]
    texts = [shape.format(n) for n in numbers for shape in ("{}", "-{}", "${}", "€{}", "{}%")]
    texts += [f"{high}:{low}", f"{high}/{low}"]
    assert hidden(locale, list(itertools.combinations(texts, 2))) == []


def test_no_two_numbers_share_a_default(locale):
    point = decimal_mark(locale)
    texts = [str(n) for n in [*range(2200), *range(2200, 130_000, 100)]]
    texts += [f"{whole}{point}{part}" for whole in range(25) for part in range(1, 60)]
    texts += [f"{whole}{point}0{part}" for whole in range(25) for part in range(1, 10)]
    texts += [f"{hour}:{minute:02}" for hour in range(24) for minute in range(60)]
    texts += [f"{top}/{bottom}" for top in range(1, 32) for bottom in [*range(2, 32), 100]]
    result = polywer.score(texts, texts, locale=locale)
    first = {}
    shared = [
        (first[said], text)
        for text, scored in zip(texts, result.utterances, strict=True)
        if first.setdefault(said := scored.reference, text) != text and said
    ]
    assert shared == []


def test_a_long_run_of_digits_is_scored_to_its_last_digit(locale):
    runs = [unit * 16 for unit in ("1,", "1.", "1-", "1/", "1:", "12 ", "$1", ",000")]
    runs += ["7" * 50, "3." + "14" * 50, "9876543210" * 500]
    assert hidden(locale, [(run + "1", run + "2") for run in runs]) == []
