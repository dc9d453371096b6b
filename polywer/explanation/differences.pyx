"""Walks over a pair's pieces for what is written differently, and names the step behind each."""

cimport cython

from polywer.normalize.changes cimport Change

from bisect import bisect_left
from operator import attrgetter

from polywer.explanation.forgiven import Forgiven, Span

cdef object new_tuple = tuple.__new__


@cython.final
cdef class EditedText:
    """An original text, with the changes that were made to it."""

    cdef readonly str text
    cdef list ordered
    # For each change, the furthest that it or an earlier one reaches.
    cdef list reach

    def __init__(self, str text, changes):
        cdef Change change
        cdef Py_ssize_t reach = 0
        self.text = text
        self.ordered = sorted(changes, key=attrgetter("start"))
        self.reach = []
        for change in self.ordered:
            reach = max(reach, change.end)
            self.reach.append(reach)

    cpdef span(self, Py_ssize_t start, Py_ssize_t end):
        """Without the spaces at its ends."""
        cdef str text = self.text[start:end], kept = text.strip()
        start += text.find(kept)
        return new_tuple(Span, (start, start + len(kept), kept))

    cdef list changes(self, Py_ssize_t start, Py_ssize_t end):
        """Those that overlap a span, or put something in within it or at its ends."""
        cdef Change change
        cdef list found = []
        cdef Py_ssize_t at
        for at in range(bisect_left(self.reach, start), len(self.ordered)):
            change = self.ordered[at]
            if change.start > end:
                break
            if (change.start < end and change.end > start) or start <= change.start == change.end:
                found.append(change)
        return found

    cdef list removed(self, Py_ssize_t start, Py_ssize_t end):
        """The stretches that steps took out between two tokens."""
        cdef Change change
        cdef list stretches = []
        for change in self.changes(start, end):
            if stretches and change.start < stretches[-1][1]:
                stretches[-1][1] = max(stretches[-1][1], change.end)
            else:
                stretches.append([change.start, change.end])
        spans = [self.span(max(first, start), min(last, end)) for first, last in stretches]
        return [span for span in spans if span.text]


def find_forgiven(list pieces, EditedText reference, EditedText hypothesis):
    """In the order of the texts."""
    cdef str ours = reference.text, theirs = hypothesis.text, steps, left_gap, right_gap
    cdef list found = [], left_removed = [], right_removed = []
    cdef Py_ssize_t left, left_end, right, right_end
    cdef Py_ssize_t left_done = 0, right_done = 0, left_hit = 0, right_hit = 0
    cdef bint correct
    ends = ("C", len(ours), len(ours), len(theirs), len(theirs), 0, 0)
    for steps, left, left_end, right, right_end, _, _ in [*pieces, ends]:
        correct = not steps.strip("C")
        left_gap, right_gap = ours[left_done:left].strip(), theirs[right_done:right].strip()
        if not correct or left_gap != right_gap or left_removed or right_removed:
            if left_gap:
                left_removed += reference.removed(left_done, left)
            if right_gap:
                right_removed += hypothesis.removed(right_done, right)
        left_done, right_done = left_end, right_end
        if not correct:
            continue
        if left_removed or right_removed:
            for step, span in unshared(reference, left_removed, right_removed):
                found.append(Forgiven(step, span, Span(right_hit, right_hit, "")))
            for step, span in unshared(hypothesis, right_removed, left_removed):
                found.append(Forgiven(step, Span(left_hit, left_hit, ""), span))
            left_removed, right_removed = [], []
        left_hit, right_hit = left_end, right_end
        if ours[left:left_end] != theirs[right:right_end]:
            one, other = reference.span(left, left_end), hypothesis.span(right, right_end)
            add(found, reference, one, hypothesis, other)
    return found


cdef list unshared(EditedText side, list removed, list others):
    """(step, span) for what was taken out of this text between two hits, but not the other."""
    cdef Change change
    cdef dict shared = {}
    for span in others:
        shared[span.text] = shared.get(span.text, 0) + 1
    found = []
    for span in removed:
        if shared.get(span.text):
            shared[span.text] -= 1
            continue
        changes = side.changes(span.start, span.end)
        dropping = [change for change in changes if not change.after.strip()]
        found.append((decisive(dropping or changes), span))
    return found


cdef int add(list found, EditedText reference, left, EditedText hypothesis, right) except -1:
    if left.text == right.text:
        return 0
    cdef list ours = reference.changes(left.start, left.end)
    cdef list theirs = hypothesis.changes(right.start, right.end)
    cdef list changes = ours + theirs
    if ours and theirs:
        both = {edit(change) for change in ours} & {edit(change) for change in theirs}
        changes = [change for change in changes if edit(change) not in both] or changes
    if not changes:
        return 0
    step = decisive(changes)
    if found:
        # In a count of characters, neighbours that one step forgave are one difference.
        last_step, one, other = found[-1]
        if last_step == step and one.end == left.start and other.end == right.start:
            found.pop()
            left = reference.span(one.start, left.end)
            right = hypothesis.span(other.start, right.end)
    found.append(new_tuple(Forgiven, (step, left, right)))
    return 0


cdef tuple edit(Change change):
    return change.step, change.before, change.after


cdef str decisive(list changes):
    """The step whose reading was taken, else the one that made the largest single edit.

    So "$25" is forgiven by the step that spelled it out, and not by the one that dropped a hyphen.
    """
    cdef Change change, best = changes[0]
    cdef Py_ssize_t size, largest = -1
    if all([change.step is best.step for change in changes]):
        return best.step
    for change in changes:
        size = len(change.before.strip()) + len(change.after.strip())
        if change.matched > best.matched or (change.matched == best.matched and size > largest):
            best, largest = change, size
    return best.step
