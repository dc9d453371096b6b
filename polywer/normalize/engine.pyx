# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Runs stages over a text, skipping those that nothing triggers and doing each word only once.

Scoring and tracing are the same run. In a traced one, the buffers also carry each character's
source, and each edit is noted.
"""

cimport cython
from cpython cimport array

from polywer.matching.readings cimport Readings, default_text
from polywer.matching.window cimport Match
from polywer.matching.wordings cimport Graphs, Span, new_span
from polywer.normalize.buffers cimport Piece, Runs, Source, Writer, reserve, write_space
from polywer.normalize.changes cimport Change
from polywer.normalize.stages cimport Stage
from polywer.normalize.triggers cimport KNOWN, WHITE_SPACE, Triggers
from polywer.support.strings cimport PyUnicode_FromKindAndData

import array
from functools import partial

from polywer.normalize import rules
from polywer.normalize.patterns import PatternStage
from polywer.normalize.stages import CharacterStage, EditAtStage, EditStage, TextStage, WordStage

# Included and not imported, so that the loop over words makes no calls.
include "word_cache.pxi"

cdef enum:
    MOST_KEPT = 2_000_000  # characters of references
    COST_OF_KEEPING = 30  # what a kept text takes beside its characters

cdef str BREAK = rules.BREAK
cdef array.array OFFSETS = array.array("q")
cdef dict STAGES = {
    rules.Characters: CharacterStage,
    rules.Words: WordStage,
    rules.Text: TextStage,
    rules.Edits: EditStage,
    rules.EditAt: EditAtStage,
    rules.Pattern: lambda rule, triggers: PatternStage([rule], triggers),
    rules.FirstOf: lambda rule, triggers: PatternStage(rule.patterns, triggers),
}


@cython.final
@cython.freelist(8)
cdef class Normalized:
    """A finished text, its spans in order, and the offsets of its breaks.

    If it was traced, its character k came from `original[starts[k]:ends[k]]`, through `changes`.
    """


@cython.final
cdef class Engine:
    """Normalizes with (step name, rule) pairs.

    Below, `first` and `last` are the range of the stages that are still to run on a piece.
    """

    cdef list stages, graphs
    cdef uint64_t[::1] wakes  # each stage's, side by side
    cdef Triggers triggers
    cdef uint64_t unspaced
    cdef object wrap_error
    # The stages from `tail` on see no further than a word, so their result is kept for each word.
    cdef Py_ssize_t tail, count
    cdef WordCache words
    cdef dict kept
    cdef Py_ssize_t kept_size

    def __init__(self, named_rules, Triggers triggers, wrap_error):
        cdef Stage stage
        self.triggers, self.wrap_error, self.stages, self.graphs = triggers, wrap_error, [], []
        for step, rule in named_rules:
            try:
                if isinstance(rule, rules.Unspaced):
                    self.unspaced |= triggers.add(rule.among)
                    continue
                kinds = [kind for kind in STAGES if isinstance(rule, kind)]
                if not kinds:
                    raise TypeError(f"{rule!r} is not a rule")
                stage = STAGES[kinds[0]](rule, triggers)
            except Exception as error:
                raise wrap_error(step, error) from error
            stage.step = step
            self.stages.append(stage)
            finish = partial(self.finish_wording, len(self.stages))
            self.graphs.append(Graphs(step, finish, wrap_error))
        self.wakes = array.array("Q", [stage.wakes for stage in self.stages] + [0])
        self.tail = self.count = len(self.stages)
        while self.tail and (<Stage>self.stages[self.tail - 1]).word_local:
            self.tail -= 1
        self.words, self.kept = WordCache(), {}

    def expect(self, list texts):
        """Looks over texts that are to come, which is quicker than meeting them one by one."""
        self.triggers.learn(texts)

    def normalize(self, str text not None, bint keep=False):
        """`keep` is for a reference, which may come again with another system or epoch.

        Most never do, and holding their spans is costly, so one is kept from its second time on.
        """
        if not keep:
            return self.finish(text, 0, False)
        normalized = self.kept.get(text, False)
        if normalized is None:
            normalized = self.kept[text] = self.finish(text, 0, False)
        elif normalized is False:
            normalized, self.kept[text] = self.finish(text, 0, False), None
            self.kept_size += len(text) + COST_OF_KEEPING
            if self.kept_size > MOST_KEPT:
                self.kept.clear()
                self.kept_size = 0
        return normalized

    def trace(self, str text not None):
        return self.finish(text, 0, True)

    def finish_wording(self, Py_ssize_t first, str wording):
        return self.finish(wording, first, False).text

    def rewrite(self, Normalized normalized not None, list matches not None):
        """A finished text with some matches written into it."""
        cdef Match match
        cdef Py_ssize_t at, done = 0
        cdef Writer out = self.writer(normalized.changes is not None)
        cdef Piece wording = self.piece(out, 0, 0), old = self.piece(out, 0, 0)
        old.add(normalized.text, Source(0, 0))
        if out.traced:
            out.changes += normalized.changes
            for at in range(old.length):
                old.sources[at] = Source(normalized.starts[at], normalized.ends[at])
        reserve(out, old.length)
        for match in matches:
            source = old.source(match.start, match.end)
            if out.traced:
                before = old.cut(match.start, match.end)
                change = Change(match.step, source.start, source.end, before, match.wording, True)
                out.changes.append(change)
            wording.clear()
            wording.add(match.wording, source)
            out.copy(old, done, match.start)
            out.write(wording, 0, wording.length)
            done = match.end
        out.copy(old, done, old.length)
        return finished(out)

    cdef Writer writer(self, bint traced):
        cdef Writer out = Writer.__new__(Writer)
        out.triggers, out.unspaced, out.traced = self.triggers, self.unspaced, traced
        out.changes = [] if traced else None
        return out

    cdef Piece piece(self, Writer out, Py_ssize_t first, Py_ssize_t last):
        cdef Piece piece = Piece.__new__(Piece)
        piece.triggers, piece.traced, piece.seen = self.triggers, out.traced, KNOWN
        for index in range(first, last):
            piece.wanted |= self.wakes[index] & ~KNOWN
        return piece

    cdef Normalized finish(self, str text, Py_ssize_t first, bint traced):
        cdef Writer out = self.writer(traced)
        cdef Py_ssize_t at, start = 0, last = self.tail if first <= self.tail else self.count
        cdef Piece part, whole = self.piece(out, first, last)
        cdef list breaks = None
        whole.add(text, Source(0, 0))
        for at in range(whole.length if traced else 0):
            whole.sources[at] = Source(at, at + 1)
        reserve(out, whole.length + whole.length // 8)
        if BREAK in text:
            breaks = []
            for each in text.split(BREAK):
                part, at = self.piece(out, first, last), start + len(each)
                part.copy(whole, start, at)
                self.write(out, part, first, last)
                breaks.append(out.length)
                start = min(at + 1, whole.length)
                out.write(whole, at, start)
        else:
            self.write(out, whole, first, last)
        cdef Normalized normalized = finished(out)
        normalized.breaks = breaks
        normalized.written, normalized.written_classes = text, whole.classes
        return normalized

    cdef int write(self, Writer out, Piece piece, Py_ssize_t first, Py_ssize_t last) except -1:
        """Runs some stages on a piece, and then those of the tail on each of its words."""
        cdef Py_ssize_t index
        cdef list edits
        for index in range(first, last):
            if not piece.seen & self.wakes[index]:
                continue
            try:
                edits = (<Stage>self.stages[index]).find(piece)
            except Exception as error:
                raise self.fault(index, error) from error
            if edits:
                piece = self.edited(out, piece, edits, index, last)
                if not piece.length:
                    return 0
        if last < self.count:
            return self.write_words(out, piece)
        return out.write(piece, 0, piece.length)

    cdef Piece edited(self, Writer out, Piece piece, list edits, Py_ssize_t index, Py_ssize_t last):
        """Makes a stage's edits. Gives the text after the last `Readings`, and writes the rest."""
        cdef Piece run = self.piece(out, index + 1, last)
        cdef Py_ssize_t start, end, done = 0
        for start, end, replacement in edits:
            if not done <= start <= end <= piece.length:
                raise self.fault(index, IndexError(f"its edit at {start}:{end} is out of place"))
            source = piece.source(start, end)
            if out.traced:
                before, after = piece.cut(start, end), default_text(replacement)
                step = (<Stage>self.stages[index]).step
                out.changes.append(Change(step, source.start, source.end, before, after))
            run.copy(piece, done, start)
            self.put(out, run, replacement, source, index, last)
            done = end
        run.copy(piece, done, piece.length)
        return run

    cdef int put(
        self, Writer out, Piece run, replacement, Source source, Py_ssize_t index, Py_ssize_t last
    ) except -1:
        """Adds a replacement to a run of text. Later stages see each side of a span apart."""
        if isinstance(replacement, str):
            return run.add(<str>replacement, source)
        if isinstance(replacement, tuple):
            for part in <tuple>replacement:
                self.put(out, run, part, source, index, last)
            return 0
        if not isinstance(replacement, Readings):
            raise self.fault(index, TypeError(f"{replacement!r} is not a str, a tuple or Readings"))
        self.flush(out, run, index + 1, last)
        cdef Span span = new_span(out.length, 0, <Readings>replacement, <Graphs>self.graphs[index])
        out.spans = out.spans or []
        cdef Py_ssize_t number = len(out.spans)
        out.spans.append(span)
        self.put(out, run, span.readings.default, source, index, last)
        self.flush(out, run, index + 1, last)
        return close_span(out, number)

    cdef int flush(self, Writer out, Piece run, Py_ssize_t first, Py_ssize_t last) except -1:
        if run.length:
            self.write(out, run, first, last)
            run.clear()
        return 0

    cdef int write_words(self, Writer out, Piece piece) except -1:
        cdef Runs runs
        cdef Py_ssize_t index, end, start = 0
        cdef Word* word
        while start < piece.length:
            piece.find_runs(&runs, start, WHITE_SPACE, False)
            self.words.preload(&runs)
            for index in range(runs.count):
                end, hashed = runs.ends[index], runs.hashes[index]
                if start < end:
                    word = self.words.find(hashed, piece.characters + start, end - start)
                    if word == NULL or out.traced:
                        self.write_word(out, piece, start, end, hashed, word)
                    else:
                        self.words.paste(word, out)
                if end < piece.length:
                    out.space_due = True
                    if out.traced:
                        out.space_source = piece.sources[end]
                start = end + 1
        return 0

    cdef int write_word(
        self, Writer out, Piece piece, Py_ssize_t start, Py_ssize_t end, uint32_t hashed, Word* word
    ) except -1:
        """Writes a word that is not in the cache, or that is traced."""
        cdef Writer result
        if word == NULL and end - start <= LONGEST_CACHED_WORD:
            result = self.writer(False)
            self.write(result, self.word(result, piece, start, end), self.tail, self.count)
            word = self.words.keep(hashed, piece.characters + start, end - start, result)
        if word == NULL or (out.traced and word.changed):
            return self.write(out, self.word(out, piece, start, end), self.tail, self.count)
        return out.write(piece, start, end) if out.traced else self.words.paste(word, out)

    cdef Piece word(self, Writer out, Piece piece, Py_ssize_t start, Py_ssize_t end):
        """A word, flagged for the stages of the tail."""
        cdef Piece word = self.piece(out, self.tail, self.count)
        word.add(piece.cut(start, end), Source(0, 0))
        if out.traced:
            memcpy(word.sources, piece.sources + start, (end - start) * sizeof(Source))
        return word

    cdef object fault(self, Py_ssize_t index, error):
        return self.wrap_error((<Stage>self.stages[index]).step, error)


cdef int close_span(Writer out, Py_ssize_t number) except -1:
    """Ends a span where the text now ends. The spans after it in the list lie within it."""
    cdef Span inner, span = out.spans[number]
    default = span.readings.default
    span.end = out.length
    if span.start < span.end:
        span.start += out.characters[span.start] == 32
    elif not isinstance(default, str) or default.strip():
        del out.spans[number]  # A later rule has dropped its words.
        return 0
    span.numeric = span.solid = span.readings.numeric
    for index in range(number + 1, len(out.spans)):
        inner = out.spans[index]
        span.numeric |= inner.numeric
        span.solid &= inner.start == inner.end
    return 0


cdef Normalized finished(Writer out):
    cdef Normalized done = Normalized.__new__(Normalized)
    cdef array.array starts, ends
    done.text = PyUnicode_FromKindAndData(4, out.characters, out.length)
    done.spans, done.changes, done.classes = out.spans, out.changes, out.classes | KNOWN
    if out.traced:
        done.starts = starts = array.clone(OFFSETS, out.length, False)
        done.ends = ends = array.clone(OFFSETS, out.length, False)
        for at in range(out.length):
            starts.data.as_longlongs[at] = out.sources[at].start
            ends.data.as_longlongs[at] = out.sources[at].end
    return done
