"""Numbers that mean different things never score as the same."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, permutations, product

from polywer.conformance.subject import Subject, TextPair

# Units that no language uses for one another.
_UNITS = [" km", " kg", " mm", " mg", "%", " €", " $"]
_NUMBER = re.compile(r"(?<![\w.,:/\-–−+'’])[1-9][0-9]*(?:[.,:/][0-9]+)*")
_SPLITS = [(1, "50"), (3, "05"), (3, "10"), (11, "30"), (19, "30"), (20, "05"), (20, "21")]


def changed_numbers_count(subject: Subject) -> Iterator[str]:
    """a changed digit, sign, decimal mark or unit counts, alone and in a sentence"""
    draw, point = random.Random(1), _decimal_mark(subject)
    written = [_written_number(draw, point) for _ in range(120)]
    pairs = [(text, _with_another_digit(draw, text, 0, len(text))) for text in written]
    for _ in range(16):
        pairs += _with_lost_parts(draw, point)
    pairs += [(f"25{one}", f"25{other}") for one, other in combinations(_UNITS, 2)]
    for text in subject.texts:
        if numbers := list(_NUMBER.finditer(text)):
            pairs += _in_sentence(draw, draw.choice(numbers), point)
    runs = [unit * 16 for unit in ("1,", "1.", "1-", "1/", "1:", "12 ", "$1", ",000")]
    runs += ["7" * 50, "3." + "14" * 50, "9876543210" * 30]
    return subject.report_hidden([*pairs, *((f"{run}1", f"{run}2") for run in runs)])


def different_numbers_differ(subject: Subject) -> Iterator[str]:
    """no two numbers, times, fractions or amounts in digits match"""
    point = _decimal_mark(subject)
    for high, low in _SPLITS:
        numbers = [f"{high}{low}", f"{high}{point}{low}", f"{high}{low}0", f"{high}{point}0{low}0"]
        groups = [
            [shape.format(n) for n in numbers] for shape in ("{}", "-{}", "${}", "€{}", "{}%")
        ]
        # The same digits with other marks, and the same marks with other digits.
        for texts in *groups, *zip(*groups, strict=True):
            yield from subject.report_hidden(combinations(texts, 2))
        plain = [text for group in groups for text in group[:2]]
        marked = f"{high}:{low}", f"{high}/{low}"
        yield from subject.report_hidden([marked, *((a, b) for a in marked for b in plain)])
    texts = [
        str(n) for n in [*range(2200), *range(2200, 13_000, 100), *range(13_000, 130_000, 1000)]
    ]
    texts += [f"{whole}{point}{part}" for whole in (0, 1, 3, 10, 20, 21) for part in range(1, 60)]
    texts += [f"{whole}{point}0{part}" for whole in range(25) for part in range(1, 10)]
    texts += [f"{hour}:{minute:02}" for hour in range(24) for minute in [*range(22), 30, 45]]
    texts += [f"{top}/{bottom}" for top in range(1, 32) for bottom in [*range(2, 32), 100]]
    first: dict[str, str] = {}
    for text in texts:
        said = subject.scorer.normalize(text)
        if first.setdefault(said, text) != text:
            yield f"{first[said]!r} and {text!r} are both normalized to {said!r}"


def neighbours_stay_apart(subject: Subject) -> Iterator[str]:
    """two numbers side by side do not match a third, as "20 5" might 25"""
    point, say = _decimal_mark(subject), cache(lambda n: subject.scorer.normalize(str(n)))
    pairs = []
    for high, low, value in _look_alikes(say):
        # A space before three digits may group them, as in 1 100, and long runs are dictated.
        if f"{high}{low}" != str(value) or len(str(value)) < 4:
            pairs.append((f"{high} {low}", str(value)))
    for high, low in product((1, 3, 20), (2, 5)):
        pairs.append((f"1{point}{high} {low}", f"1{point}{high}{low}"))
        pairs.append((f"{high}00 {low}0%", f"{high}{low}0%"))
        pairs.append((f"${high}0 {low}", f"${high}{low}"))
        pairs += [(f"{high} 0 {low}", f"{high}{mark}0{low}") for mark in (":", point)]
    return subject.report_hidden(pairs)


def digits_match_no_other_numbers_words(subject: Subject) -> Iterator[str]:
    """digits do not match the words of another number, as 420 might those of 4 × 20"""
    point, say = _decimal_mark(subject), cache(lambda n: subject.scorer.normalize(str(n)))
    values: dict[TextPair, object] = {}
    for high, low, value in _look_alikes(say):
        shapes = [f"{high}{mark}{low:0{size}}" for mark in ("", point) for size in (1, 2)]
        shapes += [f"{high}:{low:02}"] if high < 24 and low < 60 else []
        for digits in shapes:
            # The same digits in the same order can be said alike, as 19:30 and 1930 can.
            if re.sub(r"\D", "", digits) != str(value):
                values[digits, say(value)] = value
    for group in _easily_merged(point):
        for one, other in permutations(group, 2):
            values[str(one), say(other)] = other
    for digits, words in subject.hidden(values):
        yield f"{digits!r} matches {words!r}, which is {values[digits, words]}"


def _easily_merged(point: str) -> Iterator[Sequence[int | str]]:
    """Groups of numbers that a rule would merge if it lost a word, such as a count or a zero."""
    counts = 1, 2, 9, 11, 21, 100, 101, 380
    for zeros in 3, 4, 6, 9, 12, 15:
        yield [count * 10**zeros for count in counts]
    for count in counts:
        yield [count * 10**zeros for zeros in (0, 1, 2, 3, 6, 9, 12)]
    for digit in 1, 2, 5:
        yield sorted({100 + digit, 100 * digit, 1000 + digit, 1000 * digit})
        yield [f"1{point}{part}" for part in (digit, f"0{digit}", f"00{digit}")]


def _look_alikes(say: Callable[[int], str]) -> Iterator[tuple[int, int, int]]:
    """Two numbers, and a third that they might be taken for when said one after the other."""
    for high, low in product(
        (1, 2, 3, 4, 10, 20, 21, 60, 80, 100, 1000), (1, 2, 5, 10, 20, 50, 100)
    ):
        for value in high + low, high * low, high * 100 + low, int(f"{low}{high}"):
            yield high, low, value
    spelled = {say(value).replace(" ", ""): value for value in range(2200)}
    for high, low in product(range(1, 25), range(1, 60)):
        if joined := spelled.get((say(high) + say(low)).replace(" ", "")):
            yield high, low, joined


def _decimal_mark(subject: Subject) -> str:
    marks = subject.locale.data.get("steps", {}).get("numbers", {}).get("decimal") or ["."]
    return str(marks[0])


def _written_number(draw: random.Random, point: str) -> str:
    def digits(most: int) -> str:
        return str(draw.randrange(1, 10 ** draw.randint(1, most)))

    shapes = [
        digits(4),
        digits(15),
        digits(60),
        f"{digits(3)}{point}{digits(2)}",
        f"{digits(2)}{point}0{digits(5)}",
        f"-{digits(3)}",
        f"${digits(4)}",
        f"${digits(2)}{point}{draw.randrange(100):02}",
        f"{digits(3)}{draw.choice(_UNITS)}",
        f"{draw.randrange(24)}:{draw.randrange(60):02}",
        f"{draw.randint(13, 28)}/{draw.randint(1, 12)}/{draw.randint(1900, 2030)}",
        f"{draw.randint(1900, 2030)}-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}",
        f"{digits(2)}/{digits(3)}",
        f"{digits(2)}-{digits(2)}",
        f"0{digits(2)}-{draw.randint(100, 999)}-{draw.randint(1000, 9999)}",
    ]
    return draw.choice(shapes)


def _with_another_digit(draw: random.Random, text: str, start: int, end: int) -> str:
    at = draw.choice([at for at in range(start, end) if text[at].isdigit()])
    return text[:at] + draw.choice("0123456789".replace(text[at], "")) + text[at + 1 :]


def _with_lost_parts(draw: random.Random, point: str) -> list[TextPair]:
    whole, part = draw.randint(1, 10 ** draw.randint(1, 4)), draw.randint(1, 99)
    number = draw.choice([f"{whole}", f"{whole}{point}{part}", f"{whole}/{part}"])
    unit, other_unit = draw.sample(_UNITS, 2)
    return [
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


def _in_sentence(draw: random.Random, number: re.Match[str], point: str) -> list[TextPair]:
    text, (start, end) = number.string, number.span()
    before, digits, after = text[:start], number[0], text[end:]
    pairs = [(text, _with_another_digit(draw, text, start, end))]
    if digits.isdigit():
        if 1 < len(digits) < 4 and digits[-1] != "0":
            pairs.append((text, f"{before}{digits[:-1]}{point}{digits[-1]}{after}"))
        # After a number or a prefix, a dash may be a range's or a hyphen.
        if re.fullmatch(r"|.*[^\W\d_]{4} ", before):
            pairs.append((text, f"{before}-{digits}{after}"))
        one, other = draw.sample(_UNITS, 2)
        pairs.append((f"{before}{digits}{one} {after}", f"{before}{digits}{other} {after}"))
    return pairs
