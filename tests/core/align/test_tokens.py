import random
import sys

import pytest

from polywer.align import Split, align, count
from tests.core.align.oracle import best_path, tally
from tests.core.align.texts import counts, misheard

SPLITTERS = {
    Split.WORDS: str.split,
    Split.CHARACTERS: list,
    Split.CHARACTERS_NO_SPACE: lambda text: list("".join(text.split())),
}
PIECES = ["a", "b", "ab", "\0", "abcdefgh", " ", " ", " ", "\t\n", "é", "\xa0"]
WIDE_PIECES = ["š", "\u3000", "\ud800", "😀", "\U0010ffff"]


@pytest.mark.parametrize("split", Split)
def test_strings_of_any_width_split_as_python_splits_them(split):
    rng = random.Random(1)
    references, hypotheses, paths = [], [], []
    for _ in range(1000):
        pieces = PIECES + WIDE_PIECES[: rng.choice([0, 0, 3, 5])]
        said = rng.choices(pieces, k=rng.randint(0, 9))
        references.append("".join(said))
        hypotheses.append("".join(misheard(rng, said, pieces, 0.25)))
        tokens = [SPLITTERS[split](texts[-1]) for texts in (references, hypotheses)]
        paths.append(best_path(*tokens))
        assert align(references[-1], hypotheses[-1], split) == align(*tokens) == paths[-1]
    assert counts(references, hypotheses, split) == [tally(path) for path in paths]


@pytest.mark.parametrize("split", Split)
def test_white_space_is_what_python_says_it_is(split):
    text = "x".join(map(chr, range(sys.maxunicode + 1)))
    assert count([text], [""], split)["deletions"][0] == len(SPLITTERS[split](text))


def test_words_that_differ_anywhere_are_different():
    words = ["x" * size + "y" + "x" * (40 - size) for size in range(41)]
    words += ["\0" * size for size in range(20)]
    pairs = [(one, other) for one in words for other in words]
    found = count([[one] for one, _ in pairs], [[other] for _, other in pairs])
    assert list(found["hits"]) == [one == other for one, other in pairs]


def test_many_distinct_words_never_collide():
    reference, hypothesis = ([f"{side}{n}" for n in range(20_000)] for side in "ab")
    assert counts([reference], [hypothesis]) == [(0, 20_000, 0, 0)]


def test_listed_tokens_may_be_empty_or_hold_spaces():
    assert align(["a b", "", "c"], ("a b", "", "c ")) == "CCS"


def test_a_str_subclass_is_compared_by_its_text():
    class Agreeable(str):
        def __eq__(self, other):
            return True

    assert align([Agreeable("a"), Agreeable("b")], ["a", "c"]) == "CS"
    assert align(Agreeable("a b"), "a c", Split.WORDS) == "CS"
