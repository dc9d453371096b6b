"""Maps tokens and paths back to the original texts. Offsets are in code points."""

cimport cython
from cpython.unicode cimport Py_UNICODE_TOLOWER

from collections import namedtuple

_FIELDS = (
    "operations reference_start reference_end hypothesis_start hypothesis_end "
    "reference_token hypothesis_token"
)


class Piece(namedtuple("Piece", _FIELDS)):
    """See spans.pyi."""

    __slots__ = ()

    @property
    def reference_span(self):
        return self.reference_start, self.reference_end

    @property
    def hypothesis_span(self):
        return self.hypothesis_start, self.hypothesis_end


cdef object new_tuple = tuple.__new__

cdef enum:
    # So that a long text without errors can still be cut into passages.
    LONGEST_RUN = 40


def token_places(str text, tokens):
    """The starts and the ends of a text's tokens."""
    cdef str token
    cdef list starts = [], ends = []
    cdef Py_ssize_t at = 0, size, length = len(text)
    for token in tokens:
        while at < length and text[at].isspace() and not text.startswith(token, at):
            at += 1
        size = len(token)
        if not text.startswith(token, at):
            # A tokenizer may mark its tokens, as SentencePiece does the start of a word.
            size = size - 1 if text.startswith(token[1:], at) else 0
        starts.append(at)
        at += size
        ends.append(at)
    return starts, ends


def unchanged_word_spans(str original, list words):
    """See spans.pyi."""
    cdef list spans = []
    cdef Py_ssize_t at = 0, end, length = len(original)
    for word in words:
        while (end := end_of(word, original, at)) < 0:
            if at == length or original[at].isalnum():
                return None
            at += 1
        if end < length and original[end - 1].isalnum() and original[end].isalnum():
            return None
        spans.append((at, end))
        at = end
    for at in range(at, length):
        if original[at].isalnum():
            return None
    return spans


@cython.boundscheck(False)
@cython.wraparound(False)
cdef inline Py_ssize_t end_of(str word, str text, Py_ssize_t at) except -2:
    """Where a word ends if it starts `at` this offset, in any case. If it does not, -1."""
    cdef Py_ssize_t done = 0, size = len(word), length = len(text)
    cdef Py_UCS4 written, wanted
    while done < size:
        if at == length:
            return -1
        written, wanted = text[at], word[done]
        if wanted == written or wanted == ("'" if written == "’" else Py_UNICODE_TOLOWER(written)):
            done += 1
        elif written > 127 and word.startswith(folded := text[at].casefold(), done):
            done += len(folded)
        else:
            return -1
        at += 1
    return at


def token_spans(traced, list starts, list ends):
    """Changes offsets into a traced text, in place, to offsets into the original text."""
    cdef Py_ssize_t at, start, end
    sources, source_ends = traced.starts, traced.ends
    for at in range(len(starts)):
        start, end = starts[at], ends[at]
        if start < end:
            starts[at], ends[at] = sources[start], source_ends[end - 1]
        else:
            starts[at], ends[at] = traced.source(start, end)
    return starts, ends


cdef class Cursor:
    """Walks over one side's tokens. `start` and `end` span those taken since `mark`."""

    cdef str text
    cdef list starts, ends
    cdef Py_ssize_t token, first, start, end

    def __init__(self, str text, list starts, list ends):
        self.text, self.starts, self.ends = text, starts, ends

    cdef void mark(self) noexcept:
        self.first = self.token
        self.start = self.end

    cdef int take(self) except -1:
        if self.token == self.first:
            self.start = max(self.end, <Py_ssize_t>self.starts[self.token])
        self.end = max(self.end, <Py_ssize_t>self.ends[self.token])
        self.token += 1
        return 0

    cdef bint is_inside_span(self) except -1:
        if not 0 < self.token < len(self.starts):
            return False
        return <Py_ssize_t>self.starts[self.token] < self.end

    cdef str taken(self):
        return self.text[self.start:self.end]

    cdef str gap(self):
        return self.text[self.end:<Py_ssize_t>self.starts[self.token]]


def cut_path(str path, reference, hypothesis):
    """Each side is its original text, and its tokens' starts and ends there.

    The path is cut wherever no span of an original has tokens on both sides of the cut. Hits that
    are written alike are then joined, as far as the next punctuation.
    """
    cdef Cursor left = Cursor(*reference), right = Cursor(*hypothesis)
    cdef list pieces = []
    cdef Py_ssize_t at = 0, first, length = len(path)
    cdef Py_ssize_t run = -1, run_left = 0, run_right = 0, token_left = 0, token_right = 0
    cdef Py_ssize_t left_end, right_end
    cdef Py_UCS4 step
    cdef bint plain, adjoins
    cdef str gap
    while at < length:
        first, left_end, right_end = at, left.end, right.end
        adjoins = False
        if run >= 0 and path[at] == "C" and at - run < LONGEST_RUN:
            gap = left.gap()
            adjoins = (not gap or gap == " ") and gap == right.gap()
        left.mark()
        right.mark()
        plain = True
        while True:
            step = path[at]
            plain &= step == "C"
            if step != "I":
                left.take()
            if step != "D":
                right.take()
            at += 1
            if at == length or not (left.is_inside_span() or right.is_inside_span()):
                break
        plain = plain and left.taken() == right.taken()
        if run >= 0 and not (plain and adjoins):
            pieces.append(new_tuple(Piece, (
                path[run:first], run_left, left_end, run_right, right_end, token_left, token_right
            )))
            run = -1
        if not plain:
            pieces.append(new_tuple(Piece, (
                path[first:at], left.start, left.end, right.start, right.end, left.first,
                right.first,
            )))
        elif run < 0:
            run, run_left, run_right = first, left.start, right.start
            token_left, token_right = left.first, right.first
    if run >= 0:
        pieces.append(new_tuple(Piece, (
            path[run:], run_left, left.end, run_right, right.end, token_left, token_right
        )))
    return pieces
