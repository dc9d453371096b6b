# cython: boundscheck=False, wraparound=False, cdivision=True, auto_pickle=False
"""Pairs the wrong words of a path by their spelling, as a reader would.

A path with the fewest edits pairs the words within a run of errors arbitrarily. Here each run is
cut into the groups with the least cost. A group costs the letters to delete and insert, plus the
difference in length between its sides, as in the GLE measure of the error-align package.
"""

from cpython cimport array
from libc.string cimport memset

import array
from collections import namedtuple
from unicodedata import normalize

Group = namedtuple("Group", "reference hypothesis", module=__name__)
cdef object new_tuple = tuple.__new__
cdef array.array INTEGERS = array.array("i")

cdef enum:
    # The most words that one word can be heard as.
    MOST_WORDS = 6
    # Only the first letters of a longer word are compared.
    MOST_LETTERS = 48
    # A run that is longer on both sides is cut into blocks, so that time stays linear.
    LONGEST_BLOCK = 64
    # Two words this short may be paired with no letter in common, as "a" and "the" are.
    SHORT_WORD = 3
    # The cost of one letter. The small costs below it only settle ties.
    LETTER = 16
    EXTRA_WORD = 2
    UNFIT = 1 << 28


cdef class Spelling:
    """The letters of some words, end to end. Word k is `letters[edges[k]:edges[k + 1]]`."""

    cdef array.array letter_store, edge_store
    cdef int* letters
    cdef int* edges

    def __init__(self, list words):
        cdef list folded = [
            (word.lower() if word.isascii() else normalize("NFKD", word.casefold()))[:MOST_LETTERS]
            for word in words
        ]
        cdef int size = 0, count = 0
        cdef Py_UCS4 letter
        self.letter_store = array.clone(INTEGERS, sum(map(len, folded)) + 1, False)
        self.edge_store = array.clone(INTEGERS, len(words) + 1, True)
        self.letters, self.edges = self.letter_store.data.as_ints, self.edge_store.data.as_ints
        for word in folded:
            for letter in <str>word:
                # Accents and punctuation are left out. The vowel signs of other scripts stay.
                if letter.isalnum() or letter >= 0x370:
                    self.letters[size] = <int>letter
                    size += 1
            count += 1
            self.edges[count] = size


cdef int shared_letters(int* one, int length, int* other, int other_length) noexcept nogil:
    """The length of the longest common subsequence."""
    cdef int row[MOST_WORDS * MOST_LETTERS + 1]
    cdef int i, j, diagonal, above
    memset(row, 0, (other_length + 1) * sizeof(int))
    for i in range(length):
        diagonal = 0
        for j in range(other_length):
            above = row[j + 1]
            row[j + 1] = diagonal + 1 if one[i] == other[j] else max(above, row[j])
            diagonal = above
    return row[other_length]


cdef int shared_by_words(Spelling left, int i, Spelling right, int j) noexcept:
    return shared_letters(
        left.letters + left.edges[i], left.edges[i + 1] - left.edges[i],
        right.letters + right.edges[j], right.edges[j + 1] - right.edges[j],
    )


cdef int group_cost(Spelling left, int i, int m, Spelling right, int j, int n) noexcept:
    """For the m reference words that end at i, and the n hypothesis words that end at j."""
    cdef int start = left.edges[i - m], other_start = right.edges[j - n]
    cdef int length = left.edges[i] - start, other_length = right.edges[j] - other_start
    cdef int unpaired = LETTER * (length + other_length), longer = max(length, other_length)
    if m == 0 or n == 0:
        return unpaired
    if m + n > 2 and 3 * min(length, other_length) <= longer:
        return UNFIT
    cdef int shared = shared_letters(
        left.letters + start, length, right.letters + other_start, other_length
    )
    cdef int cost = 2 * LETTER * (longer - shared)
    if m + n == 2:
        return (min(cost, unpaired) if longer <= SHORT_WORD else cost) - 1
    # Several words need over a third of their letters in common, and two against two need more.
    if 3 * shared <= (2 if m == n else 1) * longer:
        return UNFIT
    if m != n:
        return cost + EXTRA_WORD * (m + n - 2)
    # Two go with two only if letters moved across the space, as in "an ice" and "a nice".
    if shared > shared_by_words(left, i - 2, right, j - 2) + shared_by_words(
        left, i - 1, right, j - 1
    ):
        return cost + LETTER
    return UNFIT


cdef int add_block(list groups, list left_words, int i0, list right_words, int j0) except -1:
    """Appends the cheapest groups of some words, whose first ones are the tokens i0 and j0."""
    cdef Spelling left = Spelling(left_words), right = Spelling(right_words)
    cdef int rows = len(left_words), columns = len(right_words), width = columns + 1
    cdef Py_ssize_t cells = (rows + 1) * <Py_ssize_t>width
    cdef array.array store = array.clone(INTEGERS, 2 * cells, True)
    cdef int* costs = store.data.as_ints
    cdef int* shapes = costs + cells
    cdef int i, j, m, n, most, cost, best
    for i in range(rows + 1):
        for j in range(i == 0, columns + 1):
            best = 2 * UNFIT
            for m in range(min(i, MOST_WORDS) + 1):
                # One word to none, one or several, either way round, or two to two.
                most = MOST_WORDS if m == 1 else 2 if m == 2 else 1
                for n in range(m != 1, min(j, most) + 1):
                    cost = costs[(i - m) * width + j - n] + group_cost(left, i, m, right, j, n)
                    if cost < best:
                        best, shapes[i * width + j] = cost, m * (MOST_WORDS + 1) + n
            costs[i * width + j] = best
    cdef list found = []
    i, j = rows, columns
    while i or j:
        m, n = divmod(shapes[i * width + j], MOST_WORDS + 1)
        found.append(group(i0 + i - m, i0 + i, j0 + j - n, j0 + j))
        i, j = i - m, j - n
    groups.extend(reversed(found))
    return 0


cdef object group(Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1):
    return new_tuple(Group, (range(i0, i1), range(j0, j1)))


cdef int add_run(
    list groups, list reference, Py_ssize_t i, Py_ssize_t m, list hypothesis, Py_ssize_t j,
    Py_ssize_t n,
) except -1:
    """For the m reference tokens from i, and the n hypothesis tokens from j."""
    if m <= 1 and n <= 1:
        # One word in the place of another is a substitution, however unlike they are.
        groups.append(group(i, i + m, j, j + n))
        return 0
    cdef Py_ssize_t blocks = max(min(m, n) - 1, 0) // LONGEST_BLOCK + 1, block, i0, i1, j0, j1
    for block in range(blocks):
        i0, i1 = i + m * block // blocks, i + m * (block + 1) // blocks
        j0, j1 = j + n * block // blocks, j + n * (block + 1) // blocks
        add_block(groups, reference[i0:i1], i0, hypothesis[j0:j1], j0)
    return 0


def group_errors(str path, list reference, list hypothesis):
    """See grouping.pyi."""
    cdef list groups = []
    cdef Py_ssize_t i = 0, j = 0, m = 0, n = 0
    cdef Py_UCS4 step
    if len(path) - path.count("I") != len(reference) or (
        len(path) - path.count("D") != len(hypothesis)
    ):
        raise ValueError("the path does not fit the tokens")
    for step in path + "C":
        if step != "C":
            m, n = m + (step != "I"), n + (step != "D")
            continue
        if m or n:
            add_run(groups, reference, i, m, hypothesis, j, n)
        i, j, m, n = i + m + 1, j + n + 1, 0, 0
    return groups
