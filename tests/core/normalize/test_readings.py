"""The choice among readings, on a toy language whose words are single letters."""

import random
from functools import cache
from itertools import product

import pytest

from polywer.normalize.chain import Chain
from polywer.normalize.rules import Either, Joins, Loose, Offers, Pattern, Readings, Words
from tests.core.normalize.toys import chain_of, distance, errors, settled


def toy_language(rng):
    """Capitals, each with (default, others, loose, numeric)."""

    def phrase(least):
        return " ".join(rng.choices("abc", k=rng.randint(least, 3)))

    language = {}
    for name in "WXYZ":
        numeric = rng.random() < 0.6
        default = phrase(1) if numeric else rng.choice("abcd")
        others = [phrase(0 if rng.random() < 0.2 else 1) for _ in range(rng.randint(0, 2))]
        language[name] = (default, others, [phrase(1) for _ in range(rng.randint(0, 2))], numeric)
    return language


def chain_for(language, spaced=True):
    words = {
        name: Readings(default, Either(*others, Loose(Either(*loose))), numeric)
        for name, (default, others, loose, numeric) in language.items()
    }
    return chain_of(Words(words), spaced=spaced)


def fewest_errors(language, reference, hypothesis):
    """Tries every way to cut both texts into stretches that share a reading, and the rest."""

    def default(items):
        return " ".join(language[item][0] if item in language else item for item in items)

    @cache
    def readings(items):
        def ways(item):
            first, others, loose, _ = language.get(item, (item, [], [], False))
            return [(way, False) for way in (first, *others)] + [(way, True) for way in loose]

        return {
            ("".join(way for way, _ in ways).replace(" ", ""), any(loose for _, loose in ways))
            for ways in product(*map(ways, items))
        }

    def numeric(items):
        return any(language[item][3] for item in items if item in language)

    def shared(left, right):
        return any(
            (text, right_loose) in readings(right)
            for text, left_loose in readings(left)
            for right_loose in (False, True)
            if not (left_loose and numeric(right)) and not (right_loose and numeric(left))
        )

    @cache
    def best(left, right):
        costs = [distance(default(left), default(right))]
        for i, j in product(range(len(left) + 1), range(len(right) + 1)):
            for i1, j1 in product(range(i, len(left) + 1), range(j, len(right) + 1)):
                if (i, j) != (i1, j1) and shared(left[i:i1], right[j:j1]):
                    before = distance(default(left[:i]), default(right[:j]))
                    costs.append(before + best(left[i1:], right[j1:]))
        return min(costs)

    return best(reference, hypothesis)


def cost_of_matches(chain, reference, hypothesis):
    """The errors between the chosen matches, which is what the choice minimizes."""
    left, right = chain.engine.normalize(reference), chain.engine.normalize(hypothesis)
    rounds, total, i, j = [], 0, 0, 0
    chain.match(left, right, rounds)
    for match in rounds[0] if rounds else []:
        total += distance(left.text[i : match.reference_start], right.text[j : match.start])
        i, j = match.reference_end, match.end
    return total + distance(left.text[i:], right.text[j:])


@pytest.mark.parametrize("spaced", [True, False])
def test_the_choice_equals_brute_force(spaced):
    rng, improved = random.Random(3), 0
    for _ in range(400):
        language = toy_language(rng)
        chain = chain_for(language, spaced)
        left, right = (tuple(rng.choices("abcWXYZ", k=rng.randint(0, 4))) for _ in "ab")
        reference, hypothesis = " ".join(left), " ".join(right)
        best = fewest_errors(language, left, right)
        assert cost_of_matches(chain, reference, hypothesis) == best, (language, left, right)
        assert errors(chain, reference, hypothesis) <= best
        improved += best < distance(chain.normalize(reference), chain.normalize(hypothesis))
    assert improved > 80


@pytest.mark.parametrize("length", [150, 260, 1500])
def test_a_long_text_is_never_worse_than_its_defaults_and_keeps_its_reference(length):
    rng = random.Random(length)
    for _ in range(8):
        chain = chain_for(toy_language(rng))
        words = rng.choices("abcdefgWXYZ", k=length)
        noise = rng.choice([0.05, 0.3, 1])
        heard = [rng.choice("abcWXYZ") if rng.random() < noise else word for word in words]
        reference, hypothesis = " ".join(words), " ".join(heard)
        left, right = settled(chain, reference, hypothesis)
        assert left == chain.normalize(reference)
        assert distance(left, right) <= distance(left, chain.normalize(hypothesis))


@pytest.mark.parametrize("filler", [0, 1, 12])
def test_every_match_is_found_in_a_long_text(filler):
    rng = random.Random(filler)
    numbers = [rng.randrange(50) for _ in range(900)]
    words = {
        f"N{n}": Readings(f"one{n} thousand five hundred", f"fifteen{n} hundred", numeric=True)
        for n in range(50)
    }
    chain = chain_of(Words(words))
    written = " ".join(f"N{n}" + " and" * filler for n in numbers)
    spoken = " ".join(f"fifteen{n} hundred" + " and" * filler for n in numbers)
    assert errors(chain, written, spoken) == errors(chain, spoken, written) == 0


HE = Words({"he's": Readings("he's", Either("he is", "he has"))})


def test_readings_of_one_span_do_not_match_each_other():
    chain = chain_of(HE)
    assert settled(chain, "he is here", "he's here") == ("he is here", "he is here")
    assert settled(chain, "he's gone", "he has gone") == ("he's gone", "he's gone")
    assert errors(chain, "he is gone", "he has gone") == 1


def test_a_reading_that_matches_in_part_earns_nothing():
    year = Readings("twenty twenty", "two thousand twenty", numeric=True)
    assert settled(chain_of(Words({"Y": year})), "two thousand thirty", "Y")[1] == "twenty twenty"


def test_a_loose_wording_matches_words_but_no_other_number():
    chain = chain_of(
        Words(
            {
                "150": Readings("one hundred fifty", Loose("one fifty"), numeric=True),
                "1:50": Readings("one fifty", numeric=True),
            }
        )
    )
    assert errors(chain, "150", "one fifty") == errors(chain, "1:50", "one fifty") == 0
    assert errors(chain, "150", "1:50") == errors(chain, "1:50", "150") == 1


def test_a_reading_does_not_swallow_part_of_a_plain_word():
    chain = chain_of(Words({"isn't": Readings("isn't", "is not")}))
    assert errors(chain, "is notable", "isn't able") == 2


def test_spaces_inside_a_wording_do_not_count():
    chain = chain_of(Words({"21": Readings("einundzwanzig", numeric=True)}))
    assert errors(chain, "ein und zwanzig", "21") == errors(chain, "21", "ein und zwanzig") == 0


def test_a_reference_only_wording_does_not_excuse_the_hypothesis():
    chain = chain_of(Words({"(x)": Readings("x", "", reference_only=True)}))
    assert settled(chain, "a (x) b (x)", "a b") == ("a x b x", "a x b x")
    assert errors(chain, "a b", "a (x) b") == 1


def test_wordings_pass_through_the_later_rules():
    chain = chain_of(Words({"1": Readings("One", "A-Single")}), Pattern("-", " "), Words(str.lower))
    assert settled(chain, "a single", "1") == ("a single", "a single")


def test_a_wording_that_a_later_rule_drops_does_not_make_its_span_optional():
    chain = chain_of(Words({"U": Readings("millimeters", "mm")}), Words({"mm": ""}))
    assert errors(chain, "five U", "five") == 1


def test_a_span_with_a_vast_number_of_wordings_is_matched():
    zeros = (Either("zero", "oh", "o"),) * 40
    chain = chain_of(
        Words({"A": Readings("a", (zeros, "x")), "B": Readings("b", (zeros, Either("y", "x")))})
    )
    assert errors(chain, "A", "B") == 0
    assert errors(chain, "A", "zero oh " * 20 + "x") == 0


def test_a_window_full_of_ambiguous_spans_is_settled():
    zeros = Readings("o o", (Either("o", "o o", "z"), Either("o", "o o", "")), numeric=True)
    assert errors(chain_of(Words({"Z": zeros})), "Z " * 40 + "a", "Z " * 40 + "b") == 1


def test_joins_are_asked_about_words_that_differ_only_in_spaces():
    asked = []

    def allows(left, right):
        asked.append((left, right))
        return "now" not in left

    chain = chain_of(Joins(allows))
    assert settled(chain, "health care now here", "healthcare nowhere")[1] == "health care nowhere"
    assert asked == [(("health", "care"), ("healthcare",)), (("now", "here"), ("nowhere",))]


def test_offers_are_sought_only_in_finished_texts_that_hold_their_class():
    asked = []
    offers = Offers(lambda text: asked.append(text) or [], holding="[']")
    assert errors(chain_of(Words({"x": "it's"}), offers), "x", "its") == 1
    assert set(asked) == {"it's"}


def test_an_offer_outside_the_text_is_an_error():
    with pytest.raises(IndexError, match="outside the text"):
        errors(chain_of(Offers(lambda text: [(0, 99, "x")])), "a", "b")


def test_a_loose_part_makes_only_the_wordings_through_it_loose():
    hundred = Readings("one hundred", (Either("a", Loose("")), "hundred"), numeric=True)
    others = {name: Readings(name, numeric=True) for name in ("hundred", "ahundred")}
    chain = Chain([("toy", Words({"100": hundred} | others))], True, lambda _, error: error)
    assert chain.prepare(["100"] * 2, ["hundred", "ahundred"])[1] == ["hundred", "one hundred"]
    assert chain.prepare(["100"], ["hun dred"])[1] == ["one hundred"]


def test_a_span_within_a_number_does_not_face_a_loose_wording():
    numbers = {
        "1": Readings("one x", numeric=True),
        "2": Readings("two", Loose("one ex"), numeric=True),
    }
    rules = [Words(numbers), Words({"x": Readings("x", "ex")})]
    chain = Chain([("toy", rule) for rule in rules], True, lambda _, error: error)
    assert chain.prepare(["1", "one x"], ["2", "2"])[1] == ["two", "one x"]
    whole = Words({"1": Readings("x", numeric=True), "2": Readings("y", Loose("x"), numeric=True)})
    chain = Chain([("toy", whole), ("toy", rules[1])], True, lambda _, error: error)
    assert chain.prepare(["1", "x"], ["2", "2"])[1] == ["y", "x"]


def test_a_wording_of_very_many_parts_does_not_overflow_the_stack():
    chain = chain_of(Words({"X": Readings("x", ("a",) * 200_000)}))
    assert errors(chain, "X", "a" * 200_000) == 1
    assert errors(chain_of(Words({"X": Readings("x", ("a",) * 200)})), "X", "a" * 200) == 0
