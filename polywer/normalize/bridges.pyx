# cython: boundscheck=False, wraparound=False
"""Finds bridges: stretches of a reference and a hypothesis that share a reading, whole.

Places are offsets into a finished text, and never fall on a space. `i` and `j` count the tokens of
the reference and of the hypothesis.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcmp

from polywer.normalize.strings cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from polywer.normalize.wordings cimport ANY, Choice, Node

include "side.pxi"

cdef enum:
    # What a walk has met on the reference's side. The hypothesis's flags are these, doubled.
    MET_NUMBER = 1
    MET_LOOSE = 4
    BRANCHED = 16
    # Above the flags, a count of the spans entered. Readings that stay out of step over more than
    # a few spans are not speech, and following them would take the fourth power of the length.
    ENTERED = 64
    MOST_ENTERED = 12
    MOST_JOINED_WORDS = 8
    STATE_BITS = 13
    SHORT_WALK = 32  # turns; most walks end sooner, and need not note their states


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
    return PyUnicode_READ(PyUnicode_KIND(node.text), PyUnicode_DATA(node.text), at)


cdef inline Py_UCS4 next_letter(Side side, Node node, Py_ssize_t at, Py_ssize_t place) noexcept:
    """The letter that a side must read next, or ANY if it has a choice."""
    if node is None:
        return <Py_UCS4>ANY if side.marks[place] & OPENS else letter(side, place)
    return node_letter(node, at) if at < node.length else <Py_UCS4>ANY


cdef inline bint may_start(Node node, Py_UCS4 wanted) noexcept:
    return node.first == wanted or node.first == ANY or wanted == ANY


@cython.final
@cython.no_gc
@cython.freelist(4)
cdef class Walk:
    """Reads both sides in step, through every wording, until both stand between tokens again.

    A side is either in the plain text at a place, or at an offset into a node of a wording, which
    returns to the text at that place.
    """

    cdef Side left, right
    cdef Py_ssize_t left_start, right_start, turns
    cdef uint64_t number
    cdef dict found
    cdef object blame

    cdef inline int start(self, Py_ssize_t i, Py_ssize_t j) except -1:
        global walks
        if not self.left.firsts[i] & self.right.firsts[j]:
            return 0
        self.left_start = self.left.starts[i]
        self.right_start = self.right.starts[j]
        walks += 1
        self.number, self.turns = walks, 0
        return self.go(None, 0, self.left_start, None, 0, self.right_start, 0, None)

    cdef int go(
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
                if a.following is not None:
                    wanted = next_letter(right, b, b_at, b_place)
                    for node in a.following:
                        if may_start(node, wanted):
                            self.go(node, 0, a_place, b, b_at, b_place, flags, step)
                    return 0
                a = None
            if b is not None and b_at == b.length:
                if b.following is not None:
                    wanted = next_letter(left, a, a_at, a_place)
                    for node in b.following:
                        if may_start(node, wanted):
                            self.go(a, a_at, a_place, node, 0, b_place, flags, step)
                    return 0
                b = None
            if a_place > left.limit or b_place > right.limit:
                return 0
            if a is b is None and (a_place != self.left_start or b_place != self.right_start):
                a_between = left.token_at[a_place] >= 0
                b_between = right.token_at[b_place] >= 0
                if a_between and b_between:
                    return self.record(a_place, b_place, flags, step)
                # A plain word is never split between two things: "isn't able" is not "is notable".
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
            if (a is None and a_place == left.limit) or (b is None and b_place == right.limit):
                return 0
            if (letter(left, a_place) if a is None else node_letter(a, a_at)) != (
                letter(right, b_place) if b is None else node_letter(b, b_at)
            ):
                return 0
            flags &= ~(3 * BRANCHED)
            if a is None:
                flags |= MET_NUMBER if left.marks[a_place] & NUMERIC else 0
                a_place = left.skip_space(a_place + 1)
            else:
                a_at += 1
            if b is None:
                flags |= 2 * MET_NUMBER if right.marks[b_place] & NUMERIC else 0
                b_place = right.skip_space(b_place + 1)
            else:
                b_at += 1

    cdef int branch(
        self, bint on_left, Py_ssize_t place,
        Node other, Py_ssize_t other_at, Py_ssize_t other_place, int flags, str step,
    ) except -1:
        """Enters each wording of each span that starts at `place` on one side."""
        cdef Side side = self.left if on_left else self.right
        cdef Side facing = self.right if on_left else self.left
        cdef Choice choice
        cdef Node node
        cdef Py_ssize_t end, index = side.first_span(place)
        cdef int scale = 1 if on_left else 2
        cdef Py_UCS4 wanted = next_letter(facing, other, other_at, other_place)
        flags += ENTERED
        # A span within a number is part of it, as its plain text is.
        if side.marks[place] & NUMERIC:
            flags |= scale * MET_NUMBER
        while index >= 0 and flags // ENTERED <= MOST_ENTERED:
            choice = prepared(<Choice>side.laid[index].choice, self.blame)
            end = side.laid[index].end
            index = side.laid[index].next
            name = step or choice.step
            for node in choice.nodes:
                if not may_start(node, wanted):
                    continue
                if on_left:
                    self.go(node, 0, end, other, other_at, other_place, flags, name)
                else:
                    self.go(other, other_at, other_place, node, 0, end, flags, name)
        return 0

    cdef int record(self, Py_ssize_t a_place, Py_ssize_t b_place, int flags, str step) except -1:
        if step is None or is_loose_against_number(flags):
            return 0
        i0, i1 = self.left.token_at[self.left_start], self.left.token_at[a_place]
        j0, j1 = self.right.token_at[self.right_start], self.right.token_at[b_place]
        if self.left.cut(i0, i1) != self.right.cut(j0, j1):
            self.found.setdefault((i0, i1, j0, j1), step)
        return 0


cdef int find_join(
    Side left, Side right, Py_ssize_t i, Py_ssize_t j, join, dict found
) except -1:
    """Adds the shortest stretch from tokens i and j that differs only in its spaces, if allowed."""
    cdef Py_ssize_t a = left.starts[i], b = right.starts[j], i1, j1, breaks = 0
    cdef int a_marks = 0, b_marks = 0
    while True:
        if a == left.limit or b == right.limit or letter(left, a) != letter(right, b):
            return 0
        a_marks |= left.marks[a]
        b_marks |= right.marks[b]
        a = left.skip_space(a + 1)
        b = right.skip_space(b + 1)
        i1 = left.token_at[a]
        j1 = right.token_at[b]
        if i1 >= 0 and j1 >= 0:
            break
        breaks += i1 >= 0 or j1 >= 0
        if breaks >= MOST_JOINED_WORDS:
            return 0
    if not breaks or a_marks & b_marks & NUMERIC:
        return 0
    step = join(left.cut(i, i1), right.cut(j, j1))
    if step is not None:
        found.setdefault((i, i1, j, j1), step)
    return 0


cdef int find_joins(
    Side left, Side right, Py_ssize_t i, Py_ssize_t j0, Py_ssize_t j1, join, dict found
) except -1:
    """A join starts with two words of different lengths, and has at least two letters."""
    cdef int32_t opening = left.openings[i], length = left.starts[i + 1] - left.starts[i]
    cdef int32_t* starts = right.starts
    cdef int32_t* openings = right.openings
    cdef Py_ssize_t j
    # The last word of a text has no space after it, so it seems a letter shorter.
    cdef bint differ, at_end = i + 1 == left.tokens
    for j in range(j0, j1):
        differ = (starts[j + 1] - starts[j] != length) | at_end | (j + 1 == j1)
        if differ & (openings[j] == opening) and left.firsts[i] and right.firsts[j]:
            find_join(left, right, i, j, join, found)
    return 0


cdef dict find_bridges(
    Side reference, Side hypothesis, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1,
    join, blame,
):
    """Maps each bridge (i, i, j, j) within a window of tokens to the step that offers it."""
    cdef Walk walk = Walk.__new__(Walk)
    cdef Py_ssize_t i, j, at
    cdef Py_ssize_t starters = hypothesis.open_window(j0, j1, blame)
    cdef bint spans = reference.open_window(i0, i1, blame) or starters
    walk.left = reference
    walk.right = hypothesis
    walk.found = {}
    walk.blame = blame
    if not spans and join is None:
        return walk.found
    for i in range(i0, i1 + 1):
        if reference.marks[reference.starts[i]] & HOLDS_START:
            for j in range(j0, j1 + 1):
                walk.start(i, j)
        else:
            for at in range(starters):
                walk.start(i, hypothesis.starters[at])
        if join is not None and i < i1:
            find_joins(reference, hypothesis, i, j0, j1, join, walk.found)
    return walk.found
