"""One text or one pair, step by step."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from polywer.explanation.aligned import AlignedPair
from polywer.explanation.contrast import Contrast, contrast
from polywer.explanation.forgiven import Forgiven, Span
from polywer.explanation.wordings import first_wordings
from polywer.markup.alternations import ALTERNATIONS
from polywer.markup.chosen import Chosen
from polywer.normalize.rules import BREAK
from polywer.normalize.trace import match_rounds, trace

if TYPE_CHECKING:
    from polywer.matching.wordings import Span as ReadingsSpan
    from polywer.pipeline.pipeline import Pipeline
    from polywer.scoring.scores import Score
    from polywer.scoring.utterances import Utterance

MOST_WORDINGS = 12
_MOST_DISPUTED = 20
_LOOKED_AT = 3 * MOST_WORDINGS

# A matched stretch of a normalized text, and the other text's wording for it.
_Taken = tuple[int, int, str]


class StepEffect(NamedTuple):
    """A text as one step leaves it."""

    step: str
    text: str
    changed: bool


class SpanReadings(NamedTuple):
    """A span of an original text that can be read in several ways.

    others, loose: the first few of its other wordings. `more` says that there are further ones.
    taken: the other text's wording, where a reading of this span matched it.
    part: it lies within an earlier such span, as "dollars" does within "five dollars".
    """

    step: str
    span: Span
    default: str
    others: list[str]
    loose: list[str]
    more: bool
    taken: str | None
    part: bool


@dataclass(frozen=True)
class TextExplanation:
    """`normalized` is the text in its default reading, and `scored` as it was counted."""

    text: str
    steps: list[StepEffect]
    readings: list[SpanReadings]
    normalized: str
    scored: str


@dataclass(frozen=True)
class PairExplanation:
    id: str | None
    reference: TextExplanation
    hypothesis: TextExplanation
    forgiven: list[Forgiven]
    scores: dict[str, Score]
    contrast: Contrast | None = None


def explain_text(pipeline: Pipeline, text: str) -> TextExplanation:
    return _explained(pipeline, Chosen.whole(text), pipeline.chain.normalize(text), True, [])


def explain_pair(utterance: Utterance) -> PairExplanation:
    scorer = utterance.scored.scorer
    pipeline, sides = scorer.pipeline, utterance.scored.texts.chosen(utterance.index)
    chain = pipeline.chain
    left, right = (chain.engine.normalize(side.text) for side in sides)
    rounds = match_rounds(chain, left, right)
    matches = rounds[0] if rounds else []
    for_reference, for_hypothesis = [], []
    for match in matches:
        wording = left.text[match.reference_start : match.reference_end]
        if match.wording.split() == wording.split():
            heard = right.text[match.start : match.end]
            for_reference.append((match.reference_start, match.reference_end, heard))
            for_hypothesis.append((match.start, match.end, wording))
    return PairExplanation(
        utterance.id,
        _explained(pipeline, sides[0], utterance.reference, True, for_reference),
        _explained(pipeline, sides[1], utterance.hypothesis, False, for_hypothesis),
        AlignedPair(utterance).forgiven(),
        {name: utterance[name] for name in scorer.measures},
        contrast(scorer, [utterance.pair], _MOST_DISPUTED),
    )


def _explained(
    pipeline: Pipeline, side: Chosen, scored: str, is_reference: bool, taken: Sequence[_Taken]
) -> TextExplanation:
    text = side.text
    steps = [StepEffect(ALTERNATIONS, text, True)] if text != side.given else []
    for step, stage in zip(pipeline.steps, pipeline.normalizations[1:], strict=True):
        before, text = text, stage.chain.normalize(side.text)
        steps.append(StepEffect(step.record["name"], text, text.split() != before.split()))
    readings = list(_readings(pipeline, side, is_reference, taken))
    return TextExplanation(side.given.replace(BREAK, "\n"), steps, readings, text, scored)


def _wordings(pipeline: Pipeline, span: ReadingsSpan, default: str) -> list[list[str]]:
    """Two lists: a span's first few other wordings, and its loose ones. None comes twice."""
    finish, separator = pipeline.after(span.step).normalize, " " if pipeline.chain.spaced else ""
    others = span.readings.others
    seen, lists = {default.replace(" ", ""): default}, []
    for loose in False, True:
        known = len(seen)
        for text in first_wordings(others, finish, separator, _LOOKED_AT, loose=loose):
            seen.setdefault(text.replace(" ", ""), text)
        lists.append(list(seen.values())[known:])
    return lists


def _readings(
    pipeline: Pipeline, side: Chosen, is_reference: bool, taken: Sequence[_Taken]
) -> Iterator[SpanReadings]:
    chain = pipeline.chain
    if not chain.rules:
        return
    normalized = chain.engine.normalize(side.text)
    traced = side.placed(trace(chain, side.text))
    starts = [start for start, _, _ in taken]
    offered_up_to = taken_up_to = 0
    for span in sorted(chain.spans(normalized), key=lambda span: (span.start, -span.end)):
        start, end = span.start, span.end
        if span.readings.reference_only and not is_reference:
            continue
        default = normalized.text[start:end]
        lists = _wordings(pipeline, span, default)
        if any(lists):
            first, last = traced.source(start, end)
            at = bisect_right(starts, start) - 1
            part = end <= offered_up_to
            matched = at >= 0 and end <= taken[at][1] and end > taken_up_to
            offered_up_to = max(offered_up_to, end)
            taken_up_to = end if matched else taken_up_to
            yield SpanReadings(
                span.step,
                Span(first, last, side.given[first:last]),
                default,
                lists[0][:MOST_WORDINGS],
                lists[1][:MOST_WORDINGS],
                max(map(len, lists)) > MOST_WORDINGS,
                taken[at][2] if matched else None,
                part,
            )
