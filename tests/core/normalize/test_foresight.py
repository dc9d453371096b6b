"""Foresight may rule a pattern out only where it fails, and reuse an answer only where it holds."""

import random
from collections import Counter

import pytest
import regex

from polywer import Scorer
from polywer.components.registry import registry
from polywer.normalize.outlines import outline_of
from polywer.normalize.rules import FirstOf, Pattern

LETTERS = ["a", "A", "ss", "ß", "i", "k", "1", " ", r"\.", r"\ ", "#", "ab a"]
CLASSES = ["[0-9]", r"\d", r"\S", ".", "[^a]", "[[a-z]--[b]]", "[]a]", r"\p{Lu}", r"\x61", r"\n"]
OTHERS = [r"\b", r"\B", r"\A", r"\Z", "^", "$", "(?!)", "(?P=n)", "(?-i)", r"\K", "(*SKIP)", "{}"]
CLASSES += [r"[\u0041-\U00000062\.]", "[a-]", r"[ \-1]", "[a&&b]", "[[:alpha:]]", "[.-1ß]"]
TABLE = "(?:ab|b|1|ss|a1|A|\\.)"
GROUPS = ["(", "(?:", "(?>", "(?=", "(?!", "(?<=", "(?<!", "(?P<n>", "(?|"]
GROUPS += ["(?i:", "(?i-f:", "(?x:", "(?s:", "(?:(?i)"]
REPEATS = ["", "", "", "", "?", "*", "+", "{2}", "{0,2}", "{,2}", "{1,}", "++", "?+", "*?", " ?"]
CHARACTERS = "aaaAb11 . sSßİıi\u212a\n"


def random_pattern(rng, depth=0):
    def item():
        if depth < 2 and rng.random() < 0.4:
            return f"{rng.choice(GROUPS)}{random_pattern(rng, depth + 1)})"
        return rng.choice(rng.choice([LETTERS, LETTERS, CLASSES, CLASSES, OTHERS, [TABLE]]))

    def sequence():
        return "".join(item() + rng.choice(REPEATS) for _ in range(rng.randint(1, 3)))

    return "|".join(sequence() for _ in range(rng.choice([1, 1, 2])))


def random_text(rng):
    return "".join(rng.choices(CHARACTERS, k=rng.randint(1, 6)))


def check(source, places, tally):
    compiled, outline, answers = regex.compile(source, regex.V1), outline_of(source), {}
    for text, at in places:
        match = compiled.match(text, at)
        answer = match and (text[at : match.end()], match.groups())
        key = outline.foresee(text, at)
        if not outline.may_open_with(text[at : at + 2]):
            tally["by its opening"] += 1
            assert match is None, (source, text, at)
        if key is False:
            tally["ruled out"] += 1
            assert match is None, (source, text, at)
        elif key is not None:
            tally["reused"] += key in answers
            assert answers.setdefault(key, answer) == answer, (source, text, at)


def test_random_patterns_are_foreseen_rightly():
    rng, tally = random.Random(5), Counter()
    for _ in range(1500):
        texts = [random_text(rng) for _ in range(40)]
        try:
            check(random_pattern(rng), [(text, rng.randrange(len(text))) for text in texts], tally)
        except regex.error:
            continue
    assert len(tally) == 3
    assert min(tally.values()) > 2000


@pytest.mark.parametrize("source", ["a*b", "(?<=ba*)a", "a(?!a*b)", "(?<!ba*)a+", f"a*{TABLE}"])
def test_runs_that_reach_out_of_sight_are_foreseen_rightly(source):
    texts = [f"{end}{'a' * length}{end}" for length in range(70) for end in ("b", "c", "")]
    tally = Counter()
    check(source, [(text, at) for text in texts for at in range(len(text))], tally)
    assert tally["ruled out"]


@pytest.mark.parametrize("locale", [tag for tag in registry().names("locale") if "-" not in tag])
def test_built_in_patterns_are_foreseen_rightly(locale):
    text = "1990s 3:30 pm, uh -5.5% 1/2 $1,500.00 10-9-2020 a.b@c.com 5 km 2个 3.5万 3시 1st Dr. .5"
    places = [(f"{before}{text}", at) for before in ("", "x ") for at in range(len(text))]
    tally = Counter()
    for _, rule in Scorer(locale, metrics="cer").pipeline.chain.rules:
        for pattern in rule.patterns if isinstance(rule, FirstOf) else [rule]:
            if isinstance(pattern, Pattern):
                check(pattern.pattern, places, tally)
    assert tally["ruled out"] > 20 * tally["reused"] > 0


def test_an_opening_rules_out_the_forms_that_need_another_mark():
    time = outline_of(r"(?<!\d)\d{1,2}:\d\d")
    assert [time.may_open_with(each) for each in ("12:", "12/", "123")] == [True, False, False]


def test_a_key_holds_what_the_pattern_looked_at_and_no_more():
    unit = outline_of(r"(?<=\d )km(?!\p{L})")
    assert unit.foresee("ran 5 km, then", 6) == unit.foresee("a 5 km, b", 4)
    assert unit.foresee("ran 5 km, then", 6) != unit.foresee("ran 5 km. then", 6)
    assert unit.foresee("a km", 2) is False


@pytest.mark.parametrize("source", [r"(a)(?P=n)b", r"a{e<=1}", r"(?s)a", "a+b"])
def test_what_cannot_be_followed_is_left_to_the_pattern(source):
    assert outline_of(source).foresee("a" * 50, 0) is None
