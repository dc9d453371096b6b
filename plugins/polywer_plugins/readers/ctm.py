"""sclite's ctm: recording, channel, start, duration, a word, and an optional confidence.

Later versions add the word's type and its speaker.
"""

from collections.abc import Iterator

from polywer.plugin import Fit, Segment, Source
from polywer_plugins.readers.common import nist
from polywer_plugins.readers.common.nist import number_in

_MARKS = {"<ALT_BEGIN>": "{", "<ALT>": "/", "<ALT_END>": "}"}
_UNKNOWN = ("NA", "<NA>", "NULL", "UNKNOWN")


def recognize(source: Source) -> Fit:
    return nist.fit(source, ".ctm", slice(2, 4), lambda fields: _times(fields) is not None)


def read(source: Source) -> Iterator[Segment]:
    pieces: list[str] = []  # of the alternation that is open
    words: list[Segment] = []
    depth = number = 0
    for number, line in nist.records(source.lines()):
        fields = line.split()
        if mark := "<" in line and len(fields) > 4 and _MARKS.get(fields[4].upper()):
            if mark != "{" and not depth:
                raise source.error(f"{fields[4]} comes without an <ALT_BEGIN>.", number)
            pieces += ["@", mark] if mark != "{" and pieces[-1] in "{/" else [mark]
            depth += {"{": 1, "/": 0, "}": -1}[mark]
            if not depth:
                yield from _alternation(pieces, words)
                pieces, words = [], []
        elif depth:
            words.append(_word(source, number, fields))
            pieces.append(words[-1].text)
        else:
            yield _word(source, number, fields)
    if depth:
        raise source.error("an <ALT_BEGIN> has no <ALT_END>. Is the file cut short?", number)


def _times(fields: list[str]) -> tuple[float, float] | None:
    """The start and the duration, or None if the fields are not those of a word."""
    if not 5 <= len(fields) <= 8:
        return None
    if len(fields) > 5 and number_in(fields[5]) is None and fields[5].upper() not in _UNKNOWN:
        return None
    start, duration = number_in(fields[2]), number_in(fields[3])
    return None if start is None or duration is None else (start, duration)


def _word(source: Source, number: int, fields: list[str]) -> Segment:
    if (times := _times(fields)) is None:
        raise source.error(
            "the line should be: recording channel start duration word, and perhaps a confidence.",
            number,
        )
    start, duration = times
    speaker = fields[7] if len(fields) == 8 and fields[7].upper() not in _UNKNOWN else None
    return Segment(
        nist.words(source, fields[4]),
        start=start,
        end=start + duration,
        speaker=speaker,
        line=number,
        recording=fields[0],
        channel=fields[1],
    )


def _alternation(pieces: list[str], words: list[Segment]) -> Iterator[Segment]:
    """One segment in the markup of trn. As in sclite, its time is that of its latest word."""
    if words:
        latest = max(words, key=lambda word: (word.start or 0.0) + (word.end or 0.0))
        latest.text, latest.alternations = " ".join(pieces), True
        yield latest
