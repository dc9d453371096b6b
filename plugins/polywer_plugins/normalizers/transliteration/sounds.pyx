# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""A weighted edit distance between two spellings, each of which can be sounded in several ways.

A spelling has a list of steps for each of its letters. A step sounds a few letters, at a cost.
There are no free edits: every sound of one spelling must be found in the other.
"""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memset

from array import array

from polywer.plugin import compile_pattern

cdef enum:
    # The most native letters that one Latin letter can need, as W does in डब्ल्यू.
    LETTERS_PER_LATIN = 7
    # Real words need far fewer. Long strings of vowels would need millions.
    MOST_STATES = 3000
    BUCKETS = 512
    # The numbers of no sound at all, and of any Latin sound that the script cannot stand for.
    SILENCE = 0
    FOREIGN = 1
    NEVER = 1 << 20  # the cost of what is not allowed


def costs_of(str sounds):
    """The cost of each sound in a list such as "s k?? -". Each ? costs one, and - is silence."""
    return {sound.strip("-?"): sound.count("?") for sound in sounds.split()}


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
    cdef str written
    cdef Sounds sounds
    cdef int length, cost


@cython.final
cdef class Row:
    """One spelling in a table. Its steps and its pattern are made when a text has its letters."""

    cdef str letters, context, sounds
    cdef list steps
    cdef object match


@cython.final
cdef class Letters:
    """The ways to sound the letters at a place in a decomposed text.

    rows: (letters, the pattern that must match after them, their sounds).
    leading: the vowels that are written before the consonants that they are said after.
    """

    cdef dict by_first
    cdef Inventory inventory
    cdef str leading

    def __init__(self, rows, Inventory inventory not None, str leading=""):
        cdef Row row
        self.by_first, self.inventory, self.leading = {}, inventory, leading
        for letters, context, sounds in [(" ", "", "-"), *rows]:
            row = Row.__new__(Row)
            row.letters, row.context, row.sounds = letters, context, sounds
            self.by_first.setdefault(letters[0], []).append(row)

    cdef Step step(self, str written, int length, int cost):
        cdef Step step = Step.__new__(Step)
        step.written, step.length, step.cost = written, length, cost
        step.sounds = self.inventory.sounds(written)
        return step

    cdef list steps(self, str text, Py_ssize_t at):
        cdef Step onset, more, vowel
        if text[at] not in self.leading:
            return self.listed(text, at)
        # The vowel is said after one consonant, or after two.
        cdef list steps = [], onsets = [self.step("", 1, 0)]
        for _ in range(2):
            onsets = [
                self.joined(onset, more, 0)
                for onset in onsets
                if not text.startswith(" ", at + onset.length)
                for more in self.listed(text, at + onset.length)
            ]
            for onset in onsets:
                rest = text[at] + text[at + onset.length : at + onset.length + 4]
                steps += [self.joined(onset, vowel, 1) for vowel in self.listed(rest, 0)]
        return steps

    cdef Step joined(self, Step one, Step other, int shared_letters):
        length = one.length + other.length - shared_letters
        return self.step(one.written + other.written, length, one.cost + other.cost)

    cdef list listed(self, str text, Py_ssize_t at):
        cdef Row row
        cdef list steps = []
        for row in self.by_first.get(text[at : at + 1], ()):
            if not text.startswith(row.letters, at):
                continue
            length = len(row.letters)
            if row.steps is None:
                row.match = compile_pattern(row.context).match if row.context else None
                costs = costs_of(row.sounds)
                row.steps = [self.step(sound, length, cost) for sound, cost in costs.items()]
            if row.match is None or row.match(text, at + length):
                steps += row.steps
        return steps


@cython.final
cdef class Spelling:
    """A decomposed text, and the steps from those of its letters that a search has reached."""

    cdef str text
    cdef Letters letters
    cdef list found

    def __init__(self, str text not None, Letters letters not None):
        self.text, self.letters = text, letters
        self.found = [None] * len(text) + [[]]

    cdef list steps(self, Py_ssize_t at):
        if self.found[at] is None:
            self.found[at] = self.letters.steps(self.text, at)
        return self.found[at]


cdef struct State:
    void* a
    void* b
    int i, j, last, owed
    short cost, next_in_bucket


@cython.final
cdef class Search:
    """Looks for Latin words in a native spelling. It belongs to one thread."""

    cdef Spelling latin, native
    cdef Inventory inventory
    cdef set found
    cdef int budget, last_letter
    # A hash table of the states that have been reached. They are numbered from 1.
    cdef State* states
    cdef short buckets[BUCKETS]
    cdef short count

    def __cinit__(self, Spelling native not None):
        self.native, self.inventory = native, native.letters.inventory
        self.states = <State*>PyMem_Malloc((MOST_STATES + 2) * sizeof(State))
        if not self.states:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.states)

    def ends(self, list spellings, int start, int budget):
        """Where the native letters from `start` on can end, having said one of the Latin spellings.

        budget: the highest total cost.
        """
        self.found, self.budget = set(), budget
        for self.latin in spellings if 0 <= start < len(self.native.text) else ():
            if self.may_start(start):
                self.last_letter = start + LETTERS_PER_LATIN * (len(self.latin.text) + 1)
                self.count = 0
                memset(self.buckets, 0, sizeof(self.buckets))
                self.go(None, 0, None, start, SILENCE, 0, False)
        return self.found

    cdef bint may_start(self, int start) except -1:
        """A quick test of the first sounds, which rules out most places."""
        cdef Step one, other
        for one in self.latin.steps(0):
            for other in self.native.steps(start):
                if one.sounds is None or other.sounds is None:
                    return True
                if self.inventory.cost(other.sounds, one.sounds.first) < NEVER:
                    return True
        return False

    cdef bint is_cheapest(self, State new) noexcept:
        """Records a state, and says whether it has not been reached at this cost or less."""
        cdef size_t mixed = (<size_t>new.a >> 4) + (<size_t>new.b >> 3) + new.last
        cdef short* bucket = &self.buckets[(mixed + 31 * new.i + 101 * <size_t>new.j) % BUCKETS]
        cdef State* old
        cdef short number = bucket[0]
        while number:
            old = &self.states[number]
            if (
                old.i == new.i and old.j == new.j and old.a == new.a and old.b == new.b
                and old.last == new.last and old.owed == new.owed
            ):
                if old.cost <= new.cost:
                    return False
                old.cost = new.cost
                return True
            number = old.next_in_bucket
        self.count += 1
        new.next_in_bucket, bucket[0] = bucket[0], self.count
        self.states[self.count] = new
        return True

    cdef int go(self, Sounds a, int i, Sounds b, int j, int last, int cost, bint owed) except -1:
        """Reads on from Latin letter i and native letter j, after the unmatched sounds a and b.

        last: the sound before. Either side may repeat it, as doubled letters and long vowels do.
        owed: a vowel has just gone unwritten, so the word cannot end here.
        """
        cdef Inventory inventory = self.inventory
        cdef Step step
        cdef int sound = SILENCE if a is None else a.first
        if cost > self.budget or j > self.last_letter or self.count > MOST_STATES:
            return 0
        if not self.is_cheapest(State(<void*>a, <void*>b, i, j, last, owed, cost, 0)):
            return 0
        if a is None and i < len(self.latin.text):
            for step in self.latin.steps(i):
                self.go(step.sounds, i + step.length, b, j, last, cost + step.cost, owed)
            return 0
        if a is not None:
            if sound == last:
                self.go(a.rest, i, b, j, last, cost, owed)
            elif last != SILENCE:
                self.go(a.rest, i, b, j, sound, cost + inventory.unwritten_costs[sound], True)
        elif b is None and not owed:
            self.found.add(j)
        if b is None:
            for step in self.native.steps(j):
                if step.sounds is None or NEVER > min(
                    inventory.cost(step.sounds, last), inventory.cost(step.sounds, sound)
                ):
                    self.go(a, i, step.sounds, j + step.length, last, cost + step.cost, owed)
            return 0
        self.go(a, i, b.rest, j, last, cost + inventory.cost(b, last), owed)
        if a is not None:
            self.go(a.rest, i, b.rest, j, sound, cost + inventory.cost(b, sound), False)
        return 0
