import copy
import dataclasses
import pickle

import pytest

import polywer
from polywer.plugin import Segment


@dataclasses.dataclass
class WeightedPair(polywer.Pair):
    weight: float = 1


@dataclasses.dataclass(slots=True)
class RatedSegment(Segment):
    confidence: float = 1


@pytest.mark.parametrize(
    "value",
    [
        Segment("a", "u1", columns={"n": 1}),
        polywer.Pair("a", "b", reference_segments=[Segment("a")]),
        WeightedPair("a", "b", "u1", weight=3),
        RatedSegment("a", "u1", confidence=0.5),
    ],
)
def test_copies_keep_every_field_also_of_a_subclass(value):
    assert pickle.loads(pickle.dumps(value)) == copy.copy(value) == copy.deepcopy(value) == value
    assert dataclasses.asdict(dataclasses.replace(value, id="u2")) == {
        **dataclasses.asdict(value),
        "id": "u2",
    }


def test_pairs_may_come_from_an_iterator():
    result = polywer.Scorer("en").score_pairs(iter([WeightedPair("a b", "a c", weight=3)]))
    assert (result.primary.errors, result.utterances[0].pair.weight) == (1, 3)
