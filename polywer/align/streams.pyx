# cython: boundscheck=False, wraparound=False, cdivision=True, auto_pickle=False
"""Shares out segments of one text among several streams of another, for few edits in all.

This is the greedy search of meeteval's DI-cpWER and ORC-WER. Each segment in turn moves to the
stream where it adds the fewest edits, until none moves. That is done first with a substitution
costing 2, and then 1. A column of the edit table is kept as bits: one set where the distance rises
from a row to the next, and one where it falls.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from polywer.align.myers cimport Bits, Change, next_column

from polywer.errors import InputError

cdef enum:
    MOST_ROUNDS = 49

# A column is kept for each segment, at two bits a token.
MOST_CELLS = 2**31


@cython.final
cdef class Column:
    """The distances from a text to each beginning of a stream. `top` is to the empty one."""

    cdef bytearray store
    cdef Bits* rises
    cdef Bits* falls
    cdef Py_ssize_t top, bottom


cdef Column new_column(bytearray store, Py_ssize_t top, Py_ssize_t bottom):
    cdef Column column = Column.__new__(Column)
    column.store, column.top, column.bottom = store, top, bottom
    column.rises = <Bits*><char*>store
    column.falls = column.rises + len(store) // 16
    return column


cdef inline int step_down(Column column, Py_ssize_t row) noexcept:
    cdef int bit = row & 63
    return <int>(column.rises[row >> 6] >> bit & 1) - <int>(column.falls[row >> 6] >> bit & 1)


@cython.final
cdef class Stream:
    """A stream's tokens, read in one direction."""

    cdef Py_ssize_t length, blocks
    cdef dict matches
    cdef bytes no_match

    def __init__(self, tokens):
        cdef Py_ssize_t row
        cdef bytearray bits
        self.length, self.blocks = len(tokens), (len(tokens) + 63) // 64
        self.no_match = bytes(8 * self.blocks)
        self.matches = {}
        for row, token in enumerate(tokens):
            if token not in self.matches:
                self.matches[token] = bytearray(self.no_match)
            bits = self.matches[token]
            (<Bits*><char*>bits)[row >> 6] |= <Bits>1 << (row & 63)

    cdef Column first_column(self):
        return new_column(bytearray(b"\xff" * (8 * self.blocks) + self.no_match), 0, self.length)

    cdef Column after(self, Column before, tokens, int substitution):
        """The column once the text has grown by these tokens."""
        cdef Column column = new_column(
            bytearray(before.store), before.top + len(tokens), before.bottom
        )
        cdef const Bits* match
        for token in tokens:
            bits = self.matches.get(token, self.no_match)
            match = <Bits*><char*>bits
            if substitution == 1:
                column.bottom += self.step_levenshtein(column, match)
            else:
                column.bottom += self.step_indel(column, match)
        return column

    cdef int step_levenshtein(self, Column column, const Bits* match) noexcept:
        """Moves the column one token on, and returns the change in its last row."""
        cdef Change change = Change(no_rise=0, fall=0, level=0)  # each step of the top row rises
        cdef Py_ssize_t block
        cdef int last = (self.length - 1) & 63
        for block in range(self.blocks):
            change = next_column(
                match[block],
                &column.rises[block],
                &column.falls[block],
                change.no_rise >> 63,
                change.fall >> 63,
            )
        return <int>(~change.no_rise >> last & 1) - <int>(change.fall >> last & 1)

    cdef int step_indel(self, Column column, const Bits* match) noexcept:
        """The same for the longest common subsequence, which grows if the sum carries out."""
        cdef Bits rises, total, carry = 0, carried
        cdef Py_ssize_t block
        for block in range(self.blocks):
            rises = column.rises[block]
            carried = rises + carry
            total = carried + (rises & match[block])
            carry = carried < rises or total < carried
            column.rises[block] = total | (rises & ~match[block])
            column.falls[block] = ~column.rises[block]
        return -1 if carry else 1

    cdef Py_ssize_t joined(self, Column forward, Column backward) noexcept:
        """The distance from the stream to a text, given the columns of its two halves."""
        cdef Py_ssize_t row, distance = forward.top + backward.bottom
        cdef Py_ssize_t best = distance
        for row in range(self.length):
            distance += step_down(forward, row) - step_down(backward, self.length - 1 - row)
            best = min(best, distance)
        return best


cdef bint improve(
    list segments, list streams, list mirrored, list owners, int substitution
) except -1:
    """Offers each segment one move. Returns whether any took it."""
    cdef Stream stream
    cdef Py_ssize_t at, owner, best, other
    cdef bint moved = False
    # For each stream, a stack: the column of all its segments that are still to come is on top.
    cdef list ahead = [[stream.first_column()] for stream in mirrored]
    for at in reversed(range(len(segments))):
        stream, stack = mirrored[owners[at]], ahead[owners[at]]
        stack.append(stream.after(stack[len(stack) - 1], segments[at][::-1], substitution))
    cdef list rest = [stack.pop() for stack in ahead]
    cdef list behind = [stream.first_column() for stream in streams]
    cdef list costs = [(<Column>column).bottom for column in rest]
    for at in range(len(segments)):
        PyErr_CheckSignals()
        owner = owners[at]
        rest[owner] = ahead[owner].pop()
        stream = streams[owner]
        without = stream.joined(behind[owner], rest[owner])
        best, least = owner, costs[owner] - without
        grown = stream.after(behind[owner], segments[at], substitution)
        for other, stream in enumerate(streams):
            if other != owner:
                column = stream.after(behind[other], segments[at], substitution)
                added = stream.joined(column, rest[other]) - costs[other]
                if added < least:
                    best, least, grown = other, added, column
        behind[best] = grown
        if best != owner:
            costs[owner], costs[best] = without, costs[best] + least
            owners[at], moved = best, True
    return moved


def assign_segments(segments, streams, owners):
    """Shares the segments of one text among the streams of another, for few edits in all.

    Args:
        segments, streams: the tokens of each. A stream's segments are joined in the order given.
        owners: the index of the stream that each segment starts in.

    Returns:
        The index of a stream for each segment, such that no single move would save an edit.

    Raises:
        InputError: if an owner is no stream, or the number of segments times the longest stream's
            tokens exceeds 2**31.
    """
    segments, owners = list(map(list, segments)), list(owners)
    if len(owners) != len(segments) or not all(0 <= owner < len(streams) for owner in owners):
        raise InputError("each segment needs the index of a stream to start in.")
    longest = max(map(len, streams), default=0)
    if len(segments) * longest > MOST_CELLS:
        raise InputError(
            f"{len(segments):,} segments are too many to share out against a speaker with "
            f"{longest:,} tokens. Cut the recording into shorter popcount."
        )
    forwards = [Stream(tokens) for tokens in streams]
    backwards = [Stream(tokens[::-1]) for tokens in streams]
    for substitution in 2, 1:
        for _ in range(MOST_ROUNDS):
            if not improve(segments, forwards, backwards, owners, substitution):
                break
    return owners
