"""A profile's steps, ready to turn raw pairs into the two texts that are scored."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from polywer.normalize.engine cimport Normalized
from polywer.normalize.matching cimport Matcher
from polywer.normalize.readings cimport Readings
from polywer.normalize.triggers cimport Triggers, scan
from polywer.normalize.window cimport Match
from polywer.normalize.wordings cimport Graphs, Span, new_span

from polywer.normalize.engine import Engine
from polywer.normalize.rules import Distinct, MatchingRule, Offers
from polywer.support.collector import collector_paused

# Goes up when the same rules would give other texts.
REVISION = 2


@cython.final
cdef class Chain:
    """Rules with the names of their steps. `spaced` says whether the main unit is the word."""

    cdef readonly object rules, blame
    cdef readonly bint spaced
    cdef list offers, distinctions
    cdef Matcher matcher
    cdef object built_engine, built_tracer

    def __init__(self, rules, bint spaced, blame):
        self.rules, self.spaced, self.blame = rules, spaced, blame

    @property
    def engine(self):
        """Built on first use, with the matcher."""
        if self.built_engine is None:
            triggers = Triggers()
            matcher = Matcher(self.rules, self.spaced, triggers, self.blame)
            edits = [each for each in self.rules if not isinstance(each[1], MatchingRule)]
            engine = Engine(edits, triggers, self.blame)
            offers = [
                (rule.find, Graphs(step, str, self.blame))
                for step, rule in self.rules if isinstance(rule, Offers)
            ]
            distinctions = [
                (step, rule.find, triggers.add(rule.holding))
                for step, rule in self.rules if isinstance(rule, Distinct)
            ]
            if self.built_engine is None:  # Another thread may have been quicker.
                self.distinctions = distinctions
                self.matcher, self.offers, self.built_engine = matcher, offers, engine
        return self.built_engine

    @property
    def tracer(self):
        if self.built_tracer is None:
            from polywer.normalize.sources import Tracer

            self.built_tracer = Tracer(self.engine)
        return self.built_tracer

    cdef bint has_spaces_to_settle(self) except -1:
        """Where the main unit is the character, joins move only spaces, and come afterwards."""
        return not self.spaced and self.engine is not None and bool(self.matcher.joins)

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
        cdef str text = reference.text
        if hypothesis.text != text or values(hypothesis) != values(reference):
            self.add_offers(reference)
            self.add_offers(hypothesis)
            matches = self.matcher.readings(reference, hypothesis)
            text = self.rewritten(hypothesis.text, matches, log)
        if self.distinctions and hypothesis.written != reference.written:
            text = self.distinguish(reference.written, hypothesis.written, text, log)
        return text

    cdef str distinguish(self, str reference, str hypothesis, str text, list log):
        """The finished hypothesis `text`, with the differences that `Distinct` rules restore."""
        cdef Match match
        cdef Triggers triggers = self.matcher.triggers
        shared = scan(triggers, reference).seen & scan(triggers, hypothesis).seen
        for step, find, wanted in self.distinctions:
            if not shared & wanted:
                continue
            matches = []
            try:
                for start, end, wording in find(reference, hypothesis, text):
                    if not (matches[-1].end if matches else 0) <= start < end <= len(text):
                        raise IndexError(f"its stretch {start}:{end} is out of place")
                    match = Match.__new__(Match)
                    match.start, match.end, match.step, match.wording = start, end, step, wording
                    matches.append(match)
            except Exception as error:
                raise self.blame(step, error) from error
            text = self.rewritten(text, matches, log)
        return text

    cdef str match_spaces(self, str reference, str hypothesis, list log):
        if hypothesis == reference or not (" " in hypothesis or " " in reference):
            return hypothesis
        return self.rewritten(hypothesis, self.matcher.spaces(reference, hypothesis), log)

    def spans(self, Normalized normalized not None):
        """Every span of a finished text."""
        self.add_offers(normalized)
        return list(normalized.spans or ())

    cdef int add_offers(self, Normalized normalized) except -1:
        cdef str text = normalized.text
        cdef Graphs graphs
        if normalized.has_offers or not self.offers:
            return 0
        spans = list(normalized.spans or ())
        for find, graphs in self.offers:
            try:
                for start, end, wording in find(text):
                    if not 0 <= start < end <= len(text):
                        raise IndexError(f"it offered the span {start}:{end}, outside the text")
                    spans.append(new_span(start, end, Readings(text[start:end], wording), graphs))
            except Exception as error:
                raise self.blame(graphs.step, error) from error
        if not normalized.has_offers:
            normalized.spans, normalized.has_offers = spans, True
        return 0

    cdef str rewritten(self, str hypothesis, list matches, list log):
        cdef Py_ssize_t done = 0
        cdef Match match
        if not matches:
            return hypothesis
        if log is not None:
            log.append(matches)
        parts = []
        for match in matches:
            parts += hypothesis[done:match.start], match.wording
            done = match.end
        parts.append(hypothesis[done:])
        return self.engine.tidy("".join(parts))


cdef list values(Normalized normalized):
    cdef Span span
    found = []
    for span in normalized.spans or ():
        if span.readings.value is not None:
            found.append((span.start, span.end, span.readings.value))
    return found
