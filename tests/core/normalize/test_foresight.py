"""Foresight may rule a pattern out only where the pattern really fails."""

import random

import pytest
import regex

from polywer import Scorer
from polywer.normalize.foresight import may_follow, may_precede
from polywer.normalize.rules import FirstOf, Pattern

DIGITS = "0123456789"
ITEMS = [
    "a",
    "A",
    "1",
    "[0-9]",
    r"\d",
    r"\.",
    ".",
    " ",
    "[^a]",
    "[[a-z]--[b]]",
    r"\b",
    r"\Z",
    "$",
    "(?!)",
]
GROUPS = [
    "(",
    "(?:",
    "(?>",
    "(?=",
    "(?!",
    "(?<=",
    "(?<!",
    "(?i:",
    "(?x:",
    "(?P<n>",
    "(?|",
    "(?:(?i)",
]
REPEATS = ["", "", "", "?", "*", "+", "{2}", "{0,2}", "{,2}", "++", "*?"]


def random_pattern(rng, depth=0):
    def item():
        if depth < 2 and rng.random() < 0.35:
            return f"{rng.choice(GROUPS)}{random_pattern(rng, depth + 1)})"
        return rng.choice(ITEMS)

    def sequence():
        return "".join(item() + rng.choice(REPEATS) for _ in range(rng.randint(1, 3)))

    return "|".join(sequence() for _ in range(rng.choice([1, 1, 2])))


def may_match(source, skipped, following):
    test = may_precede(source, skipped)
    return test is None or test(following)


def is_ruled_out(source, text, at):
    follows = may_follow(source)
    if follows and not (at and follows(text[at - 1])):
        return True
    if text[at] not in DIGITS:
        return not may_match(source, text[at], (text + "\0")[at + 1])
    runs = [DIGITS, DIGITS + " .,"]
    return not all(may_match(source, run, (text[at:].lstrip(run) + "\0")[0]) for run in runs)


def test_random_patterns_are_ruled_out_only_where_they_fail():
    rng, ruled_out = random.Random(5), 0
    for _ in range(1200):
        source = random_pattern(rng)
        try:
            compiled = regex.compile(source, regex.V1)
        except regex.error:
            continue
        for _ in range(20):
            text = "".join(rng.choices("aAb112. ", k=6))
            at = rng.randrange(6)
            if is_ruled_out(source, text, at):
                ruled_out += 1
                assert compiled.match(text, at) is None, (source, text, at)
    assert ruled_out > 3000


@pytest.mark.parametrize("locale", ["en", "zh", "ko"])
def test_built_in_patterns_are_ruled_out_only_where_they_fail(locale):
    text = "1990s 3:30 pm, -5.5% 1/2 $1,500.00 10-9-2020 a.b@c.com 5 km 2个 3.5万 2024年 3시 1st .5"
    for _, rule in Scorer(locale, metrics="cer").pipeline.chain.rules:
        for pattern in rule.patterns if isinstance(rule, FirstOf) else [rule]:
            if isinstance(pattern, Pattern) and pattern.starts:
                compiled = regex.compile(pattern.pattern, regex.V1)
                for at in range(len(text)):
                    assert not (
                        is_ruled_out(pattern.pattern, text, at) and compiled.match(text, at)
                    )


def test_a_number_rules_out_the_forms_that_need_another_mark():
    assert may_match(r"\d{1,2}:\d\d", DIGITS, ":")
    assert not may_match(r"\d{1,2}:\d\d", DIGITS, "/")
    assert not may_match(r"[0-9]+(?=st|nd)", DIGITS, "t")


def test_a_lookbehind_at_the_start_rules_out_other_characters():
    follows = may_follow(r"(?=.)(?<=[0-9] ?)km")
    assert [follows(before) for before in "5 a"] == [True, True, False]
    assert may_follow(r"(?<=a?)km") is may_follow(r"k(?<=k)m") is None
