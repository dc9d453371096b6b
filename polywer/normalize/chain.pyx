"""A profile's steps, ready to turn raw pairs into the two texts that are scored."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from polywer.matching.readings cimport Readings
from polywer.matching.search cimport Matcher
from polywer.matching.side cimport Side, side_of
from polywer.matching.window cimport Match
from polywer.matching.wordings cimport Graphs, Span, new_span
from polywer.normalize.engine cimport Normalized
from polywer.normalize.triggers cimport Triggers

from polywer.normalize.engine import Engine
from polywer.normalize.rules import Alike, Dictation, Distinct, Joins, MatchingRule, Offers
from polywer.support.collector import collector_paused

# Goes up when the same rules would give other texts.
REVISION = 2


@cython.final
cdef class Chain:
    """Rules with the names of their steps. `spaced` says whether the main unit is the word.

    `wrap_error(step, error)` gives the error to raise when a step's rule has raised one.
    """

    cdef readonly object rules, wrap_error
    cdef readonly bint spaced
    cdef object built_engine
    cdef Matcher matcher
    cdef list offers, distinctions

    def __init__(self, rules, bint spaced, wrap_error):
        self.rules, self.spaced, self.wrap_error = rules, spaced, wrap_error

    @property
    def engine(self):
        """Built on first use, with the matcher."""
        if self.built_engine is None:
            self.build()
        return self.built_engine

    cdef int build(self) except -1:
        cdef Triggers triggers = Triggers()
        edits = [each for each in self.rules if not isinstance(each[1], MatchingRule)]
        engine = Engine(edits, triggers, self.wrap_error)
        alikes = [
            (step, rule.find, triggers.add(rule.holding) | triggers.add(rule.also_holding))
            for step, rule in self.only(Alike)
        ]
        distinctions = [
            (step, self.with_later_edits(rule.find, index), triggers.add(rule.holding))
            for index, (step, rule) in enumerate(self.rules)
            if isinstance(rule, Distinct)
        ]
        joins = [(step, rule.allows) for step, rule in self.only(Joins)]
        dictations = [
            (step, rule.words, self.later_edits(index))
            for index, (step, rule) in enumerate(self.rules)
            if isinstance(rule, Dictation)
        ]
        cdef Matcher matcher = Matcher(self.spaced, joins, alikes, dictations, self.wrap_error)
        matcher.masks = triggers.masks
        offers = [
            (rule.find, Graphs(step, str, self.wrap_error), triggers.add(rule.holding))
            for step, rule in self.only(Offers)
        ]
        if self.built_engine is None:  # Another thread may have been quicker.
            self.matcher, self.offers, self.distinctions = matcher, offers, distinctions
            self.built_engine = engine
        return 0

    def with_later_edits(self, find, index):
        """A `Distinct`'s function, with its texts finished by the rules after this index."""
        finish = self.later_edits(index)
        return lambda *texts: [(start, end, finish(text)) for start, end, text in find(*texts)]

    def later_edits(self, index):
        """A function that runs the rules after this index on a text."""
        later = [each for each in self.rules[index + 1 :] if not isinstance(each[1], MatchingRule)]
        return Chain(later, self.spaced, self.wrap_error).normalize

    cdef list only(self, kind):
        return [each for each in self.rules if isinstance(each[1], kind)]

    cdef bint joins_come_later(self) except -1:
        """Where the main unit is the character, joins only move spaces, so they can wait."""
        return not self.spaced and self.engine is not None and bool(self.matcher.joins)

    def normalize(self, str text not None):
        """One text in its default reading."""
        return self.engine.normalize(text).text if self.rules else text

    def prepare(self, list references, list hypotheses):
        """Each pair as it is scored."""
        references, hypotheses = self.prepare_letters(references, hypotheses)
        return references, self.join_words(references, hypotheses)

    def prepare_letters(self, list references, list hypotheses):
        """Each pair as it is scored, but for the spaces that `join_words` moves."""
        if not self.rules:
            return references, hypotheses
        if len(references) == 1:
            return self.prepare_each(references, hypotheses, False)
        with collector_paused():
            self.engine.expect(references + hypotheses)
            return self.prepare_each(references, hypotheses, True)

    cdef tuple prepare_each(self, list references, list hypotheses, bint keep_references):
        normalize = self.engine.normalize
        cdef Normalized reference, hypothesis
        cdef list left = [], right = []
        for raw_reference, raw_hypothesis in zip(references, hypotheses, strict=True):
            PyErr_CheckSignals()
            hypothesis = reference = normalize(raw_reference, keep_references)
            if raw_hypothesis != raw_reference:
                hypothesis = self.match_readings(reference, normalize(raw_hypothesis), None)
            left.append(reference.text)
            # Equal texts are one object, which halves what is held, or sent back by a worker.
            right.append(reference.text if hypothesis.text == reference.text else hypothesis.text)
        return left, right

    def join_words(self, list references, list hypotheses):
        """The hypotheses, with their spaces where the references have them, if a rule allows it."""
        if not self.joins_come_later():
            return hypotheses
        return [
            self.match_spaces(reference, plain(hypothesis), None).text
            for reference, hypothesis in zip(references, hypotheses, strict=True)
        ]

    def match(self, Normalized reference not None, Normalized hypothesis not None, list log=None):
        """The hypothesis, rewritten where it shares a reading. `log` gets each round's matches."""
        hypothesis = self.match_readings(reference, hypothesis, log)
        if self.joins_come_later():
            return self.match_spaces(reference.text, hypothesis, log)
        return hypothesis

    cdef Normalized match_readings(self, Normalized reference, Normalized hypothesis, list log):
        cdef Normalized scored = hypothesis
        cdef uint64_t wanted, shared = reference.written_classes & hypothesis.written_classes
        if hypothesis.text != reference.text or values(hypothesis) != values(reference):
            self.add_offers(reference)
            self.add_offers(hypothesis)
            left = laid_out(reference, self.spaced, True)
            right = laid_out(hypothesis, self.spaced, False)
            scored = self.rewritten(scored, self.matcher.matches(left, right, self.spaced), log)
        for step, find, wanted in self.distinctions:
            if shared & wanted and hypothesis.written != reference.written:
                try:
                    edits = find(reference.written, hypothesis.written, scored.text)
                    matches = as_matches(step, edits, len(scored.text))
                except Exception as error:
                    raise self.wrap_error(step, error) from error
                scored = self.rewritten(scored, matches, log)
        return scored

    cdef Normalized match_spaces(self, str reference, Normalized hypothesis, list log):
        if hypothesis.text == reference or not (" " in hypothesis.text or " " in reference):
            return hypothesis
        left = side_of(reference, None, None, True, True)
        right = side_of(hypothesis.text, None, None, True, False)
        return self.rewritten(hypothesis, self.matcher.matches(left, right, True), log)

    def spans(self, Normalized normalized not None):
        """Every span of a finished text."""
        self.add_offers(normalized)
        return list(normalized.spans or ())

    cdef int add_offers(self, Normalized normalized) except -1:
        cdef str text = normalized.text
        cdef Graphs graphs
        if normalized.has_offers or not self.offers:
            return 0
        cdef uint64_t wanted
        cdef list offered = []
        for find, graphs, wanted in self.offers:
            if not normalized.classes & wanted:
                continue
            try:
                for start, end, wording in find(text):
                    if not 0 <= start < end <= len(text):
                        raise IndexError(f"it offered the span {start}:{end}, outside the text")
                    offered.append(new_span(start, end, Readings(text[start:end], wording), graphs))
            except Exception as error:
                raise self.wrap_error(graphs.step, error) from error
        if offered and not normalized.has_offers:
            normalized.spans = [*(normalized.spans or ()), *offered]
        normalized.has_offers = True
        return 0

    cdef Normalized rewritten(self, Normalized hypothesis, list matches, list log):
        if not matches:
            return hypothesis
        if log is not None:
            log.append(matches)
        return self.built_engine.rewrite(hypothesis, matches)


cdef list as_matches(str step, edits, Py_ssize_t length):
    cdef Match match
    cdef Py_ssize_t done = 0
    matches = []
    for start, end, wording in edits:
        if not done <= start < end <= length:
            raise IndexError(f"its stretch {start}:{end} is out of place")
        match = Match.__new__(Match)
        match.start, match.end, match.step, match.wording = start, end, step, wording
        matches.append(match)
        done = end
    return matches


cdef Side laid_out(Normalized text, bint by_word, bint is_reference):
    cdef Side side = side_of(text.text, text.spans, text.breaks, by_word, is_reference)
    side.classes = text.classes
    return side


cdef Normalized plain(str text):
    cdef Normalized normalized = Normalized.__new__(Normalized)
    normalized.text = text
    return normalized


cdef list values(Normalized normalized):
    """Equal texts may still differ in these, as "20 5" and "25" do."""
    cdef Span span
    found = []
    for span in normalized.spans or ():
        if span.readings.value is not None:
            found.append((span.start, span.end, span.readings.value))
    return found
