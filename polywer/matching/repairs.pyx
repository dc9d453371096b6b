"""What is tried in a window after its bridges: other spellings, empty spans and unequal values."""

from polywer.matching.readings cimport AnyWords
from polywer.matching.side cimport (
    HOLDS_VALUE, IN_VALUED, end_of, letter, skip_space, token_marks,
)
from polywer.matching.window cimport Match, errors_in
from polywer.matching.wordings cimport Span


cdef int match_alike(Window window, str step, find, uint64_t* masks, uint64_t wanted) except -1:
    """Asks an `Alike` rule about each run of errors whose characters have every `wanted` bit."""
    cdef Side left = window.left, right = window.right
    cdef Py_ssize_t i0, i1, j0, j1
    cdef Match match
    if not holds(window, window.i0, window.i1, window.j0, window.j1, masks, wanted):
        return 0
    for i0, i1, j0, j1 in error_runs(window):
        if holds(window, i0, i1, j0, j1, masks, wanted):
            for stretch in find(
                left.text, left.starts[i0], end_of(left, i0, i1),
                right.text, right.starts[j0], end_of(right, j0, j1),
            ):
                match = stretch_match(window, step, stretch)
                ours, theirs = values(left, match.i0, match.i1), values(right, match.j0, match.j1)
                # Digits match digits by value, however alike their words are.
                if ours == theirs or not ours or not theirs:
                    window.take_best([match])
    return 0


cdef bint holds(
    Window window, Py_ssize_t i0, Py_ssize_t i1, Py_ssize_t j0, Py_ssize_t j1,
    uint64_t* masks, uint64_t wanted,
) noexcept:
    cdef uint64_t seen = 0
    cdef Py_ssize_t at
    for at in range(window.left.starts[i0], window.left.starts[i1]):
        seen |= masks[letter(window.left, at)]
    for at in range(window.right.starts[j0], window.right.starts[j1]):
        seen |= masks[letter(window.right, at)]
    return seen & wanted == wanted


cdef list error_runs(Window window):
    cdef Py_ssize_t i0, j0, i, j
    runs = []
    for gap in window.gaps(window.matches):
        i0, _, j0, _ = gap
        i, j = i0, j0
        for step in window.path(gap) + "C":
            if step == "C":
                if i > i0 or j > j0:
                    runs.append((i0, i, j0, j))
                i0, j0 = i + 1, j + 1
            i, j = i + (step != "I"), j + (step != "D")
    return runs


cdef Match stretch_match(Window window, str step, stretch):
    """The match for a stretch given by offsets. The rest of a word that it is in stays as it is."""
    cdef Side left = window.left, right = window.right
    cdef Py_ssize_t a, b, c, d
    a, b, c, d = stretch
    if not (0 <= a <= b <= len(left.text) and 0 <= c <= d <= len(right.text)):
        raise IndexError(f"it gave the stretch {stretch}, outside the texts")
    i0, i1 = tokens_around(left, a, b)
    j0, j1 = tokens_around(right, c, d)
    before, after = right.text[right.starts[j0]:c], right.text[d:end_of(right, j0, j1)]
    wording = before + left.text[a:b] + after
    if c == d or wording == left.cut(i0, i1):
        wording = None
    return window.match(i0, i1, j0, j1, step, wording)


cdef (Py_ssize_t, Py_ssize_t) tokens_around(Side side, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Py_ssize_t last = side.token_from(end)
    return (side.token_from(skip_space(side, start) + 1) - 1 if start < end else last), last


cdef int match_empty_spans(Window window, Walk walk) except -1:
    """Lets each span that has an empty default be said once, at its place."""
    cdef Py_ssize_t i, j
    cdef Span span
    for i in range(window.i0, window.i1 + 1 if window.left.empty_spans else 0):
        for span in window.left.empty_spans.get(i, ()):
            if isinstance(span.readings.others, AnyWords):
                drop_insertions(window, i, span)
                continue
            walk.found = {}
            for j in range(window.j0, window.j1):
                walk.from_empty_span(span, True, i, j)
            take_found(window, walk.found)
    for j in range(window.j0, window.j1 + 1 if window.right.empty_spans else 0):
        for span in window.right.empty_spans.get(j, ()):
            walk.found = {}
            for i in range(window.i0, window.i1):
                walk.from_empty_span(span, False, i, j)
            take_found(window, walk.found)
    return 0


cdef int take_found(Window window, dict found) except -1:
    matches = [window.match(a, b, c, d, step, None) for (a, b, c, d), step in found.items()]
    return window.take_best(matches) if matches else 0


cdef int drop_insertions(Window window, Py_ssize_t i, Span span) except -1:
    """Drops the most tokens before the reference's token i that are all insertions."""
    cdef AnyWords limit = span.readings.others
    cdef Py_ssize_t i0, i1, j0, j1, j, count, rest
    cdef Py_ssize_t most = limit.most * (1 if window.by_word else limit.characters_per_word)
    for gap in window.gaps(window.matches):
        i0, i1, j0, j1 = gap
        if not i0 <= i <= i1:
            continue
        path = window.path(gap)
        for count in range(min(most, path.count("I")), 0, -1):
            for j in range(j0, j1 - count + 1):
                rest = errors_in(path) - count
                # Two stretches have at least as many errors as their lengths differ by, which rules
                # out most choices without aligning the text before the drop and the text after it.
                if abs(i - i0 - (j - j0)) + abs(i1 - i - (j1 - j - count)) > rest:
                    continue
                before, after = window.path((i0, i, j0, j)), window.path((i, i1, j + count, j1))
                if errors_in(before) + errors_in(after) == rest:
                    match = window.match(i, i, j, j + count, span.graphs.step, None)
                    window.matches = window.with_match(match)
                    return 0
    return 0


cdef list find_conflicts(Side left, Side right, const char* path, Py_ssize_t i, Py_ssize_t j):
    """The places on a path from (i, j) where different values come out in the same words.

    Each is a cluster of overlapping numerals without an error: (step, step, i, i, j, j).
    """
    cdef Py_ssize_t at = 0, first = 0, i0 = i, j0 = j
    # A numeral that starts before the path cannot be judged.
    cdef bint shared = False, wrong = (token_marks(left, i) | token_marks(right, j)) & IN_VALUED
    cdef char step
    conflicts = []
    while step := path[at]:
        if step == b"C":
            shared |= token_marks(left, i) & token_marks(right, j) & HOLDS_VALUE
        elif step != b"d" and step != b"i":
            wrong = True
        at += 1
        i += step != b"I" and step != b"i"
        j += step != b"D" and step != b"d"
        if not (token_marks(left, i) | token_marks(right, j)) & IN_VALUED:
            if shared and not wrong and values(left, i0, i) != values(right, j0, j):
                conflicts.append((first, at, i0, i, j0, j))
            first, i0, j0, shared, wrong = at, i, j, False, False
    return conflicts


cdef list values(Side side, Py_ssize_t first, Py_ssize_t last):
    return [(<Span>span).readings.value for span in side.outermost(first, last, False)]


cdef int expose_conflicts(Window window, list bridges) except -1:
    """Writes one of the hypothesis's values in digits at each conflict that no bridge covers.

    It is the last of those with the fewest tokens, so that the conflict costs as little as it can.
    """
    cdef Side right = window.right
    cdef Span span
    cdef bytes path = window.whole_path().encode()
    for _, _, i0, i1, j0, j1 in find_conflicts(window.left, right, path, window.i0, window.j0):
        if any([a <= i0 and i1 <= b and c <= j0 and j1 <= d for a, b, c, d in bridges]):
            continue
        spans = right.outermost(j0, j1, False)[::-1]
        sizes = [right.token_from(span.end) - right.token_from(span.start) for span in spans]
        span = spans[sizes.index(min(sizes))]
        before = right.text[right.starts[j0]:span.start]
        after = right.text[span.end:end_of(right, j0, j1)]
        wording = " ".join(f"{before} {span.readings.value} {after}".split())
        window.matches = window.with_match(window.match(i0, i1, j0, j1, span.graphs.step, wording))
    return 0
