"""A profile's steps, ready to turn raw pairs into the two texts that are scored."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from polywer.normalize.engine cimport Normalized

from functools import lru_cache

from polywer.support.collector import collector_paused
from polywer.normalize.engine import Engine
from polywer.normalize.matching import find_matches, rewrite
from polywer.normalize.rules import Joins, MatchingRule, Offers, Readings
from polywer.normalize.wordings import Choice

# Goes up when the same rules would give other texts.
REVISION = 1


@cython.final
cdef class Chain:
    """Rules with the names of their steps. `spaced` says whether the main unit is the word."""

    cdef readonly object rules, blame
    cdef readonly bint spaced
    cdef list offers, joins
    cdef object join, built_engine, built_tracer

    def __init__(self, rules, bint spaced, blame):
        self.rules, self.spaced, self.blame = rules, spaced, blame
        self.offers = [(step, rule) for step, rule in rules if isinstance(rule, Offers)]
        self.joins = [(step, rule) for step, rule in rules if isinstance(rule, Joins)]
        if self.joins:
            self.join = lru_cache(maxsize=50_000)(self._joining_step)

    @property
    def engine(self):
        if self.built_engine is None:
            edits = [each for each in self.rules if not isinstance(each[1], MatchingRule)]
            self.built_engine = Engine(edits, self.blame)
        return self.built_engine

    @property
    def tracer(self):
        if self.built_tracer is None:
            from polywer.normalize.sources import Tracer

            self.built_tracer = Tracer(self.engine)
        return self.built_tracer

    cdef bint has_spaces_to_settle(self) noexcept:
        """Where the main unit is the character, joins move only spaces, and come afterwards."""
        return self.join is not None and not self.spaced

    def normalize(self, str text not None):
        """One text in its default reading."""
        return self.engine.normalize(text).text if self.rules else text

    def settle(self, list references, list hypotheses):
        """Each pair as it is scored."""
        references, hypotheses = self.settle_readings(references, hypotheses)
        return references, self.settle_spaces(references, hypotheses)

    def settle_readings(self, list references, list hypotheses):
        """Each pair as it is scored, but for what `settle_spaces` does."""
        if not self.rules:
            return references, hypotheses
        if len(references) == 1:
            return self.settle_each(references, hypotheses, False)
        with collector_paused():
            self.engine.expect(references + hypotheses)
            return self.settle_each(references, hypotheses, True)

    cdef tuple settle_each(self, list references, list hypotheses, bint keep_references):
        normalize = self.engine.normalize
        cdef Normalized reference, hypothesis
        cdef list left = [], right = []
        for raw_reference, raw_hypothesis in zip(references, hypotheses, strict=True):
            PyErr_CheckSignals()
            reference = normalize(raw_reference, keep_references)
            hypothesis = reference if raw_hypothesis == raw_reference else normalize(raw_hypothesis)
            left.append(reference.text)
            right.append(self.match_readings(reference, hypothesis, None))
        return left, right

    def settle_spaces(self, list references, list hypotheses):
        """The hypotheses, with their spaces where the references have them, if a rule allows it."""
        if not self.has_spaces_to_settle():
            return hypotheses
        pairs = zip(references, hypotheses, strict=True)
        return [self.match_spaces(reference, hypothesis, None) for reference, hypothesis in pairs]

    def match(self, Normalized reference not None, Normalized hypothesis not None, list log=None):
        """The hypothesis, rewritten where it shares a reading. `log` gets each round's matches."""
        text = self.match_readings(reference, hypothesis, log)
        return self.match_spaces(reference.text, text, log) if self.has_spaces_to_settle() else text

    cdef str match_readings(self, Normalized reference, Normalized hypothesis, list log):
        if hypothesis.text == reference.text:
            return reference.text
        left, right = self.spans(reference), self.spans(hypothesis)
        join = self.join if self.spaced else None
        if not (left or right or join):
            return hypothesis.text
        found = find_matches(
            reference.text, left, hypothesis.text, right, self.spaced, join, self.blame
        )
        return self.rewritten(reference.text, hypothesis.text, found, log)

    cdef str match_spaces(self, str reference, str hypothesis, list log):
        if hypothesis == reference or not (" " in hypothesis or " " in reference):
            return hypothesis
        found = find_matches(reference, None, hypothesis, None, True, self.join, self.blame)
        return self.rewritten(reference, hypothesis, found, log)

    cpdef list spans(self, Normalized normalized):
        """Every span of a finished text that has other readings. The list must not be changed."""
        if normalized.all_spans is None:
            normalized.all_spans = (normalized.spans or []) + self.offered(normalized.text)
        return normalized.all_spans

    cdef list offered(self, str text):
        cdef list spans = []
        for step, rule in self.offers:
            try:
                for start, end, wording in rule.find(text):
                    if not 0 <= start < end <= len(text):
                        raise IndexError(f"it offered the span {start}:{end}, outside the text")
                    readings = Readings(text[start:end], wording)
                    spans.append((start, end, Choice(step, readings, None, False, squeezed)))
            except Exception as error:
                raise self.blame(step, error) from error
        return spans

    def _joining_step(self, str reference, str hypothesis):
        sides = tuple(reference.split(" ")), tuple(hypothesis.split(" "))
        for step, rule in self.joins:
            try:
                if rule.allows(*sides):
                    return step
            except Exception as error:
                raise self.blame(step, error) from error
        return None

    cdef str rewritten(self, str reference, str hypothesis, list matches, list log):
        if not matches:
            return hypothesis
        if log is not None:
            log.append(matches)
        return self.engine.tidy(rewrite(reference, hypothesis, matches))


def squeezed(str wording):
    return wording.replace(" ", "")
