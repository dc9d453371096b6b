"""A span's wordings as a graph, so that their number may be huge while their size is small."""

cimport cython

from polywer.matching.readings cimport AnyWords, Either, Loose, Numeral
from polywer.support.strings cimport remember


@cython.final
@cython.no_gc
cdef class Node:
    """Text without spaces, and the nodes that may come next. The last node has neither.

    A numeral has a node for its value beside those for its words. Two numerals can be read against
    each other only through these value nodes.
    """


cdef Node word_node(str text, tuple following, bint in_numeral):
    cdef Node node = Node.__new__(Node)
    node.text, node.following, node.in_numeral = text, following, in_numeral
    node.length = len(text)
    node.first = text[0] if text else ANY
    return node


cdef Node value_node(str value, tuple following):
    cdef Node node = word_node(value, following, False)
    node.length, node.first = 1, VALUE
    return node


cdef Node loosened(Node node):
    cdef Node copy = word_node(node.text, node.following, node.in_numeral)
    copy.length, copy.first, copy.loose = node.length, node.first, True
    return copy


cdef tuple END = (word_node("", None, False),)


@cython.final
cdef class Graphs:
    """Builds and keeps the graphs of one rule's spans. `finish` runs the later rules on a text."""

    def __init__(self, str step, finish, wrap_error):
        self.step, self.finish, self.wrap_error = step, finish, wrap_error
        self.texts, self.graphs = {}, {}

    cdef tuple of(self, Readings readings):
        """The nodes that a span's other wordings can start with."""
        wording = readings.others
        if wording is None or isinstance(wording, AnyWords):
            return ()
        nodes = self.graphs.get(readings)
        if nodes is None:
            try:
                wording = wording() if callable(wording) else wording
                nodes = () if wording is None else self.first_nodes(wording, END, False, {})
            except Exception as error:
                raise self.wrap_error(self.step, error) from error
            remember(self.graphs, readings, nodes)
        return nodes

    cdef tuple first_nodes(self, wording, tuple following, bint in_numeral, dict built):
        """The nodes that `wording` can start with, when it leads on to `following`."""
        cdef tuple starts
        if isinstance(wording, str):
            text = self.texts.get(wording)
            if text is None:
                text = self.finish(wording).replace(" ", "")
                remember(self.texts, wording, text)
            if text:
                return (word_node(text, following, in_numeral),)
            # Words that a later step drops, as it may the unit "mm", must not make a span optional.
            return () if wording and any(map(str.isalnum, wording)) else following
        if isinstance(wording, tuple):
            for part in reversed(<tuple>wording):
                following = self.first_nodes(part, following, in_numeral, built)
            return following
        if isinstance(wording, Loose):
            starts = self.first_nodes((<Loose>wording).wording, following, in_numeral, built)
            return tuple([loosened(start) for start in starts])
        if isinstance(wording, Numeral):
            starts = self.first_nodes((<Numeral>wording).wording, following, True, built)
            if in_numeral or all([(<Node>start).loose for start in starts]):
                return starts
            return (value_node((<Numeral>wording).value, following),) + starts
        if not isinstance(wording, Either):
            raise TypeError(f"{wording!r} is not a str, a tuple, an Either, a Loose or a Numeral")
        # Wordings may share their tails. `following` is kept so that its id is not used again.
        key = (wording, <size_t><void*>following + in_numeral)
        known = built.get(key)
        if known is None:
            nodes = {}
            for option in (<Either>wording).options:
                for node in self.first_nodes(option, following, in_numeral, built):
                    nodes[node] = None
            known = built[key] = (tuple(nodes), following)
        return known[0]


@cython.final
@cython.freelist(32)
cdef class Span:
    """Where a `Readings` stands in a finished text."""

    @property
    def step(self):
        return self.graphs.step

    cdef tuple defaults(self, str text):
        """The nodes for its value, and for a default that must be read whole."""
        cdef tuple nodes = ()
        cdef str value = self.readings.value
        if self.default_nodes is None:
            if value is not None:
                nodes += (value_node(value, END),)
            if self.solid:
                letters = text[self.start:self.end].replace(" ", "")
                nodes += (word_node(letters, END, value is not None),)
            self.default_nodes = nodes
        return self.default_nodes
