# cython: auto_pickle=False
"""One pair as a metric observes it. Each part is worked out when it is first asked for.

It is compiled because a metric makes a view of every pair. pair_view.pyi documents the members.
"""

cimport cython

from bisect import bisect_left, bisect_right
from collections import namedtuple

from polywer.align import Split
from polywer.errors import InputError
from polywer.measuring.batch import Batch
from polywer.measuring.grouping import group_errors
from polywer.measuring.spans import unchanged_word_spans
from polywer.values.joined import Joined, join

PathIndex = namedtuple("PathIndex", "left right reference_steps hypothesis_steps", module=__name__)

cdef object WORDS = Split.WORDS
_FIELDS = {"speakers": "speaker", "times": "start", "end times": "end"}
_REMEDIES = {
    "speakers": "stm, SegLST or nlp, subtitles with voices, or a table with a speaker column",
    "times": "subtitles, ctm, stm or SegLST, or a table with start and end columns",
}


@cython.final
cdef class Side:
    cdef readonly object given, text, segments, role
    cdef readonly Side whole
    cdef object _batch, _index, _tokens, _places, _sources, _joined, _starts_by_identity
    cdef list _starts, _ends

    @property
    def tokens(self):
        if self._tokens is None:
            self._tokens = self._batch.unit.tokens(self.text)
        return self._tokens

    cdef int _place_tokens(self) except -1:
        if self._starts is None:
            self._starts, self._ends = self._batch.unit.places(self.text, self.tokens)
        return 0

    @property
    def places(self):
        if self._places is None:
            self._place_tokens()
            self._places = list(zip(self._starts, self._ends))
        return self._places

    @property
    def sources(self):
        if self._sources is None:
            self._sources = self._find_sources()
        return self._sources

    cdef list _find_sources(self):
        texts, unit = self._batch.texts, self._batch.unit
        # The trace of a step that is a plain function may give a word the marks beside it.
        if unit.split is WORDS and not texts.function_steps:
            spans = unchanged_word_spans(self.given, self.tokens)
            if spans is not None:
                return spans
        traced = texts.trace_side(self._index, self.role == "hypothesis")
        return list(zip(*unit.sources(traced, self.tokens)))

    def covering(self, start, end):
        self._place_tokens()
        first = bisect_right(self._ends, start)
        return range(first, bisect_left(self._starts, end, first))

    def scored(self, tokens):
        if not tokens:
            return ""
        self._place_tokens()
        return self.text[self._starts[tokens[0]]:self._ends[tokens[-1]]]

    def written(self, tokens):
        start, end = self.source(tokens)
        return self.given[start:end]

    def source(self, tokens):
        if tokens:
            return self.sources[tokens[0]][0], self.sources[tokens[-1]][1]
        end = self.sources[tokens.start - 1][1] if tokens.start else 0
        return end, end

    def gap(self, Py_ssize_t token):
        sources = self.sources
        start = sources[token - 1][1] if token else 0
        return self.given[start:sources[token][0] if token < len(sources) else None]

    @property
    def joined(self):
        if self._joined is None:
            self._joined = Joined(self.segments)
        return self._joined

    def origin(self, offset):
        cdef Side whole = self.whole
        if whole is None or not self.segments:
            return offset
        if whole._starts_by_identity is None:
            whole._starts_by_identity = dict(zip(map(id, whole.segments), whole.joined.starts))
        index = self.joined.index(offset)
        start = whole._starts_by_identity[id(self.segments[index])]
        return whole.origin(start + offset - self.joined.starts[index])

    def require(self, need, metric, *, throughout=True):
        worded = [segment for segment in self.segments if segment.text.strip()]
        bare = [segment for segment in worded if getattr(segment, _FIELDS[need]) is None]
        some = len(bare) < len(worded)
        if not self.given.strip() or (some and not (bare and throughout)):
            return
        place = (bare[0].file if bare else None) or f"the {self.role}"
        if some:
            line = f", line {bare[0].line}" if bare[0].line else ""
            raise InputError(
                f"{place}{line}: {metric} needs {need} throughout, and {bare[0].text[:40]!r} has "
                "none. Fill them in."
            )
        raise InputError(
            f"{metric} needs {need} on both sides, and {place} has none. Give "
            f"{_REMEDIES[need.split()[-1]]}."
        )


cdef Side new_side(batch, index, role, given, text, segments):
    cdef Side side = Side.__new__(Side)
    side._batch, side._index, side.role = batch, index, role
    side.given, side.text, side.segments = given, text, segments
    return side


@cython.final
cdef class PairView:
    cdef readonly object pair
    cdef readonly Side reference, hypothesis
    cdef object _batch, _index, _path, _groups, _path_index

    def __init__(self, batch, index, PairView whole=None):
        texts = batch.texts
        self._batch, self._index = batch, index
        self.pair = pair = texts.pairs[index]
        self.reference = new_side(
            batch, index, "reference", pair.reference, texts.references[index],
            pair.reference_segments,
        )
        self.hypothesis = new_side(
            batch, index, "hypothesis", pair.hypothesis, texts.hypotheses[index],
            pair.hypothesis_segments,
        )
        if whole is not None:
            self.reference.whole, self.hypothesis.whole = whole.reference, whole.hypothesis

    @property
    def path(self):
        if self._path is None:
            ours, theirs = self.reference, self.hypothesis
            if ours.text == theirs.text and self._index not in self._batch.texts.marked:
                self._path = "C" * len(ours.tokens)
            else:
                self._path = self._batch.operations(self._index, ours.tokens, theirs.tokens)
        return self._path

    @property
    def has_errors(self):
        if self.reference.text == self.hypothesis.text:
            return False
        return bool(self.path.strip("C"))

    @property
    def path_index(self):
        cdef list left = [0], right = [0], ours = [], theirs = []
        cdef Py_ssize_t at
        cdef Py_UCS4 step
        if self._path_index is None:
            for at, step in enumerate(<str>self.path):
                if step != "I":
                    ours.append(at)
                if step != "D":
                    theirs.append(at)
                left.append(len(ours))
                right.append(len(theirs))
            self._path_index = PathIndex(left, right, ours, theirs)
        return self._path_index

    @property
    def groups(self):
        if self._groups is None:
            self._groups = group_errors(self.path, self.reference.tokens, self.hypothesis.tokens)
        return self._groups

    def heard_as(self, tokens):
        return range(self._heard_as(tokens[0]).start, self._heard_as(tokens[-1]).stop)

    cdef object _heard_as(self, token):
        after = bisect_right(self.groups, token, key=_first_token)
        ours, theirs = self.groups[after - 1] if after else (range(0), range(0))
        if token in ours:
            return theirs
        # Only hits lie between the last group and this token.
        hit = theirs.stop + token - ours.stop
        return range(hit, hit + 1)

    def steps(self, path=None, *, bint hits=True):
        cdef Py_ssize_t left = 0, right = 0, left_end, right_end
        cdef Py_UCS4 step
        cdef str letters = self.path if path is None else path
        for step in letters:
            left_end, right_end = left + (step != "I"), right + (step != "D")
            if hits or step != "C":
                yield step, range(left, left_end), range(right, right_end)
            left, right = left_end, right_end

    def partners(self, path=None):
        cdef dict found = {}
        cdef Py_ssize_t left = 0, right = 0
        cdef Py_UCS4 step
        cdef str letters = self.path if path is None else path
        for step in letters:
            if step in "CS":
                found[left] = right
            left, right = left + (step != "I"), right + (step != "D")
        return found

    def tokens_of(self, stretches):
        texts = self._batch.texts
        return self._batch.unit.tokenize(
            [texts.for_pair(join(None, segments, [])).references[0] for segments in stretches]
        )

    def part(self, reference, hypothesis):
        texts = self._batch.texts.for_pair(join(self.pair.id, reference, hypothesis))
        return PairView(Batch(texts, self._batch.unit), 0, self)


def _first_token(group):
    return group.reference.start
