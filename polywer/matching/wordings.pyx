"""A span's wordings as a graph, so that their number may be huge while their size is small."""

cimport cython

from polywer.matching.readings cimport AnyWords, Either, Loose, Numeral
from polywer.support.strings cimport remember

# Parts that may be left out are passed by recursion, which in compiled code has no other limit.
cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char *where) except -1
    void Py_LeaveRecursiveCall()


@cython.final
@cython.no_gc
cdef class Node:
    """Text without spaces, and what comes after it, which is None at the end of a wording.

    A numeral has a node for its value beside those for its words. Two numerals can be read against
    each other only through these value nodes.
    """


@cython.final
@cython.no_gc
cdef class Rest:
    """The `parts` of a wording from `index` on, and what comes `after` them.

    Its nodes are built when a walk reaches it.
    """

    cdef tuple first_nodes(self):
        if self.nodes is None:
            graphs = <Graphs>self.graphs
            try:
                self.nodes = graphs.nodes_from(self.parts, self.index, self.after, self.in_numeral)
            except Exception as error:
                raise graphs.wrap_error(graphs.step, error) from error
        return self.nodes


cdef Node word_node(str text, Rest rest, bint in_numeral):
    cdef Node node = Node.__new__(Node)
    node.text, node.rest, node.in_numeral = text, rest, in_numeral
    node.length = len(text)
    node.first = text[0] if text else ANY
    return node


cdef Node value_node(str value, Rest rest):
    cdef Node node = word_node(value, rest, False)
    node.length, node.first = 1, VALUE
    return node


cdef Node loosened(Node node):
    cdef Node copy = word_node(node.text, node.rest, node.in_numeral)
    copy.length, copy.first, copy.loose = node.length, node.first, True
    return copy


cdef tuple END = (word_node("", None, False),)


@cython.final
cdef class Graphs:
    """Builds and keeps the graphs of one rule's spans. `finish` runs the later rules on a text."""

    def __init__(self, str step, finish, wrap_error):
        self.step, self.finish, self.wrap_error = step, finish, wrap_error
        self.texts, self.graphs, self.tails = {}, {}, {}

    cdef tuple of(self, Readings readings):
        """The nodes that a span's other wordings can start with."""
        wording = readings.others
        if wording is None or isinstance(wording, AnyWords):
            return ()
        nodes = self.graphs.get(readings)
        if nodes is None:
            try:
                wording = wording() if callable(wording) else wording
                nodes = () if wording is None else self.first_nodes(wording, None, False)
            except Exception as error:
                raise self.wrap_error(self.step, error) from error
            remember(self.graphs, readings, nodes)
        return nodes

    cdef tuple first_nodes(self, wording, Rest rest, bint in_numeral):
        """The nodes that `wording` can start with, when it leads on to `rest`."""
        cdef tuple starts
        if isinstance(wording, tuple):
            return self.nodes_from(<tuple>wording or ("",), 0, rest, in_numeral)
        if isinstance(wording, str):
            text = self.texts.get(wording)
            if text is None:
                text = self.finish(wording).replace(" ", "")
                remember(self.texts, wording, text)
            if text:
                return (word_node(text, rest, in_numeral),)
            # Words that a later step drops, as it may the unit "mm", must not make a span optional.
            if any([character.isalnum() for character in <str>wording]):
                return ()
            return END if rest is None else rest.first_nodes()
        if isinstance(wording, Loose):
            starts = self.first_nodes((<Loose>wording).wording, rest, in_numeral)
            return tuple([loosened(start) for start in starts])
        if isinstance(wording, Numeral):
            starts = self.first_nodes((<Numeral>wording).wording, rest, True)
            if in_numeral or all([(<Node>start).loose for start in starts]):
                return starts
            return (value_node((<Numeral>wording).value, rest),) + starts
        if not isinstance(wording, Either):
            raise TypeError(f"{wording!r} is not a str, a tuple, an Either, a Loose or a Numeral")
        cdef list nodes = []
        for option in (<Either>wording).options:
            nodes += self.first_nodes(option, rest, in_numeral)
        # Each empty option brings the nodes of `rest` again, which would multiply in a long chain.
        return tuple(nodes if len(nodes) < 16 else dict.fromkeys(nodes))

    cdef tuple nodes_from(self, tuple parts, Py_ssize_t index, Rest after, bint in_numeral):
        """The first nodes of the parts of a wording from `index` on."""
        cdef Rest rest
        part = parts[index]
        if index + 1 < len(parts):
            rest = Rest.__new__(Rest)
            rest.parts, rest.index, rest.after = parts, index + 1, after
            rest.in_numeral, rest.graphs = in_numeral, <void*>self
            Py_EnterRecursiveCall(" in a wording")
            try:
                return self.first_nodes(part, rest, in_numeral)
            finally:
                Py_LeaveRecursiveCall()
        if not index or not isinstance(part, Either):
            return self.first_nodes(part, after, in_numeral)
        # Several wordings may end in one choice. It gets one set of nodes, so that it is read once.
        nodes = self.tails.get(key := (part, after, in_numeral))
        if nodes is None:
            nodes = self.first_nodes(part, after, in_numeral)
            remember(self.tails, key, nodes)
        return nodes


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
                nodes += (value_node(value, None),)
            if self.solid:
                letters = text[self.start:self.end].replace(" ", "")
                nodes += (word_node(letters, None, value is not None),)
            self.default_nodes = nodes
        return self.default_nodes
