# cython: boundscheck=False, wraparound=False
"""A weighted edit distance between two spellings, each of which can be sounded in several ways.

A spelling has a list of steps for each of its letters. A step is (sounds, next letter, cost).
There are no free edits: every sound of one spelling must be found in the other.
"""

cimport cython

cdef enum:
    # The most native letters that one Latin letter can need, as W does in डब्ल्यू.
    LETTERS_PER_LATIN = 7
    # Real words need far fewer. Long strings of vowels would need millions.
    MOST_STATES = 3000


@cython.final
cdef class Spelling:
    """A text, and the steps from its letters. `find(text, at)` is asked only for those reached."""

    cdef readonly str text
    cdef object find
    cdef list found

    def __init__(self, str text not None, find):
        self.text, self.find, self.found = text, find, [None] * len(text)

    cpdef list steps(self, Py_ssize_t at):
        if at >= len(self.found):
            return []
        if self.found[at] is None:
            self.found[at] = self.find(self.text, at)
        return self.found[at]


@cython.final
cdef class Search:
    cdef Spelling latin, native
    cdef dict near, unwritten, cheapest
    cdef set ends
    cdef int budget, last_letter

    cdef int go(self, str a, int i, str b, int j, str last, int cost, bint owed) except -1:
        """Reads on from Latin letter i and native letter j, after the unmatched sounds a and b.

        last: the sound before. Either side may repeat it, as doubled letters and long vowels do.
        owed: a vowel has just gone unwritten, so the word cannot end here.
        """
        cdef str sounds, sound
        cdef dict heard_as
        cdef int following, extra
        if cost > self.budget or j > self.last_letter or len(self.cheapest) > MOST_STATES:
            return 0
        state = (a, i, b, j, last, owed)
        if <int>self.cheapest.get(state, cost + 1) <= cost:
            return 0
        self.cheapest[state] = cost
        if not a and i < len(self.latin.text):
            for sounds, following, extra in self.latin.steps(i):
                self.go(sounds, following, b, j, last, cost + extra, owed)
            return 0
        if a:
            sound = a[0]
            if sound == last:
                self.go(a[1:], i, b, j, last, cost, owed)
            elif last and sound in self.unwritten:
                self.go(a[1:], i, b, j, sound, cost + <int>self.unwritten[sound], True)
        elif not b and not owed:
            self.ends.add(j)
        if not b:
            for sounds, following, extra in self.native.steps(j):
                if sounds:
                    heard_as = self.near[sounds[0]]
                    if last not in heard_as and (not a or sound not in heard_as):
                        continue
                self.go(a, i, sounds, following, last, cost + extra, owed)
            return 0
        heard_as = self.near[b[0]]
        if last in heard_as:
            self.go(a, i, b[1:], j, last, cost + <int>heard_as[last], owed)
        if a and sound in heard_as:
            self.go(a[1:], i, b[1:], j, sound, cost + <int>heard_as[sound], False)
        return 0


def matching_ends(
    Spelling latin not None, Spelling native not None, int start, dict near, dict unwritten,
    int budget,
):
    """Where the native letters from `start` on can end, having said the whole Latin spelling.

    near: for each native sound, the Latin sounds that it stands for, with their costs.
    unwritten: the sounds that the native script may leave out inside a word, with their costs.
    budget: the highest total cost.
    """
    cdef Search search = Search.__new__(Search)
    search.latin, search.native, search.budget = latin, native, budget
    search.last_letter = start + LETTERS_PER_LATIN * len(latin.text) + LETTERS_PER_LATIN
    search.near, search.unwritten = near, unwritten
    search.cheapest, search.ends = {}, set()
    search.go("", 0, "", start, "", 0, False)
    return search.ends
