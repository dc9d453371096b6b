# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Runs stages over a text, skipping those that nothing triggers and doing each word only once."""

cimport cython
from libc.stdint cimport uint64_t

from polywer.normalize.readings cimport Readings
from polywer.normalize.stages cimport Stage
from polywer.normalize.strings cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ, is_space
from polywer.normalize.triggers cimport Scanned, Triggers, scan
from polywer.normalize.wordings cimport Graphs, Span, new_span

from array import array
from functools import partial

from polywer.normalize import rules
from polywer.normalize.patterns import PatternStage
from polywer.normalize.rules import BREAK
from polywer.normalize.stages import CharacterStage, EditStage, TextStage, WordStage

# Included and not imported, so that the loop over words makes no calls.
include "writer.pxi"
include "word_cache.pxi"

cdef enum:
    # In characters, of which a text takes this many more than it has.
    MOST_KEPT = 2_000_000
    KEEPING = 30


@cython.final
cdef class Normalized:
    """A finished text, its spans in order, and the offsets of its breaks."""


cdef Stage make_stage(str step, rule, Triggers triggers):
    cdef Stage stage
    if isinstance(rule, rules.Characters):
        stage = CharacterStage(rule, triggers)
    elif isinstance(rule, rules.Words):
        stage = WordStage(rule, triggers)
    elif isinstance(rule, rules.Edits):
        stage = EditStage(rule, triggers)
    elif isinstance(rule, rules.Text):
        stage = TextStage(rule, triggers)
    elif isinstance(rule, rules.Pattern):
        stage = PatternStage([rule], triggers)
    elif isinstance(rule, rules.FirstOf):
        stage = PatternStage(rule.patterns, triggers)
    else:
        raise TypeError(f"{rule!r} is not a rule")
    stage.step = step
    stage.triggers = triggers
    return stage


cdef int gather(replacement, list parts, list run) except -1:
    """Adds a replacement's `Readings` to `parts`, each after the `run` of text that precedes it."""
    if isinstance(replacement, str):
        run.append(replacement)
    elif isinstance(replacement, tuple):
        for part in <tuple>replacement:
            gather(part, parts, run)
    elif isinstance(replacement, Readings):
        parts.append("".join(run))
        parts.append(replacement)
        del run[:]
    else:
        raise TypeError(f"{replacement!r} is not a str, a tuple or Readings")
    return 0


cdef list edited(str text, list edits):
    """The text after its edits: plain text and `Readings` by turns, with text at both ends."""
    cdef list parts = [], run = []
    cdef Py_ssize_t done = 0, start, end
    for start, end, replacement in edits:
        if start > done:
            run.append(text[done:start])
        gather(replacement, parts, run)
        done = end
    run.append(text[done:])
    parts.append("".join(run))
    return parts


@cython.final
cdef class Engine:
    """Normalizes with (step name, rule) pairs. `blame(step, error)` makes a rule's error ours."""

    cdef readonly list stages
    cdef uint64_t[::1] wakes  # each stage's, side by side
    cdef list graphs
    cdef Triggers triggers
    cdef uint64_t unspaced
    cdef object blame
    # The stages from here on see no further than a word, so their result is kept for each word.
    cdef readonly Py_ssize_t tail
    cdef WordCache words
    cdef dict kept
    cdef Py_ssize_t kept_size

    def __init__(self, named_rules, Triggers triggers, blame):
        self.triggers = triggers
        self.blame = blame
        self.stages = []
        for step, rule in named_rules:
            try:
                if isinstance(rule, rules.Unspaced):
                    self.unspaced |= self.triggers.add(rule.among)
                else:
                    self.stages.append(make_stage(step, rule, self.triggers))
            except Exception as error:
                raise blame(step, error) from error
        self.wakes = array("Q", [(<Stage>stage).wakes for stage in self.stages] + [0])
        self.graphs = [
            Graphs(stage.step, partial(self.finish_wording, index + 1), blame)
            for index, stage in enumerate(self.stages)
        ]
        self.tail = len(self.stages)
        while self.tail and (<Stage>self.stages[self.tail - 1]).word_local:
            self.tail -= 1
        self.words = WordCache()
        self.kept = {}

    def expect(self, list texts):
        """Looks over texts that are to come, which is quicker than meeting them one by one."""
        self.triggers.learn(texts)

    def normalize(self, str text not None, bint keep=False):
        """`keep` is for a reference, which may come again with another system or epoch."""
        if not keep:
            return self.finish_whole(text)
        normalized = self.kept.get(text)
        if normalized is None:
            normalized = self.finish_whole(text)
            self.kept_size += len(text) + KEEPING
            self.kept[text] = normalized
            if self.kept_size > MOST_KEPT:
                self.kept.clear()
                self.kept_size = 0
        return normalized

    def tidy(self, str text not None):
        """The text with the spaces of a finished one."""
        return self.finish(text, len(self.stages), True).text

    def finish_wording(self, Py_ssize_t first, str wording):
        return self.finish(wording, first, False).text

    cdef Normalized finish_whole(self, str text):
        cdef Normalized done = (
            self.finish_parts(text) if BREAK in text else self.finish(text, 0, False)
        )
        done.written = text
        return done

    cdef Normalized finish_parts(self, str text):
        cdef Writer out = self.writer()
        breaks = []
        for part in text.split(BREAK):
            self.write(out, part, 0, False)
            breaks.append(out.length)
            out.space_due = True
        cdef Normalized done = out.close()
        done.breaks = breaks
        return done

    cdef Writer writer(self):
        cdef Writer out = Writer.__new__(Writer)
        out.triggers = self.triggers
        out.unspaced = self.unspaced
        return out

    cdef Normalized finish(self, str text, Py_ssize_t first, bint in_word):
        cdef Writer out = self.writer()
        out.reserve(len(text) // 2 + 8)
        self.write(out, text, first, in_word)
        return out.close()

    cdef int write(self, Writer out, str text, Py_ssize_t first, bint in_word) except -1:
        cdef Scanned scanned = scan(self.triggers, text)
        cdef Py_ssize_t index
        cdef Stage stage
        cdef list parts
        cdef bint by_word = not in_word and first <= self.tail < len(self.stages)
        for index in range(first, self.tail if by_word else len(self.stages)):
            if not scanned.seen & self.wakes[index]:
                continue
            stage = <Stage>self.stages[index]
            try:
                edits = stage.find(scanned)
                if not edits:
                    continue
                parts = edited(text, edits)
            except Exception as error:
                raise self.blame(stage.step, error) from error
            if len(parts) > 1:
                return self.write_parts(out, parts, index + 1, in_word)
            text = parts[0]
            scanned = scan(self.triggers, text)
        return self.write_words(out, text) if by_word else out.write(text)

    cdef int write_parts(self, Writer out, list parts, Py_ssize_t first, bint in_word) except -1:
        for part in parts:
            if not isinstance(part, str):
                self.write_span(out, part, first, in_word)
            elif part:
                self.write(out, part, first, in_word)
        return 0

    cdef int write_span(self, Writer out, Readings readings, Py_ssize_t first, bint in_word) except -1:
        cdef Span inner, span = new_span(out.length, 0, readings, self.graphs[first - 1])
        out.spans = out.spans or []
        cdef Py_ssize_t index = len(out.spans)
        out.spans.append(span)
        self.write_parts(out, edited("", [(0, 0, readings.default)]), first, in_word)
        span.end = out.length
        if span.start < span.end:
            span.start += out.buffer[span.start] == 32
        elif not isinstance(readings.default, str) or readings.default.strip():
            del out.spans[index]  # A later rule has dropped it.
            return 0
        span.numeric = span.solid = readings.numeric
        for inner in out.spans[index + 1:]:
            span.numeric |= inner.numeric
            span.solid &= inner.start == inner.end
        return 0

    cdef int write_words(self, Writer out, str text) except -1:
        cdef int kind = PyUnicode_KIND(text)
        cdef char* data = <char*>PyUnicode_DATA(text)
        cdef Py_ssize_t start, end = 0, length = len(text)
        cdef uint64_t hashed
        cdef Py_UCS4 character
        cdef Word* word
        while end < length:
            start = end
            hashed = 0
            while end < length:
                character = PyUnicode_READ(kind, data, end)
                if is_space(character):
                    break
                hashed = mix(hashed, character)
                end += 1
            if end - start > LONGEST_CACHED_WORD:
                self.write(out, text[start:end], self.tail, True)
            elif end > start:
                word = self.words.find(hashed, kind, data + start * kind, end - start)
                if word == NULL:
                    piece = self.finish(text[start:end], self.tail, True)
                    self.words.keep(hashed, kind, data + start * kind, end - start, piece)
                    out.paste(piece)
                else:
                    self.words.paste(word, out)
            if end < length:
                out.space_due = True
                end += 1
        return 0
