# cython: boundscheck=False, wraparound=False
"""A rule made ready to run: each stage lists the edits that its rule would make to a text."""

cimport cython

from polywer.normalize.changes cimport small_edits
from polywer.normalize.triggers cimport KNOWN, Follower, Triggers
from polywer.support.strings cimport is_space, remember

import sys
from collections.abc import Mapping

from polywer.normalize.triggers import follower_of, members_of

cdef enum:
    LONGEST_REMEMBERED = 24

# All that `is_space` takes. The last is U+3000.
cdef str SPACES = "".join([chr(point) for point in range(0x3001) if is_space(point)])


cdef class Stage:
    cdef list find(self, Piece piece):
        """(start, end, replacement) in order, or None."""
        raise NotImplementedError


@cython.final
cdef class CharacterStage(Stage):
    cdef object replace
    cdef dict answers
    cdef bint in_bulk
    cdef Py_ssize_t runs_asked

    def __init__(self, rule, Triggers triggers):
        listed = isinstance(rule.replace, Mapping)
        among = frozenset(rule.replace) if listed else rule.among or r"[\s\S]"
        members = among if listed else members_of(among)
        self.wakes = triggers.add_own([members])
        self.replace = rule.replace.__getitem__ if listed else rule.replace
        self.answers = {}
        self.in_bulk = rule.in_bulk
        self.word_local = (
            members.isdisjoint(SPACES) if isinstance(members, frozenset)
            else not members.search(SPACES)
        )

    cdef list find(self, Piece piece):
        cdef Py_ssize_t index, at, point
        cdef list edits = []
        for index in range(piece.flagged_count):
            at = piece.flagged[index]
            point = piece.characters[at]
            if not piece.triggers.masks[point] & self.wakes:
                continue
            replacement = self.answers.get(point, self)
            if replacement is self:
                self.ask(piece.cut(at, at + 1), piece.triggers)
                replacement = self.answers.get(point, self)
            if replacement is not self:
                edits.append((at, at + 1, replacement))
        return edits

    cdef int ask(self, str character, Triggers triggers) except -1:
        """Learns a character's replacement. One that stays as it is wakes the stage no more."""
        cdef Py_UCS4 each
        if self.in_bulk and character != "\n":
            runs = triggers.met[self.runs_asked:]
            self.runs_asked += len(runs)
            met = "".join(runs).replace("\n", "")
            asked = [character] + [each for each in met if triggers.masks[each] & self.wakes]
            answers = self.replace("\n".join(asked)).split("\n")
        else:
            asked, answers = [character], [self.replace(character)]
        for character, replacement in zip(asked, answers, strict=True):
            if replacement == character:
                triggers.masks[ord(character)] &= ~self.wakes
            else:
                self.answers[ord(character)] = replacement
        return 0


@cython.final
cdef class WordStage(Stage):
    cdef object replace
    cdef dict answers  # of a function, since words that differ in case or marks come here as one
    cdef Py_ssize_t longest  # no longer word is replaced

    def __init__(self, rule, Triggers triggers):
        listed = isinstance(rule.replace, Mapping)
        self.replace = rule.replace.get if listed else rule.replace
        self.answers = None if listed else {}
        self.longest = max(map(len, rule.replace), default=0) if listed else sys.maxsize
        self.wakes = triggers.add(rule.holding)
        self.word_local = True

    cdef list find(self, Piece piece):
        cdef Py_UCS4* characters = piece.characters
        cdef Py_ssize_t start, end = 0, index = 0
        cdef list edits = None
        while end < piece.length:
            start = end
            if self.wakes != KNOWN:
                # Only the words that hold a flagged character need be looked at.
                while index < piece.flagged_count and (
                    piece.flagged[index] < end
                    or not piece.triggers.masks[characters[piece.flagged[index]]] & self.wakes
                    or is_space(characters[piece.flagged[index]])
                ):
                    index += 1
                if index == piece.flagged_count:
                    break
                start = end = piece.flagged[index]
                while start and not is_space(characters[start - 1]):
                    start -= 1
            while end < piece.length and not is_space(characters[end]):
                end += 1
            if 0 < end - start <= self.longest:
                word = piece.text() if end - start == piece.length else piece.cut(start, end)
                replacement = self.answer(word)
                if replacement is not None and replacement != word:
                    edits = edits or []
                    edits.append((start, end, replacement))
            end += 1
        return edits

    cdef object answer(self, str word):
        if self.answers is None or len(word) > LONGEST_REMEMBERED:
            return self.replace(word)
        replacement = self.answers.get(word, self)
        if replacement is self:
            replacement = self.replace(word)
            remember(self.answers, word, replacement)
        return replacement


@cython.final
cdef class TextStage(Stage):
    cdef object rewrite

    def __init__(self, rule, Triggers triggers):
        self.rewrite = rule.rewrite
        self.wakes = triggers.add(rule.holding)

    cdef list find(self, Piece piece):
        rewritten = self.rewrite(piece.text())
        if rewritten == piece.text():
            return None
        if piece.traced and isinstance(rewritten, str):
            return small_edits(piece.text(), rewritten)
        return [(0, piece.length, rewritten)]


@cython.final
cdef class EditStage(Stage):
    cdef object find_edits

    def __init__(self, rule, Triggers triggers):
        self.find_edits = rule.find
        self.wakes = triggers.add(rule.holding)

    cdef list find(self, Piece piece):
        return self.find_edits(piece.text())


@cython.final
cdef class EditAtStage(Stage):
    cdef object find_edit
    cdef Follower follower

    def __init__(self, rule, Triggers triggers):
        self.find_edit, self.follower = rule.find, follower_of(rule.followed_by)
        self.wakes = triggers.add(rule.starts)

    cdef list find(self, Piece piece):
        cdef Py_ssize_t index, at, done = 0
        cdef Follower follower = self.follower
        cdef list edits = None
        for index in range(piece.flagged_count):
            at = piece.flagged[index]
            if at < done or not piece.triggers.masks[piece.characters[at]] & self.wakes:
                continue
            if follower is None or follower.stands_at(piece.characters, at + 1, piece.length):
                edit = self.find_edit(piece.text(), at)
                if edit is not None and edit[0] >= done:
                    edits = edits or []
                    edits.append(edit)
                    done = edit[1]
        return edits
