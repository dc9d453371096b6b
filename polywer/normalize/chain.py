"""A profile's steps, ready to turn raw pairs into the two texts that are scored."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from polywer.normalize.engine import Engine, Normalized
from polywer.normalize.matching import find_matches, rewrite
from polywer.normalize.rules import Joins, Offers, Readings, Rule
from polywer.normalize.sources import Tracer
from polywer.normalize.wordings import Choice

# Goes up when the same rules would give other texts.
REVISION = 1

# Reference start and end, hypothesis start and end, and the step that offered the reading.
Match = tuple[int, int, int, int, str]
Span = tuple[int, int, Choice]


class Chain:
    """Rules with the names of their steps. `spaced` says whether the main unit is the word."""

    def __init__(
        self,
        rules: Sequence[tuple[str, Rule]],
        spaced: bool,
        blame: Callable[[str, Exception], Exception],
    ) -> None:
        self.rules = rules
        self.spaced = spaced
        self.blame = blame
        self._offers = [(step, rule) for step, rule in rules if isinstance(rule, Offers)]
        self._joins = [(step, rule) for step, rule in rules if isinstance(rule, Joins)]
        self._join = lru_cache(maxsize=50_000)(self._joining_step) if self._joins else None

    @cached_property
    def engine(self) -> Engine:
        edits = [(step, rule) for step, rule in self.rules if not isinstance(rule, Offers | Joins)]
        return Engine(edits, self.blame)

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.engine.stages)

    def normalize(self, text: str) -> str:
        """One text in its default reading."""
        return self.engine.normalize(text).text if self.rules else text

    def settle(self, references: list[str], hypotheses: list[str]) -> tuple[list[str], list[str]]:
        """Each pair as it is scored."""
        if not self.rules:
            return references, hypotheses
        engine = self.engine
        if len(references) == 1:
            return self._settle(references, hypotheses, engine.normalize)
        # The caches fill with objects that are kept, which the collector would search in vain.
        collecting = gc.isenabled()
        gc.disable()
        try:
            engine.expect(references + hypotheses)
            return self._settle(references, hypotheses, engine.normalize_and_keep)
        finally:
            if collecting:
                gc.enable()

    def _settle(
        self,
        references: list[str],
        hypotheses: list[str],
        normalize_reference: Callable[[str], Normalized],
    ) -> tuple[list[str], list[str]]:
        normalize = self.engine.normalize
        left, right = [], []
        for raw_reference, raw_hypothesis in zip(references, hypotheses, strict=True):
            reference = normalize_reference(raw_reference)
            hypothesis = reference if raw_hypothesis == raw_reference else normalize(raw_hypothesis)
            text = reference.text
            left.append(text)
            right.append(text if hypothesis.text == text else self.match(reference, hypothesis))
        return left, right

    def match(
        self, reference: Normalized, hypothesis: Normalized, log: list[list[Match]] | None = None
    ) -> str:
        """The hypothesis, rewritten where it shares a reading. `log` gets each round's matches."""
        text = hypothesis.text
        left, right = reference.spans, hypothesis.spans
        if self._offers:
            left, right = self.spans(reference), self.spans(hypothesis)
        join = self._join if self.spaced else None
        if left or right or join:
            found = find_matches(reference.text, left, text, right, self.spaced, join, self.blame)
            text = self._rewritten(reference.text, text, found, log)
        if self._join and not self.spaced and (" " in text or " " in reference.text):
            # Spaces cannot change a count of characters, so they are settled afterwards.
            found = find_matches(reference.text, None, text, None, True, self._join, self.blame)
            text = self._rewritten(reference.text, text, found, log)
        return text

    def spans(self, normalized: Normalized) -> list[Span]:
        """Every span of a finished text that has other readings."""
        spans = list(normalized.spans or ())
        for step, rule in self._offers:
            try:
                for start, end, wording in rule.find(normalized.text):
                    if not 0 <= start < end <= len(normalized.text):
                        raise IndexError(f"it offered the span {start}:{end}, outside the text")
                    readings = Readings(normalized.text[start:end], wording)
                    spans.append((start, end, Choice(step, readings, None, False, _squeezed)))
            except Exception as error:
                raise self.blame(step, error) from error
        return spans

    def _joining_step(self, reference: str, hypothesis: str) -> str | None:
        for step, rule in self._joins:
            try:
                if rule.allows(tuple(reference.split(" ")), tuple(hypothesis.split(" "))):
                    return step
            except Exception as error:
                raise self.blame(step, error) from error
        return None

    def _rewritten(
        self, reference: str, hypothesis: str, matches: list[Match], log: list[list[Match]] | None
    ) -> str:
        if not matches:
            return hypothesis
        if log is not None:
            log.append(matches)
        return self.engine.tidy(rewrite(reference, hypothesis, matches))


def _squeezed(wording: str) -> str:
    return wording.replace(" ", "")
