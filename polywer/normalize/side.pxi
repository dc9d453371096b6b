# One text of a pair, laid out for the search for bridges.

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memset

from polywer.normalize.wordings cimport letter_bit


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Side:
    """One finished text, with its tokens (words or characters) and spans laid out by place."""

    def __cinit__(self, str text, list spans, bint by_word, bint is_reference):
        cdef Py_ssize_t at, size = len(text) + 1
        cdef bint after_space = True
        self.text = text
        self.kind = PyUnicode_KIND(text)
        self.data = PyUnicode_DATA(text)
        self.firsts = <uint64_t*>PyMem_Malloc(size * (sizeof(uint64_t) + 5 * sizeof(int32_t) + 1))
        if self.firsts == NULL:
            raise MemoryError
        self.openings = <int32_t*>(self.firsts + size)
        self.starts = self.openings + size
        self.token_at = self.starts + size
        self.span_at = self.token_at + size
        self.starters = self.span_at + size
        self.marks = <uint8_t*>(self.starters + size)
        memset(self.marks, 0, size)
        cdef Py_ssize_t tokens = 0
        cdef bint space, starting
        for at in range(size - 1):
            space = PyUnicode_READ(self.kind, self.data, at) == 32
            starting = (not space) & (after_space | (not by_word))
            self.starts[tokens] = at
            self.token_at[at] = tokens if starting else -1
            tokens += starting
            after_space = space
        self.tokens = tokens
        self.starts[tokens] = size - 1
        self.token_at[size - 1] = tokens
        if spans:
            self.lay(spans, is_reference)

    def __dealloc__(self):
        PyMem_Free(self.firsts)
        PyMem_Free(self.laid)

    cdef int lay(self, list spans, bint is_reference) except -1:
        cdef Py_ssize_t start, end, at, index
        cdef Choice choice
        self.spans = spans
        self.laid = <Span*>PyMem_Malloc(len(spans) * sizeof(Span))
        if self.laid == NULL:
            raise MemoryError
        for index in reversed(range(len(spans))):
            start, end, choice = spans[index]
            if not 0 <= start < end <= len(self.text):
                raise IndexError(f"step {choice.step!r} offered a span outside the text")
            start = self.skip_space(start)
            end = self.skip_space(end)
            if start == end or (choice.reference_only and not is_reference):
                continue
            self.laid[index] = Span(<void*>choice, end, self.first_span(start), choice.numeric)
            self.span_at[start] = index
            self.marks[start] |= EDGE | OPENS | SOLID * choice.solid | NUMERIC * choice.numeric
            self.marks[end] |= EDGE
            for at in range(start + 1, end):
                self.marks[at] |= COVERED | IN_SOLID * choice.solid | NUMERIC * choice.numeric
            while self.token_at[start] < 0:
                start -= 1
            self.marks[start] |= HOLDS_START
        return 0

    cdef int open_window(self, Py_ssize_t first, Py_ssize_t last, blame) except -1:
        """Notes the letters that each token can start with. Counts those in which a span does."""
        cdef Py_ssize_t token, place, index
        cdef int starters = 0
        self.limit = self.starts[last]
        for token in range(first, last):
            place = self.starts[token]
            if self.marks[place] & HOLDS_START:
                self.starters[starters] = token
                starters += 1
            self.firsts[token] = letter_bit(letter(self, place))
            second = letter(self, self.skip_space(place + 1))
            self.openings[token] = <int32_t>letter(self, place) << 10 ^ <int32_t>second
            index = self.first_span(place)
            while index >= 0:
                self.firsts[token] |= prepared(<Choice>self.laid[index].choice, blame).firsts
                index = self.laid[index].next
            if self.marks[place] & IN_SOLID:
                self.firsts[token] = 0
        # Only an empty wording can face the end of the window, and that has every bit.
        self.firsts[last] = 0 if self.marks[self.limit] & IN_SOLID else 1
        self.openings[last] = -1
        return starters

    cdef void forget(self, Py_ssize_t first, Py_ssize_t last) noexcept:
        """Leaves some tokens their default reading and no other."""
        cdef Py_ssize_t at
        for at in range(self.starts[first], self.starts[last]):
            self.marks[at] &= ~(OPENS | SOLID | HOLDS_START)

    cdef Py_ssize_t first_span(self, Py_ssize_t place) noexcept:
        return self.span_at[place] if self.marks[place] & OPENS else -1

    cdef Py_ssize_t skip_space(self, Py_ssize_t at) noexcept:
        return at + (letter(self, at) == 32)

    cdef Py_ssize_t end_of(self, Py_ssize_t first, Py_ssize_t last) noexcept:
        """Where the tokens from `first` up to `last` end, before any space."""
        cdef Py_ssize_t end = self.starts[last]
        return end - (last > first and letter(self, end - 1) == 32)

    cdef str cut(self, Py_ssize_t first, Py_ssize_t last):
        return self.text[self.starts[first]:self.end_of(first, last)]


cdef inline Choice prepared(Choice choice, blame):
    if choice.nodes is None:
        try:
            choice.prepare()
        except Exception as error:
            raise blame(choice.step, error) from error
    return choice


cdef inline Py_UCS4 letter(Side side, Py_ssize_t at) noexcept:
    """The character at a place. At the end of the text it is the NUL that ends every str."""
    return PyUnicode_READ(side.kind, side.data, at)
