"""Finds the stretches of two texts, at a run of errors, that are read alike."""

cimport cython

from functools import lru_cache

from polywer_plugins import sudachi

from .words import TO_KATAKANA, are_spellings, doubled, word_of

cdef enum:
    # In characters: the context that Sudachi is shown, and how far the sides may be out of step.
    CONTEXT = 6
    DRIFT = 40
    # A longer run is analysed in pieces, since Sudachi caps its input.
    LONGEST_RUN = 4000
    LONGEST_OKURIGANA = 2
    MOST_WORDS = 4


cdef inline bint is_kana(Py_UCS4 letter) noexcept:
    return "ぁ" <= letter <= "ヿ"


cdef Py_ssize_t count_kana(str text) noexcept:
    cdef Py_ssize_t count = 0
    for letter in text:
        count += is_kana(letter)
    return count


@cython.final
cdef class Side:
    """A short text, cut into words. A word is looked up only if the search reaches it.

    taken: the words that the search has read so far.
    """

    cdef str text
    cdef dict morphemes, words
    cdef list taken

    def __init__(self, str text):
        # Sudachi takes only valid UTF-8, so a lone surrogate becomes a question mark.
        self.text = text.encode(errors="replace").decode()
        self.morphemes, self.words, self.taken = {}, {}, []
        cdef Py_ssize_t start = 0, end
        for morpheme in sudachi.morphemes(self.text):
            end = morpheme.end()
            if end > start:
                self.morphemes[start] = morpheme, end
            start = end

    cdef bint is_doubled(self, Py_ssize_t at) except -1:
        cdef str text = self.text
        return at + 1 < len(text) and text[at] == text[at + 1] and not is_kana(text[at])

    cdef list words_at(self, Py_ssize_t at):
        if at not in self.words:
            words = self.words[at] = []
            if at in self.morphemes:
                morpheme, end = self.morphemes[at]
                words.append(word_of(morpheme, self.text[at:end]))
                if self.is_doubled(at):
                    words.append(doubled(words[0]))
        return self.words[at]

    cdef list starts(self, Py_ssize_t start, Py_ssize_t end):
        """The first kana and the offset of each word in a run, or beside it."""
        cdef Py_ssize_t at, word_end
        cdef list starts = []
        for at, (_, word_end) in self.morphemes.items():
            if at <= end and (word_end >= start or (at + 2 >= start and self.is_doubled(at))):
                firsts = {said[0]: None for word in self.words_at(at) for said in word.readings}
                starts += [(first, at) for first in firsts]
        return starts


cdef int read_on(
    Side behind, Py_ssize_t at, Side ahead, Py_ssize_t ahead_at, str owed, Side left, list ends
) except -1:
    """Reads words from the side that is `behind` by the kana `owed`, until both have said the same.

    Each time they have, `ends` gets the two offsets and the two lists of words, `left`'s first.
    """
    cdef str reading
    cdef Py_ssize_t end
    if len(behind.taken) == MOST_WORDS:
        return 0
    for word in behind.words_at(at):
        end = at + len(word.surface)
        behind.taken.append(word)
        for reading in word.readings:
            if reading == owed:
                right = ahead if behind is left else behind
                ends.append((
                    (end, ahead_at) if behind is left else (ahead_at, end),
                    (left.taken.copy(), right.taken.copy()),
                ))
            elif owed.startswith(reading):
                read_on(behind, end, ahead, ahead_at, owed[len(reading):], left, ends)
            elif reading.startswith(owed):
                read_on(ahead, ahead_at, behind, end, reading[len(owed):], left, ends)
        behind.taken.pop()
    return 0


@lru_cache(maxsize=2000)
def spellings(str one, start, end, str other, other_start, other_end):
    """The stretches of two short texts, at a run of errors, that are spellings of one word."""
    cdef Side left = Side(one), right = Side(other)
    cdef Py_ssize_t at, other_at
    cdef dict facing = {}
    cdef list found = []
    for first, other_at in right.starts(other_start, other_end):
        facing.setdefault(first, []).append(other_at)
    for first, at in left.starts(start, end):
        for other_at in facing.get(first, ()):
            if abs(other_at - <double>(at * len(other)) / len(one)) > DRIFT:
                continue
            homophones = []
            read_on(left, at, right, other_at, "", left, homophones)
            for (until, other_until), words in homophones:
                if one[at:until] != other[other_at:other_until] and are_spellings(*words):
                    found.append((at, until, other_at, other_until))
    return found


cdef bint may_be_spelling(str before, str run, str other) except -1:
    """A quick test. Without a kanji in it, a run is okurigana, or one kana against the other."""
    if count_kana(run) + count_kana(other) < len(run) + len(other):
        return bool(run and other)
    if not (run and other):
        return count_kana(before) < len(before)
    return not set(run.translate(TO_KATAKANA)).isdisjoint(other.translate(TO_KATAKANA))


cpdef list find(
    str reference, Py_ssize_t start, Py_ssize_t end,
    str hypothesis, Py_ssize_t other_start, Py_ssize_t other_end,
):
    """The offsets, in both texts, of each word at a run of errors that has two spellings."""
    cdef str run = reference[start:end], other = hypothesis[other_start:other_end]
    if len(run) == len(other) and run.translate(TO_KATAKANA) == other.translate(TO_KATAKANA):
        return [(start, end, other_start, other_end)]
    if max(len(run), len(other)) > LONGEST_RUN:
        middle, other_middle = (start + end) // 2, (other_start + other_end) // 2
        first_half = find(reference, start, middle, hypothesis, other_start, other_middle)
        return first_half + find(reference, middle, end, hypothesis, other_middle, other_end)
    if not may_be_spelling(reference[max(start - LONGEST_OKURIGANA, 0) : start], run, other):
        return []
    i, j = max(start - CONTEXT, 0), max(other_start - CONTEXT, 0)
    left, right = reference[i : end + CONTEXT], hypothesis[j : other_end + CONTEXT]
    found = spellings(left, start - i, end - i, right, other_start - j, other_end - j)
    return [(a + i, b + i, c + j, d + j) for a, b, c, d in found]
