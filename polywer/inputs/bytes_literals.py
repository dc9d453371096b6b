"""Texts that a script saved as Python prints bytes, such as b'one two'.

TensorFlow's and HDF5's strings are bytes, and are often written out without being decoded.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from polywer.values.segments import Segment

_ESCAPE = r"""\\[\\'"nrt]|\\x[\da-f]{2}"""
_LITERAL = re.compile(rf"""\s*b(?:'((?:[^'\\]|{_ESCAPE})*+)'|"((?:[^"\\]|{_ESCAPE})*+)")\s*""")
_SAMPLE = 100


def with_bytes_decoded(segments: Iterable[Segment]) -> Iterator[Segment]:
    """Decodes the texts, and the cells of each column, where most of the first ones are literals.

    A lone one may be a sentence, as in Maltese: "b'hekk ma jistax jisma'".
    """
    rest = iter(segments)
    sample = list(islice(rest, _SAMPLE))
    in_texts = _are_literals([segment.text for segment in sample])
    rows = [segment.columns for segment in sample if segment.columns]
    columns = [name for row in rows[:1] for name in row if _are_literals(r.get(name) for r in rows)]

    def decode(segment: Segment) -> Segment:
        if in_texts:
            segment.text = _decoded(segment.text)
        if row := segment.columns:
            texts = (name for name in columns if isinstance(row.get(name), str))
            segment.columns = {**row, **{name: _decoded(row[name]) for name in texts}}
        return segment

    return map(decode, chain(sample, rest)) if in_texts or columns else chain(sample, rest)


def _are_literals(values: Iterable[object]) -> bool:
    texts = [value for value in values if isinstance(value, str) and value.strip()]
    literals = list(filter(_LITERAL.fullmatch, texts))
    return 2 * len(literals) > len(texts) or any("\\x" in text for text in literals)


def _decoded(text: str) -> str:
    if not (found := _LITERAL.fullmatch(text)):
        return text
    inner = found[1] or found[2] or ""
    try:
        return inner.encode().decode("unicode_escape").encode("latin-1").decode()
    except UnicodeError:
        return text
