"""What readers yield, and what the scorer takes. The stub has the fields' types.

A run makes millions of these. They are compiled, and hidden from the garbage collector since they
hold no cycles, which makes them several times cheaper than Python's dataclasses.
"""

cimport cython

import copyreg
import dataclasses


@cython.no_gc
@cython.dataclasses.dataclass
cdef class Segment:
    """A stretch of transcript. It is a dataclass, of which only `text` must be given.

    Attributes:
        text: what was said.
        id, speaker, language, recording, channel, dataset: labels, where the format has them.
        start, end: its times, in seconds.
        columns: a table row's cells, by name.
        file, line: where it was read. Lines count from 1.
        alternations: the text may hold its author's markup, `{ a / b / @ }` and `(optional)`.
        ignored: nothing that was said between `start` and `end` is to be scored.
        attached: no space parts it from the segment before, as with the timed words of Japanese.
        other_references: further transcripts of this speech, as in a `Pair`.
    """

    text: object
    id: object = None
    start: object = None
    end: object = None
    speaker: object = None
    language: object = None
    columns: object = None
    line: object = None
    file: object = None
    recording: object = None
    channel: object = None
    alternations: object = False
    ignored: object = False
    attached: object = False
    dataset: object = None
    other_references: object = ()

    def with_text(self, text):
        """Returns a copy that has another `text`."""
        return Segment(
            text, self.id, self.start, self.end, self.speaker, self.language, self.columns,
            self.line, self.file, self.recording, self.channel, self.alternations, self.ignored,
            self.attached, self.dataset, self.other_references,
        )

    def __reduce__(self):
        return _reduce(self)


@cython.no_gc
@cython.dataclasses.dataclass
cdef class Pair:
    """A reference and the hypothesis that is aligned with it.

    Where a side has segments, its text is theirs, in order, with one line feed before each that
    is not attached. That is how a place in the text leads back to a line, a speaker and a time.

    Attributes:
        reference, hypothesis: the two texts, as they were written.
        id, language, dataset: labels, where the input has them.
        columns: the other cells of a table's row, by name.
        reference_segments, hypothesis_segments: the pieces of each text, with speakers and times.
        reference_file, hypothesis_file: where each was read.
        alternations: the reference may hold its author's markup, as in a `Segment`.
        other_references: further transcripts of the same speech. The hypothesis may follow any of
            them at each place, and N stays that of `reference`.
    """

    reference: object
    hypothesis: object
    id: object = None
    language: object = None
    columns: object = None
    reference_segments: object = ()
    hypothesis_segments: object = ()
    reference_file: object = None
    hypothesis_file: object = None
    alternations: object = False
    other_references: object = ()
    dataset: object = None

    def __reduce__(self):
        return _reduce(self)


cdef tuple _reduce(instance):
    """For pickle and copy. Cython's own way would lose the fields of a subclass that has slots."""
    fields = {each.name: getattr(instance, each.name) for each in dataclasses.fields(instance)}
    return copyreg.__newobj__, (type(instance),), (getattr(instance, "__dict__", None), fields)


# Cython leaves `kw_only` unset, and a subclass that is a dataclass would take that for true.
for _field in (*dataclasses.fields(Segment), *dataclasses.fields(Pair)):
    _field.kw_only = False
