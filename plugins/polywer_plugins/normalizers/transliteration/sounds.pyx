# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""A weighted edit distance between two spellings, each of which can be sounded in several ways.

A spelling has a list of steps for each of its letters. A step is (sounds, next letter, cost).
There are no free edits: every sound of one spelling must be found in the other.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize

from array import array

cdef enum:
    # The most native letters that one Latin letter can need, as W does in डब्ल्यू.
    LETTERS_PER_LATIN = 7
    # Real words need far fewer. Long strings of vowels would need millions.
    MOST_STATES = 3000
    # The numbers of no sound at all, and of any Latin sound that the script cannot stand for.
    SILENCE = 0
    FOREIGN = 1
    NEVER = 1 << 20  # the cost of what is not allowed


@cython.final
@cython.no_gc
cdef class Sounds:
    """The number of the first of some sounds, and the rest. None stands for no sounds."""

    cdef int first
    cdef Sounds rest


@cython.final
cdef class Inventory:
    """One script's sounds, numbered.

    near: for each native sound, the Latin sounds that it stands for, with their costs.
    unwritten: the sounds that the native script may leave out inside a word, with their costs.
    """

    cdef dict numbers, made
    cdef int[::1] near_costs, unwritten_costs
    cdef int size

    def __init__(self, dict near, dict unwritten):
        known = sorted(set(unwritten).union(near, *near.values()))
        self.numbers = {sound: number for number, sound in enumerate(known, FOREIGN + 1)}
        self.size, self.made = FOREIGN + 1 + len(known), {}
        self.near_costs = array("i", [NEVER]) * (self.size * self.size)
        self.unwritten_costs = array("i", [NEVER]) * self.size
        for native, costs in near.items():
            for latin, cost in costs.items():
                self.near_costs[self.number(native) * self.size + self.number(latin)] = cost
        for latin, cost in unwritten.items():
            self.unwritten_costs[self.number(latin)] = cost

    cdef int number(self, str sound) except -1:
        return self.numbers.get(sound, FOREIGN)

    cdef Sounds sounds(self, str written):
        """The same sounds are always the same object."""
        if not written:
            return None
        cdef Sounds sounds = self.made.get(written)
        if sounds is None:
            sounds = Sounds()
            sounds.first = self.number(written[:1])
            sounds.rest = self.sounds(written[1:])
            sounds = self.made.setdefault(written, sounds)
        return sounds

    cdef inline int cost(self, Sounds native, int latin) noexcept:
        """Of taking the first of some native sounds for a Latin one."""
        return self.near_costs[native.first * self.size + latin]


@cython.final
@cython.no_gc
cdef class Step:
    cdef Sounds sounds
    cdef int following, cost


@cython.final
cdef class Spelling:
    """A text, and the steps from its letters. `find(text, at)` is asked only for those reached."""

    cdef str text
    cdef object find
    cdef Inventory inventory
    cdef list found

    def __init__(self, str text not None, find, Inventory inventory not None):
        self.text, self.find, self.inventory = text, find, inventory
        self.found = [None] * len(text) + [[]]

    cdef list steps(self, Py_ssize_t at):
        cdef Step step
        if self.found[at] is None:
            steps = []
            for written, following, cost in self.find(self.text, at):
                if not at < following <= len(self.text):
                    raise IndexError(f"a step from letter {at} cannot lead to {following}")
                step = Step.__new__(Step)
                step.sounds = self.inventory.sounds(written)
                step.following, step.cost = following, cost
                steps.append(step)
            self.found[at] = steps
        return self.found[at]


cdef struct State:
    void* a
    void* b
    int i, j, last, owed


@cython.final
cdef class Search:
    cdef Spelling latin, native
    cdef Inventory inventory
    cdef dict cheapest
    cdef set ends
    cdef int budget, last_letter

    cdef bint is_cheapest(self, State state, int cost) except -1:
        """Whether a state has not yet been reached at this cost or less. It has from now on."""
        key = PyBytes_FromStringAndSize(<char*>&state, sizeof(State))
        known = self.cheapest.get(key)
        if known is not None and <int>known <= cost:
            return False
        self.cheapest[key] = cost
        return True

    cdef int go(self, Sounds a, int i, Sounds b, int j, int last, int cost, bint owed) except -1:
        """Reads on from Latin letter i and native letter j, after the unmatched sounds a and b.

        last: the sound before. Either side may repeat it, as doubled letters and long vowels do.
        owed: a vowel has just gone unwritten, so the word cannot end here.
        """
        cdef Inventory inventory = self.inventory
        cdef Step step
        cdef int sound = SILENCE if a is None else a.first
        if cost > self.budget or j > self.last_letter or len(self.cheapest) > MOST_STATES:
            return 0
        if not self.is_cheapest(State(<void*>a, <void*>b, i, j, last, owed), cost):
            return 0
        if a is None and i < len(self.latin.text):
            for step in self.latin.steps(i):
                self.go(step.sounds, step.following, b, j, last, cost + step.cost, owed)
            return 0
        if a is not None:
            if sound == last:
                self.go(a.rest, i, b, j, last, cost, owed)
            elif last != SILENCE:
                self.go(a.rest, i, b, j, sound, cost + inventory.unwritten_costs[sound], True)
        elif b is None and not owed:
            self.ends.add(j)
        if b is None:
            for step in self.native.steps(j):
                if step.sounds is None or NEVER > min(
                    inventory.cost(step.sounds, last), inventory.cost(step.sounds, sound)
                ):
                    self.go(a, i, step.sounds, step.following, last, cost + step.cost, owed)
            return 0
        self.go(a, i, b.rest, j, last, cost + inventory.cost(b, last), owed)
        if a is not None:
            self.go(a.rest, i, b.rest, j, sound, cost + inventory.cost(b, sound), False)
        return 0


cdef bint may_start(Spelling latin, Spelling native, int start) except -1:
    """A quick test of the first sounds, which rules out most places."""
    cdef Step one, other
    for one in latin.steps(0):
        for other in native.steps(start):
            if one.sounds is None or other.sounds is None:
                return True
            if native.inventory.cost(other.sounds, one.sounds.first) < NEVER:
                return True
    return False


def matching_ends(list spellings, Spelling native not None, int start, int budget):
    """Where the native letters from `start` on can end, having said a whole Latin spelling.

    spellings: the Latin ones, which share the native one's inventory.
    budget: the highest total cost.
    """
    cdef Spelling latin
    cdef Search search
    cdef set ends = set()
    if not 0 <= start < len(native.text):
        return ends
    for latin in spellings:
        if may_start(latin, native, start):
            search = Search.__new__(Search)
            search.latin, search.native, search.inventory = latin, native, native.inventory
            search.last_letter = start + LETTERS_PER_LATIN * (len(latin.text) + 1)
            search.budget, search.cheapest, search.ends = budget, {}, ends
            search.go(None, 0, None, start, SILENCE, 0, False)
    return ends
