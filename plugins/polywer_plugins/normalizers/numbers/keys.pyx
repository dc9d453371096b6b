"""Finds a table's spellings in a text."""

cimport cython
from cpython.mem cimport PyMem_Free

from polywer_plugins.normalizers.numbers.text cimport at, character_bit, inside_word, lowered

cdef extern from "Python.h":
    void* PyMem_Calloc(size_t count, size_t size)

cdef enum:
    LONGEST_WORD = 64


cdef inline int64_t source_of(int32_t node, Py_UCS4 character) noexcept:
    return (<int64_t>node + 1) << 21 | <int64_t>lowered(character)


cdef inline unsigned int opening(Text text, Py_ssize_t place) noexcept:
    """The hash of an ASCII word, or else of one character."""
    if place == text.opening_place and text.limit == text.length:
        return text.opening
    cdef unsigned int letter, mixed = lowered(at(text, place))
    cdef Py_ssize_t end = place + 1
    if 97 <= mixed <= 122:
        while end - place < LONGEST_WORD and 97 <= (letter := lowered(at(text, end))) <= 122:
            mixed, end = mix_in(mixed, letter), end + 1
    if text.limit == text.length:
        text.opening_place, text.opening = place, mixed
    return mixed


@cython.final
cdef class Keys:
    """A trie whose edges are in one open-addressed hash table.

    Spellings in lower case are found in any case, except single letters: 5 g is not 5G.
    """

    def __cinit__(self, spellings):
        cdef str spelling
        cdef Py_UCS4 character
        cdef Edge* edge
        cdef int32_t node, nodes = 0
        cdef unsigned int bit
        self.spellings = [spelling for spelling in spellings if spelling]
        self.longest = max(map(len, self.spellings), default=0)
        self.mask = (1 << (3 * sum(map(len, self.spellings)) // 2 + 1).bit_length()) - 1
        self.edges = <Edge*>PyMem_Calloc(self.mask + 1, sizeof(Edge))
        if self.edges == NULL:
            raise MemoryError
        for spelling in self.spellings:
            bit = opening_bit(opening(Text(spelling, True), 0))
            self.openings[bit >> 3] |= 1 << (bit & 7)
            self.firsts |= character_bit(spelling[0])
            node = 0
            for character in spelling:
                edge = self.slot(node, character)
                if not edge.source:
                    nodes += 1
                    edge.source, edge.target = source_of(node, character), nodes
                node = edge.target
            edge.ends_key = True
            edge.in_any_case |= len(spelling) > 1 and spelling == spelling.lower()
        self.exact = frozenset(self.spellings)

    def __dealloc__(self):
        PyMem_Free(self.edges)

    cdef Edge* slot(self, int32_t node, Py_UCS4 character) noexcept:
        """The edge from a node by a character, or the empty slot where it would be."""
        cdef int64_t source = source_of(node, character)
        cdef int64_t index = (<unsigned long long>source * 0x9e3779b97f4a7c15ULL >> 40) & self.mask
        while self.edges[index].source and self.edges[index].source != source:
            index = (index + 1) & self.mask
        return &self.edges[index]

    cdef Py_ssize_t longest_at(self, Text text, Py_ssize_t start, Py_ssize_t below) except -2:
        """The last end before `below` of a spelling at `start`, or -1. It never cuts a word."""
        cdef Py_ssize_t end, found = -1
        cdef int32_t node = 0
        cdef Edge* edge
        # Most words open no spelling, and this spares them the trie.
        if not may_open(self, opening(text, start)):
            return -1
        for end in range(start + 1, min(below, text.limit + 1)):
            edge = self.slot(node, at(text, end - 1))
            if not edge.source:
                break
            if edge.ends_key and not inside_word(text, end):
                if edge.in_any_case or text.text[start:end] in self.exact:
                    found = end
            node = edge.target
        return found
