"""Chains of toy rules, and what they make of a pair."""

from polywer.align import Split, align
from polywer.normalize.chain import Chain
from polywer.normalize.trace import trace_pair


def chain_of(*rules, spaced=True):
    return Chain([("toy", rule) for rule in rules], spaced, lambda step, error: error)


def settled(chain, reference, hypothesis):
    """The two texts that are scored, which the trace must give too."""
    (left,), (right,) = chain.prepare([reference], [hypothesis])
    assert [each.text for each in trace_pair(chain, reference, hypothesis)] == [left, right]
    return left, right


def distance(reference, hypothesis, split=Split.WORDS):
    path = align(reference, hypothesis, split)
    return len(path) - path.count("C")


def errors(chain, reference, hypothesis):
    split = Split.WORDS if chain.spaced else Split.CHARACTERS_NO_SPACE
    return distance(*settled(chain, reference, hypothesis), split)
