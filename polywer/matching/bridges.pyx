# cython: boundscheck=False, wraparound=False
"""Finds bridges: stretches of a reference and a hypothesis that share a reading, whole.

`i` and `j` count the tokens of the reference and of the hypothesis.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcmp

from polywer.matching.side cimport (
    EDGE, HOLDS_START, NEAR_ERROR, NUMERIC, OPENS, SOLID, TOKEN, VALUED,
    PlacedSpan, first_span, letter, skip_space, token_marks,
)
from polywer.matching.wordings cimport ANY, VALUE
from polywer.support.strings cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ

cdef enum:
    # What a walk has met on the reference's side. The hypothesis's flags are these, doubled.
    MET_NUMBER = 1
    MET_LOOSE = 4
    BRANCHED = 16
    ENCLOSED = 64  # it is in a wording of a span that lies within a numeral
    # Above the flags, a count of the spans entered. Readings that stay out of step over more than
    # a few spans are not speech, and following them would take the fourth power of the length.
    ENTERED = 256
    MOST_ENTERED = 12
    MOST_NODES = 500  # in one bridge, on both sides together
    # How many characters into a bridge a span may be entered. A word of hundreds of spans has more
    # states than `visited` holds, and would take exponential time.
    LAST_ENTRY = 256
    MOST_JOINED_WORDS = 8
    STATE_BITS = 13
    SHORT_WALK = 200  # turns; most walks end sooner, and need not note their states


cdef struct State:
    uint64_t walk
    void* a
    void* b
    int32_t a_at, a_place, b_at, b_place
    int64_t flags


# The states that walks have been in, so that none is followed twice. The GIL guards it, and a state
# that is overwritten costs only time.
cdef State visited[1 << STATE_BITS]
cdef uint64_t walks = 0


cdef inline bint is_repeat(State state) noexcept:
    cdef uint64_t hashed = <uint64_t>state.a * 31 + <uint64_t>state.b + state.flags
    hashed = ((hashed * 31 + state.a_at) * 31 + state.b_at) * 31 + state.a_place
    hashed = (hashed * 1031 + state.b_place) * 0x9e3779b97f4a7c15ULL
    cdef State* slot = &visited[hashed >> (64 - STATE_BITS)]
    if not memcmp(slot, &state, sizeof(State)):
        return True
    slot[0] = state
    return False


cdef inline bint is_loose_against_number(int flags) noexcept:
    return (
        (flags & MET_LOOSE and flags & 2 * MET_NUMBER)
        or (flags & 2 * MET_LOOSE and flags & MET_NUMBER)
    )


cdef inline Py_UCS4 node_letter(Node node, Py_ssize_t at) noexcept:
    if at == 0:
        return node.first
    return PyUnicode_READ(PyUnicode_KIND(node.text), PyUnicode_DATA(node.text), at)


# What is sure about the next letter that a side will read.
cdef struct Ahead:
    Py_UCS4 letter  # or ANY, if the side has a choice
    bint in_numeral, in_number


cdef inline Ahead look_ahead(
    Side side, Node node, Py_ssize_t at, Py_ssize_t place, bint met_number
) noexcept:
    cdef int marks = side.marks[place]
    if node is None and marks & OPENS:
        return Ahead(ANY, False, met_number or marks & NUMERIC)
    if node is None:
        return Ahead(letter(side, place), marks & VALUED, met_number or marks & NUMERIC)
    if at < node.length:
        return Ahead(node_letter(node, at), node.in_numeral, met_number)
    return Ahead(ANY, False, met_number)


cdef inline bint may_face(Node node, Ahead ahead) noexcept:
    """Rules out most of the nodes that a walk would give up at their first letter."""
    if node.first == ANY:
        return True
    if node.in_numeral and ahead.in_numeral or node.loose and ahead.in_number:
        return False
    return node.first == ahead.letter or ahead.letter == ANY


cdef inline bint in_numeral(Side side, Node node, Py_ssize_t place, bint enclosed) noexcept:
    return side.marks[place] & VALUED if node is None else node.in_numeral or enclosed


cdef inline bint same_text(
    Side left, Py_ssize_t a, Py_ssize_t a_end, Side right, Py_ssize_t b, Py_ssize_t b_end
) noexcept:
    """Whether two stretches are the same, but for a space at the end of either."""
    a_end -= a_end > a and letter(left, a_end - 1) == 32
    b_end -= b_end > b and letter(right, b_end - 1) == 32
    while a < a_end and b < b_end and letter(left, a) == letter(right, b):
        a, b = a + 1, b + 1
    return a == a_end and b == b_end


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Walk:
    """Reads both sides in step, through every wording, until both stand between tokens again.

    A side is either in the plain text at a place, or at an offset into a node of a wording, which
    returns to the text at that place.
    """

    cdef int search(
        self, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1, join
    ) except -1:
        """Finds the bridges within a window. `join` names the step that lets two texts join."""
        cdef Side left = self.left, right = self.right
        cdef Py_ssize_t i, j
        self.found = self.same = None
        left.open_window(i0, i1)
        right.open_window(j0, j1)
        # A bridge starts at a span of the reference, or else at one of the hypothesis.
        for i in range(i0, i1 + 1):
            if token_marks(left, i) & HOLDS_START:
                for j in range(j0, j1 + 1):
                    self.from_tokens(i, j)
        for j in range(j0, j1 + 1):
            if token_marks(right, j) & HOLDS_START:
                for i in range(i0, i1 + 1):
                    if not token_marks(left, i) & HOLDS_START:
                        self.from_tokens(i, j)
        if join is not None:
            for i in range(i0, i1):
                if token_marks(left, i) & NEAR_ERROR:
                    for j in range(j0, j1):
                        if left.firsts[i] & right.firsts[j]:
                            self.try_join(i, j, join)
        return 0

    cdef int from_tokens(self, Py_ssize_t i, Py_ssize_t j) except -1:
        if self.left.firsts[i] & self.right.firsts[j]:
            self.begin(i, j)
            self.go(None, 0, self.left_start, None, 0, self.right_start, 0, None)
        return 0

    cdef int begin(self, Py_ssize_t i, Py_ssize_t j) except -1:
        global walks
        walks += 1
        self.number, self.turns = walks, 0
        self.left_start, self.right_start = self.left.starts[i], self.right.starts[j]
        self.left_limit = min(self.left.window_end, self.left.next_break(self.left_start))
        self.right_limit = min(self.right.window_end, self.right.next_break(self.right_start))
        return 0

    cdef int from_empty_span(self, Span span, bint on_left, Py_ssize_t i, Py_ssize_t j) except -1:
        """Finds the bridges from tokens i and j that start with a wording of an empty span."""
        self.begin(i, j)
        for node in span.graphs.of(span.readings):
            a, b = (node, None) if on_left else (None, node)
            self.go(a, 0, self.left_start, b, 0, self.right_start, 0, span.graphs.step)
        return 0

    cdef int go(
        self, Node a, Py_ssize_t a_at, Py_ssize_t a_place,
        Node b, Py_ssize_t b_at, Py_ssize_t b_place, int flags, str step,
    ) except -1:
        """Goes on from a state by recursion, so only as deep as any thread's stack allows."""
        if self.depth < MOST_NODES:
            self.depth += 1
            self.read_on(a, a_at, a_place, b, b_at, b_place, flags, step)
            self.depth -= 1
        return 0

    cdef int read_on(
        self, Node a, Py_ssize_t a_at, Py_ssize_t a_place,
        Node b, Py_ssize_t b_at, Py_ssize_t b_place, int flags, str step,
    ) except -1:
        cdef Side left = self.left, right = self.right
        cdef Node node
        cdef bint a_between, b_between
        cdef Py_UCS4 wanted
        if a is not None and a.loose:
            flags |= MET_LOOSE
        if b is not None and b.loose:
            flags |= 2 * MET_LOOSE
        if is_loose_against_number(flags):
            return 0
        self.turns += 1
        if self.turns > SHORT_WALK and is_repeat(
            State(self.number, <void*>a, <void*>b, a_at, a_place, b_at, b_place, flags)
        ):
            return 0
        while True:
            if a is not None and a_at == a.length:
                if a.rest is not None:
                    ahead = look_ahead(right, b, b_at, b_place, flags & 2 * MET_NUMBER)
                    for node in a.rest.first_nodes():
                        if may_face(node, ahead):
                            self.go(node, 0, a_place, b, b_at, b_place, flags, step)
                    return 0
                a, flags = None, flags & ~ENCLOSED
            if b is not None and b_at == b.length:
                if b.rest is not None:
                    ahead = look_ahead(left, a, a_at, a_place, flags & MET_NUMBER)
                    for node in b.rest.first_nodes():
                        if may_face(node, ahead):
                            self.go(a, a_at, a_place, node, 0, b_place, flags, step)
                    return 0
                b, flags = None, flags & ~(2 * ENCLOSED)
            if a_place > self.left_limit or b_place > self.right_limit:
                return 0
            if a is b is None and (a_place != self.left_start or b_place != self.right_start):
                a_between = left.marks[a_place] & TOKEN
                b_between = right.marks[b_place] & TOKEN
                if a_between and b_between:
                    return self.record(a_place, b_place, flags, step)
                # One side may end a word in the middle of the other's only at the edge of a span.
                # Otherwise "isn't able" would match "is notable".
                if a_between and not right.marks[b_place] & EDGE:
                    return 0
                if b_between and not left.marks[a_place] & EDGE:
                    return 0
            if a is None and left.marks[a_place] & OPENS and not flags & BRANCHED:
                self.branch(True, a_place, b, b_at, b_place, flags, step)
                if left.marks[a_place] & SOLID:
                    return 0
                flags |= BRANCHED
            if b is None and right.marks[b_place] & OPENS and not flags & 2 * BRANCHED:
                self.branch(False, b_place, a, a_at, a_place, flags, step)
                if right.marks[b_place] & SOLID:
                    return 0
            if a is None and a_place == self.left_limit:
                return 0
            if b is None and b_place == self.right_limit:
                return 0
            wanted = letter(left, a_place) if a is None else node_letter(a, a_at)
            if wanted != (letter(right, b_place) if b is None else node_letter(b, b_at)):
                return 0
            if wanted == VALUE:
                if a.text != b.text or flags & 3 * ENCLOSED:
                    return 0
                flags |= 3 * MET_NUMBER
            elif in_numeral(left, a, a_place, flags & ENCLOSED) and (
                in_numeral(right, b, b_place, flags & 2 * ENCLOSED)
            ):
                return 0
            flags &= ~(3 * BRANCHED)
            if a is None:
                flags |= MET_NUMBER if left.marks[a_place] & NUMERIC else 0
                a_place = skip_space(left, a_place + 1)
            else:
                a_at += 1
            if b is None:
                flags |= 2 * MET_NUMBER if right.marks[b_place] & NUMERIC else 0
                b_place = skip_space(right, b_place + 1)
            else:
                b_at += 1

    cdef int branch(
        self, bint on_left, Py_ssize_t place,
        Node other, Py_ssize_t other_at, Py_ssize_t other_place, int flags, str step,
    ) except -1:
        """Enters each wording of each span that starts at `place` on one side."""
        cdef Side side = self.left if on_left else self.right
        cdef Side facing = self.right if on_left else self.left
        cdef Span span
        cdef Node node
        cdef tuple nodes
        cdef PlacedSpan* placed
        cdef Py_ssize_t index = first_span(side, place)
        cdef int within, scale = 1 if on_left else 2
        cdef Ahead ahead = look_ahead(
            facing, other, other_at, other_place, flags & (3 - scale) * MET_NUMBER
        )
        if place - (self.left_start if on_left else self.right_start) > LAST_ENTRY:
            return 0
        flags += ENTERED
        # A span within a number is part of it, as its plain text is.
        if side.marks[place] & NUMERIC:
            flags |= scale * MET_NUMBER
            if is_loose_against_number(flags):
                return 0
        while index >= 0 and flags // ENTERED <= MOST_ENTERED:
            placed = &side.placed[index]
            span, index = <Span>placed.span, placed.next
            within = flags | scale * ENCLOSED if placed.enclosed else flags
            name = step or span.graphs.step
            others = span.graphs.of(span.readings) if placed.awake else ()
            for nodes in others, span.defaults(side.text):
                for node in nodes:
                    if not may_face(node, ahead):
                        continue
                    if on_left:
                        self.go(node, 0, placed.end, other, other_at, other_place, within, name)
                    else:
                        self.go(other, other_at, other_place, node, 0, placed.end, within, name)
        return 0

    cdef int record(self, Py_ssize_t a_place, Py_ssize_t b_place, int flags, str step) except -1:
        if step is None or is_loose_against_number(flags):
            return 0
        cdef Side left = self.left, right = self.right
        cdef bint same = same_text(left, self.left_start, a_place, right, self.right_start, b_place)
        if same and flags & 3 * MET_NUMBER != 3 * MET_NUMBER:
            return 0
        bridge = (
            left.token_from(self.left_start), left.token_from(a_place),
            right.token_from(self.right_start), right.token_from(b_place),
        )
        if same:
            self.same = self.same or []
            self.same.append(bridge)
        else:
            self.found = self.found or {}
            self.found.setdefault(bridge, step)
        return 0

    cdef int try_join(self, Py_ssize_t i, Py_ssize_t j, join) except -1:
        """Adds the shortest stretch from tokens i and j that differs only in its spaces."""
        cdef Side left = self.left, right = self.right
        cdef Py_ssize_t a = left.starts[i], b = right.starts[j], spaces = 0
        cdef int a_marks = 0, b_marks = 0
        while True:
            if a == left.window_end or b == right.window_end or letter(left, a) != letter(right, b):
                return 0
            a_marks |= left.marks[a]
            b_marks |= right.marks[b]
            a, b = skip_space(left, a + 1), skip_space(right, b + 1)
            if left.marks[a] & right.marks[b] & TOKEN:
                break
            spaces += (left.marks[a] | right.marks[b]) & TOKEN
            if spaces >= MOST_JOINED_WORDS:
                return 0
        if not spaces or a_marks & b_marks & (NUMERIC | VALUED):
            return 0
        if a > left.next_break(left.starts[i]) or b > right.next_break(right.starts[j]):
            return 0
        cdef Py_ssize_t i1 = left.token_from(a), j1 = right.token_from(b)
        step = join(left.cut(i, i1), right.cut(j, j1))
        if step is not None:
            self.found = self.found or {}
            self.found.setdefault((i, i1, j, j1), step)
        return 0
