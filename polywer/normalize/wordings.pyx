"""A span's wordings as a graph, so that their number may be huge while their size is small."""

cimport cython

from polywer.normalize.rules import AnyWords, Either, Loose, Numeral


@cython.final
@cython.no_gc
cdef class Node:
    """Text without spaces, and the nodes that may come next. The last node has neither."""


cdef Node new_node(str text, tuple following, bint loose=False):
    cdef Node node = Node.__new__(Node)
    node.text = text
    node.length = len(text)
    node.first = text[0] if text else ANY
    node.loose = loose
    node.following = following
    return node


cdef tuple END = (new_node("", None),)


cdef tuple first_nodes(wording, tuple following, finish, dict built):
    """The nodes that `wording` can start with, when it leads on to `following`."""
    cdef Node start
    if isinstance(wording, str):
        text = finish(wording)
        if text:
            return (new_node(text, following),)
        # Words that a later step drops, as it may the unit "mm", must not make a span optional.
        return () if any(map(str.isalnum, wording)) else following
    if isinstance(wording, tuple):
        for part in reversed(<tuple>wording):
            following = first_nodes(part, following, finish, built)
        return following
    if isinstance(wording, Numeral):
        return first_nodes(wording.wording, following, finish, built)
    if isinstance(wording, Loose):
        starts = first_nodes(wording.wording, following, finish, built)
        return tuple([new_node(start.text, start.following, True) for start in starts])
    if not isinstance(wording, Either):
        raise TypeError(f"{wording!r} is not a str, a tuple, an Either or a Loose")
    # Wordings may share their tails. `following` is kept so that its id is not used again.
    key = (wording, id(following))
    if key not in built:
        nodes = {}
        for option in wording.options:
            for node in first_nodes(option, following, finish, built):
                nodes[node] = None
        built[key] = (tuple(nodes), following)
    return built[key][0]


cdef tuple graph(wording, finish):
    if callable(wording):
        wording = wording()
    return () if wording is None or isinstance(wording, AnyWords) else first_nodes(wording, END, finish, {})


@cython.final
cdef class Choice:
    """The ways to read one span of a finished text.

    default: its finished text, or None where that is left to smaller spans and plain words.
    finish: turns a wording into finished text without spaces.
    """

    def __init__(self, str step, readings, str default, bint numeric, finish):
        self.step = step
        self.readings = readings
        self.default = default
        self.numeric = numeric
        self.solid = numeric and default is not None
        self.reference_only = readings.reference_only
        self.finish = finish

    cdef int prepare(self) except -1:
        nodes = graph(self.readings.others, self.finish)
        if self.default is not None:
            nodes += (new_node(self.default.replace(" ", ""), END),)
        for node in nodes:
            self.firsts |= letter_bit((<Node>node).first)
        self.nodes = nodes
        return 0
