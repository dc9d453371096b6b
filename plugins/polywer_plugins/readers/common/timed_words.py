"""Gives a transcript the times and speakers of a separate list of its words.

The two often differ. The list may lack punctuation, split a word into pieces, or spell out a
number that the transcript has in digits. The transcript is what is scored, so it is only cut.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter

from polywer.plugin import Segment, align

# The scripts and punctuation that are written without spaces: Thai, Lao, Tibetan, Myanmar, Khmer,
# kana and Han.
_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff01-\uff9f\U00020000-\U000323af"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_RUNS = re.compile(r"C+|[SDI]+")
_NO_PUNCTUATION = str.maketrans("", "", '.,?!;:"')
_SPEAKER = attrgetter("speaker")
_PAUSE_SECONDS = 0.5


@cache
def _unit() -> re.Pattern[str]:
    """What may have a time of its own: a word, or one character of those scripts (group 1)."""
    return re.compile(rf"([{_UNSPACED}])|[^\s{_UNSPACED}]+")


def _is_unspaced(character: str) -> bool:
    found = None if character.isascii() else _unit().match(character)
    return bool(found and found[1])


def letters(text: str) -> str:
    """A text's letters and digits in lower case, for telling whether two texts are one."""
    return (text if text.isalnum() else _NOT_LETTERS.sub("", text)).casefold()


def needs_space(before: str, after: str) -> bool:
    """Whether a space is written between two words."""
    return after.isascii() or not (_is_unspaced(before[-1:]) and _is_unspaced(after[:1]))


def join_words(words: Iterable[str]) -> str:
    """The words with spaces between them, except within a script that has none."""
    pieces: list[str] = []
    for word in filter(None, words):
        pieces.append(f" {word}" if pieces and needs_space(pieces[-1], word) else word)
    return "".join(pieces)


def timed(whole: Segment, words: Sequence[Segment]) -> list[Segment]:
    """Cut a transcript into its words.

    whole: the transcript. Its speaker serves for words that have none, and its times if no word
        has any. Its channel and line go to every piece.
    words: the list of words, whose segments are reused.

    Returns segments that, joined, are the transcript again.
    """
    written, listed = whole.text.split(), [word.text for word in words]
    if written != listed:
        if len(written) == len(listed) and _bare(whole.text) == _bare(" ".join(listed)):
            for word, text in zip(words, written, strict=True):
                word.text = text
        else:
            words = _cut(whole.text, words)
    if not words:
        whole.text = whole.text.strip()
        return [whole] if whole.text else []
    if words[0].start is None:
        words[0].start = whole.start
    speaker = words[0].speaker or whole.speaker or next(filter(None, map(_SPEAKER, words)), None)
    channel, line, all_timed = whole.channel, whole.line, True
    for word in words:
        speaker = word.speaker = word.speaker or speaker
        word.channel, word.line = word.channel or channel, word.line or line
        if word.start is None:
            all_timed = False
    pieces = list(words if all_timed else _untimed_merged(words))
    if pieces[-1].end is None:
        pieces[-1].end = whole.end
    return pieces


def in_turns(streams: Iterable[Sequence[Segment]]) -> list[Segment]:
    """Merge what several channels or speakers say, in order of time.

    A turn lasts until its speaker pauses, so the words of people who talk at once are not mixed.
    """
    turns: list[tuple[float, list[Segment]]] = []
    for stream in streams:
        end = None
        for segment in stream:
            start = segment.end if segment.start is None else segment.start
            if end is None or (start is not None and start - end >= _PAUSE_SECONDS):
                segment.attached = False
                turns.append((start or 0.0, []))
            turns[-1][1].append(segment)
            end = segment.end or start or end or 0.0
    turns.sort(key=lambda turn: turn[0])
    return [segment for _, turn in turns for segment in turn]


def _bare(text: str) -> list[str]:
    return text.casefold().translate(_NO_PUNCTUATION).split()


def _cut(text: str, words: Sequence[Segment]) -> list[Segment]:
    keys, owners = [], []
    for word in words:
        for unit in (word.text,) if word.text.isascii() and word.text.isalnum() else _units(word):
            keys.append(unit.casefold())
            owners.append(word)
    if not keys:
        return []
    units = [(key, unit.start()) for unit in _unit().finditer(text) if (key := letters(unit[0]))]
    written = [key for key, _ in units]
    openings = enumerate(owners) if written == keys else _aligned(written, keys, owners)
    pieces: list[Segment] = []
    offsets: list[int] = []
    for index, word in openings:
        if not pieces or word is not pieces[-1]:
            offsets.append(units[index][1] if pieces else 0)
            pieces.append(word)
    for word, start, end in zip(pieces, offsets, [*offsets[1:], len(text)], strict=False):
        word.text = text[start:end].strip()
        word.attached = start > 0 and not text[start - 1].isspace()
    return pieces


def _units(word: Segment) -> Iterator[str]:
    return (key for unit in _unit().finditer(word.text) if (key := letters(unit[0])))


def _aligned(
    written: list[str], keys: list[str], owners: list[Segment]
) -> Iterator[tuple[int, Segment]]:
    """The index of each written unit that a listed word begins or continues, with that word."""
    left = right = 0
    for run in _RUNS.findall(align(written, keys)):
        count, listed = len(run) - run.count("I"), len(run) - run.count("D")
        words = owners[right : right + listed]
        if count == listed:
            yield from enumerate(words, left)
        elif count:
            yield from _shared_out(left, count, words)
        left, right = left + count, right + listed


def _shared_out(first: int, count: int, words: list[Segment]) -> Iterator[tuple[int, Segment]]:
    """Shares `count` written units among listed words that are spelled differently.

    This happens where the text has "25" and the list "twenty five". Each speaker gets one stretch.
    """
    done, previous = 0, None
    for _, group in groupby(words, _SPEAKER):
        own = list(group)
        index = first + done * count // len(words)
        if index != previous:
            own[0].end = own[-1].end
            yield index, own[0]
        done, previous = done + len(own), index


def _untimed_merged(words: Sequence[Segment]) -> Iterator[Segment]:
    """A word without a time joins the one before it, if they have the same speaker."""
    groups: list[list[Segment]] = []
    for word in words:
        if groups and word.start is None and word.speaker == groups[-1][0].speaker:
            groups[-1].append(word)
        else:
            groups.append([word])
    for first, *rest in groups:
        first.text += "".join(word.text if word.attached else f" {word.text}" for word in rest)
        yield first
