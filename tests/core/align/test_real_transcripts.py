import jiwer
import pytest

from polywer.align import Costs, Split
from tests import shared_data
from tests.core.align.sclite import needs_sclite, sclite_counts
from tests.core.align.texts import counts

pytestmark = shared_data.needs_data

CORPORA = {
    "fleurs": lambda: shared_data.fleurs()[::3],
    "thai": shared_data.thai_commonvoice,
    "librispeech": lambda: shared_data.librispeech("azure"),
    "calls": lambda: shared_data.earnings("google")[:2],
}
JIWER = {Split.WORDS: jiwer.process_words, Split.CHARACTERS: jiwer.process_characters}


def plain_sides(pairs):
    return [[" ".join(pair[side].split()) for pair in pairs] for side in (0, 1)]


@pytest.mark.parametrize("split", JIWER)
@pytest.mark.parametrize("corpus", CORPORA)
def test_error_totals_equal_jiwers(corpus, split):
    sides = plain_sides(CORPORA[corpus]())
    peer = JIWER[split](*sides)
    errors = sum(sum(found[1:]) for found in counts(*sides, split))
    assert errors == peer.substitutions + peer.deletions + peer.insertions


@needs_sclite
def test_the_split_is_sclites_wherever_sclite_is_minimal(tmp_path):
    # Numbered words keep sclite from folding case or reading brackets as its own syntax.
    numbers = {}
    sides = [
        [" ".join(f"w{numbers.setdefault(w, len(numbers))}" for w in text.split()) for text in side]
        for side in plain_sides(shared_data.fleurs()[::5])
    ]
    expected = sclite_counts(*sides, tmp_path)
    assert counts(*sides, Split.WORDS, Costs.SCLITE) == expected
    pairs = zip(counts(*sides, Split.WORDS), expected, strict=True)
    minimal = [(ours, theirs) for ours, theirs in pairs if sum(ours[1:]) == sum(theirs[1:])]
    assert len(minimal) > 0.99 * len(expected)
    assert [ours for ours, _ in minimal] == [theirs for _, theirs in minimal]
