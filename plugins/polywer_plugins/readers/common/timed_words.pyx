"""Gives a transcript the times and speakers of a separate list of its words.

The two often differ. The list may lack punctuation, split a word into pieces, or spell out a
number that the transcript has in digits. The transcript is what is scored, so it is only cut.
This is compiled because it visits every character of both.
"""

import re
from itertools import groupby
from operator import attrgetter

from polywer.plugin import align

RUNS = re.compile(r"C+|[SDI]+")
SPEAKER = attrgetter("speaker")


cdef bint is_unspaced(Py_UCS4 character):
    """Whether it is of a script that is written without spaces, or of its punctuation."""
    return (
        0x0E00 <= character <= 0x109F  # Thai, Lao, Tibetan and Myanmar
        or 0x1780 <= character <= 0x17FF  # Khmer
        or 0x3001 <= character <= 0x30FF  # kana, and punctuation
        or 0x3400 <= character <= 0x9FFF  # Han, as are the next two
        or 0xF900 <= character <= 0xFAFF
        or 0x20000 <= character <= 0x323AF
        or 0xFF01 <= character <= 0xFF9F  # fullwidth and halfwidth forms
    )


cpdef str letters(str text):
    """A text's letters and digits in lower case, for telling whether two texts are one."""
    cdef bint has_others = False, may_fold = False
    for character in text:
        has_others |= not character.isalnum()
        may_fold |= character.isupper() or character > 0x7F
    if has_others:
        text = "".join([character for character in text if character.isalnum()])
    return text.casefold() if may_fold else text


cpdef bint needs_space(str before, str after):
    """Whether a space is written between two words."""
    return not (before and after and is_unspaced(before[-1]) and is_unspaced(after[0]))


def join_words(words):
    """The words with spaces between them, except within a script that has none."""
    pieces = []
    for word in filter(None, words):
        pieces.append(f" {word}" if pieces and needs_space(pieces[-1], word) else word)
    return "".join(pieces)


def timed(whole, list words):
    """Cuts a transcript into segments of a word each, which joined are the transcript again.

    whole: the transcript. Its speaker serves for words that have none, and its times if no word
        has any. Its channel and line go to every piece.
    words: the list of words, whose segments are reused.
    """
    if words and whole.text.split() != [word.text for word in words]:
        words = cut(whole.text, words)
    if not words:
        whole.text = whole.text.strip()
        return [whole] if whole.text else []
    if words[0].start is None:
        words[0].start = whole.start
    speaker = words[0].speaker or whole.speaker or next(filter(None, map(SPEAKER, words)), None)
    channel, line = whole.channel, whole.line
    pieces, untimed = [], {}
    for word in words:
        speaker = word.speaker = word.speaker or speaker
        word.channel, word.line = word.channel or channel, word.line or line
        # A word without a time joins the one before it, if they have the same speaker.
        if word.start is None and pieces and speaker == pieces[-1].speaker:
            text = word.text if word.attached else f" {word.text}"
            untimed.setdefault(len(pieces) - 1, []).append(text)
        else:
            pieces.append(word)
    for index, texts in untimed.items():
        pieces[index].text += "".join(texts)
    if pieces[-1].end is None:
        pieces[-1].end = whole.end
    return pieces


cdef list cut(str text, list words):
    """Those of the words that have a part in the text, each with that part as its own text."""
    cdef list written = [], offsets = [], listed = [], owners = []
    add_units(text, written, offsets)
    for word in words:
        add_units(word.text, listed, None)
        while len(owners) < len(listed):
            owners.append(word)
    if not listed:
        return []
    pieces, starts = [], []
    for index, word in enumerate(owners) if written == listed else aligned(written, listed, owners):
        if not pieces or word is not pieces[-1]:
            starts.append(offsets[index] if pieces else 0)
            pieces.append(word)
    cdef Py_ssize_t start, end
    for word, start, end in zip(pieces, starts, [*starts[1:], len(text)]):
        word.text = text[start:end].strip()
        word.attached = start > 0 and not text[start - 1].isspace()
    return pieces


cdef add_units(str text, list units, list offsets):
    """Adds the `letters` of what may have a time of its own: a word, or an unspaced character."""
    cdef Py_ssize_t start = 0, end, length = len(text)
    while start < length:
        end = start + 1
        if not ends_word(text[start]):
            while end < length and not ends_word(text[end]):
                end += 1
        if not text[start].isspace():
            unit = letters(text[start:end])
            if unit:
                units.append(unit)
                if offsets is not None:
                    offsets.append(start)
        start = end


cdef bint ends_word(Py_UCS4 character):
    return character.isspace() or is_unspaced(character)


def aligned(written, listed, owners):
    """The index of each written unit that a listed word begins or continues, with that word."""
    left = right = 0
    for run in RUNS.findall(align(written, listed)):
        count, own = len(run) - run.count("I"), len(run) - run.count("D")
        words = owners[right : right + own]
        if count == own:
            yield from enumerate(words, left)
        elif count:
            yield from shared_out(left, count, words)
        left, right = left + count, right + own


def shared_out(first, count, words):
    """Shares `count` written units among listed words that are spelled differently.

    This happens where the text has "25" and the list "twenty five". Each speaker gets one stretch.
    """
    done, previous = 0, None
    for _, group in groupby(words, SPEAKER):
        own = list(group)
        index = first + done * count // len(words)
        if index != previous:
            own[0].end = own[-1].end
            yield index, own[0]
        done, previous = done + len(own), index
