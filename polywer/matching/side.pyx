# cython: boundscheck=False, wraparound=False
"""One finished text of a pair, with its tokens (words or characters) and its spans laid out.

A *place* is an offset into the text that does not fall on a space.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from polywer.matching.wordings cimport VALUE, Node, letter_bit
from polywer.support.blocks cimport give_block, take_block
from polywer.support.strings cimport PyUnicode_DATA, PyUnicode_KIND, Unit

from bisect import bisect_right


cdef Side side_of(str text, list spans, list breaks, bint by_word, bint is_reference):
    cdef Side side = Side.__new__(Side)
    cdef Py_ssize_t size = len(text) + 1, count = len(spans) if spans else 0
    side.text, side.spans, side.breaks = text, spans, breaks
    side.kind, side.data = PyUnicode_KIND(text), PyUnicode_DATA(text)
    # One block, with the widest types first so that each array is aligned.
    side.placed = <PlacedSpan*>take_block(count * sizeof(PlacedSpan) + size * (8 + 4 + 4 + 2))
    side.firsts = <uint64_t*>(side.placed + count)
    side.starts = <int32_t*>(side.firsts + size)
    side.span_at = side.starts + size
    side.marks = <uint16_t*>(side.span_at + size)
    if side.kind == 1:
        find_tokens(side, <uint8_t*>side.data, size - 1, by_word)
    elif side.kind == 2:
        find_tokens(side, <uint16_t*>side.data, size - 1, by_word)
    else:
        find_tokens(side, <uint32_t*>side.data, size - 1, by_word)
    for index in range(count):
        side.place_span(<Span>spans[index], is_reference)
    return side


cdef void find_tokens(Side side, const Unit* text, Py_ssize_t length, bint by_word) noexcept:
    cdef Py_ssize_t at, tokens = 0
    cdef int space, starting, may_start = 1
    cdef int32_t* starts = side.starts
    cdef uint16_t* marks = side.marks
    # The loop has no branch on the text, which the processor would often guess wrong.
    for at in range(length):
        space = text[at] == 32
        marks[at] = starting = may_start & ~space
        starts[tokens] = at
        tokens += starting
        may_start = space | (not by_word)
    side.tokens, starts[tokens], marks[length] = tokens, length, TOKEN


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Side:
    def __dealloc__(self):
        give_block(self.placed)

    cdef int place_span(self, Span span, bint is_reference) except -1:
        """Marks a span. One that holds others must be laid before them."""
        cdef Py_ssize_t at, start = skip_space(self, span.start), end = skip_space(self, span.end)
        if span.readings.reference_only and not is_reference:
            return 0
        if start == end:
            at = self.token_from(start)
            self.marks[self.starts[at]] |= AFTER_EMPTY
            self.empty_spans = self.empty_spans or {}
            self.empty_spans.setdefault(at, []).append(span)
            return 0
        cdef bint enclosed = self.marks[start] & VALUED
        cdef int32_t* link = &self.span_at[start]
        if self.marks[start] & OPENS:
            while link[0] >= 0:
                link = &self.placed[link[0]].next
        link[0] = self.placed_count
        self.placed[self.placed_count] = PlacedSpan(<void*>span, start, end, -1, enclosed, False)
        self.placed_count += 1
        cdef int first = OPENS | EDGE, rest = COVERED
        if span.numeric:
            first, rest = first | NUMERIC, rest | NUMERIC
        if span.solid:
            first, rest = first | SOLID, rest | IN_SOLID
        if span.readings.value is not None:
            first, rest = first | VALUED, rest | VALUED | IN_VALUED | HOLDS_VALUE
            self.marks[token_start(self, start)] |= HOLDS_VALUE
        self.marks[start] |= first
        self.marks[end] |= EDGE
        for at in range(start + 1, end):
            self.marks[at] |= rest
        self.all_marks |= first
        return 0

    cdef void mark_near_error(self, Py_ssize_t first, Py_ssize_t last) noexcept:
        cdef Py_ssize_t token
        for token in range(max(first, 0), min(last, self.tokens)):
            self.marks[self.starts[token]] |= NEAR_ERROR

    cdef void wake_spans(self) noexcept:
        """Notes which spans are near an error. No other span's wordings are ever listed."""
        cdef PlacedSpan* placed
        cdef Py_ssize_t index, at, start
        cdef int marks
        for index in range(self.placed_count):
            placed = &self.placed[index]
            start, marks = token_start(self, placed.start), 0
            for at in range(start, placed.end):
                marks |= self.marks[at]
            if marks & NEAR_ERROR:
                placed.awake = True
                self.marks[start] |= HOLDS_START
                if (<Span>placed.span).readings.digits:
                    self.marks[start] |= HOLDS_DIGITS

    cdef int open_window(self, Py_ssize_t first, Py_ssize_t last) except -1:
        """Notes the letters that a reading from each of some tokens can start with."""
        cdef Py_ssize_t token, place, index
        cdef uint64_t firsts
        cdef Span span
        self.window_end = self.starts[last]
        self.window_marks = self.marks[self.window_end] & AFTER_EMPTY
        for token in range(first, last):
            place = self.starts[token]
            self.window_marks |= self.marks[place]
            firsts = letter_bit(letter(self, place))
            if self.marks[place] & VALUED:
                firsts |= letter_bit(VALUE)
            index = first_span(self, place)
            while index >= 0:
                if self.placed[index].awake:
                    span = <Span>self.placed[index].span
                    for node in span.graphs.of(span.readings):
                        firsts |= letter_bit((<Node>node).first)
                index = self.placed[index].next
            self.firsts[token] = 0 if self.marks[place] & IN_SOLID else firsts
        # Only an empty wording can match at the window's end. Its set of letters has every bit,
        # so any one bit here lets it through.
        self.firsts[last] = 0 if self.marks[self.window_end] & IN_SOLID else 1
        return 0

    cdef Py_ssize_t token_from(self, Py_ssize_t place) noexcept:
        """The first token that starts at an offset or after it."""
        cdef Py_ssize_t middle, low = 0, high = self.tokens
        while low < high:
            middle = (low + high) >> 1
            if self.starts[middle] < place:
                low = middle + 1
            else:
                high = middle
        return low

    cdef Py_ssize_t next_break(self, Py_ssize_t place) except -1:
        """How far a reading from a place may reach: to a pause, a new speaker or the end."""
        if self.breaks is None or place >= self.breaks[len(self.breaks) - 1]:
            return len(self.text)
        return skip_space(self, self.breaks[bisect_right(self.breaks, place)])

    cdef list outermost(self, Py_ssize_t first, Py_ssize_t last, bint with_digits):
        """The outermost spans in some tokens that have a value, or else that have digits."""
        cdef Py_ssize_t index, place = self.starts[first]
        cdef list found = []
        cdef Span span
        while place < self.starts[last]:
            index = first_span(self, place)
            place += 1
            while index >= 0:
                span = <Span>self.placed[index].span
                if len(span.readings.digits) if with_digits else span.readings.value is not None:
                    found.append(span)
                    place = self.placed[index].end
                    break
                index = self.placed[index].next
        return found

    cdef str cut(self, Py_ssize_t first, Py_ssize_t last):
        return self.text[self.starts[first]:end_of(self, first, last)]


cdef inline Py_ssize_t token_start(Side side, Py_ssize_t place) noexcept:
    while not side.marks[place] & TOKEN:
        place -= 1
    return place
