"""What must hold of any text, whatever its language."""

import json
import pickle
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import unicodedata2

from polywer.conformance.subject import Subject, TextPair
from polywer.replay.scorers import Replay
from polywer.scoring.results import Result

_MOST_TRACED = 120


def scores_zero_against_itself(subject: Subject) -> Iterator[str]:
    """a text scores no errors against itself"""
    # Equal strings are normalized only once, so the second pair is the harder one.
    pairs = [(text, copy) for text in subject.texts for copy in (text, f" {text} ")]
    for (text, copy), scored in zip(pairs, subject.score(pairs).utterances, strict=True):
        for metric in subject.scorer.measures:
            if scored[metric].has_counts and scored[metric].errors:
                yield f"{text!r} has errors in {metric} against {copy!r}"


def is_repeatable(subject: Subject) -> Iterator[str]:
    """a pair scores the same again, alone, in another order and in another scorer"""
    pairs = subject.pairs
    first = _rows(subject.score(pairs))
    fresh = subject.new_scorer()
    alone = [row for pair in pairs[::-1] for row in _rows(subject.score([pair], fresh))]
    yield from _differences(pairs, first, _rows(subject.score(pairs)), "the second time")
    yield from _differences(pairs, first, alone[::-1], "alone in a new scorer")


def spans_stay_in_bounds(subject: Subject) -> Iterator[str]:
    """tokens and readings lie within their text, in order, and leave none of it out"""
    chain = subject.scorer.pipeline.chain
    for text in subject.texts if chain.rules else ():
        # Raises at a reading outside the text. Scoring looks for them only where a pair differs.
        chain.spans(chain.engine.normalize(text))
    pairs = subject.pairs[:: len(subject.pairs) // _MOST_TRACED + 1]
    units = {id(measure.unit): name for name, measure in subject.scorer.measures.items()}
    for pair, scored in zip(pairs, subject.score(pairs).utterances, strict=True):
        for metric in units.values():
            path = scored.alignment(metric)
            sides = [step.reference for step in path], [step.hypothesis for step in path]
            unit = subject.scorer.measures[metric].unit
            finished = unit.separated([scored.reference, scored.hypothesis])
            for text, side, done in zip(pair, sides, finished, strict=True):
                tokens = [token for token in side if token]
                inside = all(0 <= token.start <= token.end <= len(text) for token in tokens)
                if not inside or any(one.start > two.start for one, two in pairwise(tokens)):
                    yield f"the tokens of {text!r} in {metric} are out of bounds or out of order"
                remaining = iter("".join(token.text for token in tokens))
                if not all(character in remaining for character in "".join(done.split())):
                    yield f"the tokens of {done!r} in {metric} leave part of it out"


def composed_and_decomposed_agree(subject: Subject) -> Iterator[str]:
    """a text scores the same in NFC and in NFD"""
    forms = [[unicodedata2.normalize(form, t) for t in subject.texts] for form in ("NFC", "NFD")]
    for composed, decomposed in zip(*forms, strict=True):
        one, other = map(subject.scorer.normalize, (composed, decomposed))
        if one != other:
            yield f"{composed!r} becomes {one!a} from NFC and {other!a} from NFD"


def length_is_the_references_alone(subject: Subject) -> Iterator[str]:
    """N does not depend on the hypothesis"""
    references, hypotheses = map(list, zip(*subject.pairs, strict=True))
    others = references, [""] * len(references), hypotheses[::-1]
    # A scorer keeps the references that it has normalized, so each run has a new one.
    first, *rest = (subject.new_scorer().score(references, side) for side in (hypotheses, *others))
    for metric in (name for name in subject.scorer.measures if first[name].has_counts):
        lengths = ([each[metric].length for each in result.utterances] for result in (first, *rest))
        for text, *found in zip(references, *lengths, strict=True):
            if len(set(found)) > 1:
                yield f"N of {text!r} in {metric} is {min(found)} or {max(found)}"


def recipe_replays(subject: Subject) -> Iterator[str]:
    """the saved recipe and the pickled scorer give the same scores"""
    pairs, scorer = subject.pairs, subject.scorer
    result = subject.score(pairs)
    first = _rows(result)
    replayed = Replay(json.loads(json.dumps(result.to_dict()))).scorer(subject.source)
    yield from _differences(pairs, first, _rows(subject.score(pairs, replayed)), "on replay")
    unpickled = pickle.loads(pickle.dumps(scorer))
    yield from _differences(pairs, first, _rows(subject.score(pairs, unpickled)), "once pickled")


def _rows(result: Result) -> list[tuple[Any, ...]]:
    return [
        (each.reference, each.hypothesis, {name: each[name].sums for name in result.scores})
        for each in result.utterances
    ]


def _differences(
    pairs: Sequence[TextPair], first: Sequence[Any], second: Sequence[Any], when: str
) -> Iterator[str]:
    for pair, one, other in zip(pairs, first, second, strict=True):
        if one != other:
            yield f"{pair[0]!r} against {pair[1]!r} scores differently {when}"
