"""What the scanner itself knows how to read. Each function gives the end of its text, or -1."""

from polywer_plugins.normalizers.numbers.dictated cimport dictated_end
from polywer_plugins.normalizers.numbers.notation cimport MOST_DIGITS, groups_end
from polywer_plugins.normalizers.numbers.text cimport (
    LETTER, UPPER, at, classes_of, cuts_word, digits_end, is_digit, is_letter,
)

cdef enum:
    LONGEST_WORD = 30
    LONGEST_QUOTATION = 300


cdef Py_ssize_t read_digits(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = digits_end(text, place)
    return end if 0 < end - place <= MOST_DIGITS and not is_digit(at(text, place - 1)) else -1


cdef Py_ssize_t read_integer(Notation notation, Text text, Py_ssize_t place) except -2:
    return -1 if is_digit(at(text, place - 1)) else notation.integer_end(text, place)


cdef Py_ssize_t read_number(Notation notation, Text text, Py_ssize_t place) except -2:
    return -1 if is_digit(at(text, place - 1)) else notation.number_end(text, place)


cdef Py_ssize_t read_decimal(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = read_number(notation, text, place)
    return end if end > notation.integer_end(text, place) else -1


cdef Py_ssize_t read_grouped(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_UCS4 mark = at(text, digits_end(text, place))
    return groups_end(text, place, mark) if mark in ",." else -1


cdef Py_ssize_t read_amount(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = read_integer(notation, text, place)
    if end < 0 or notation.scale_keys.longest_at(text, end + (at(text, end) == " "), end + 20) < 0:
        return -1
    return notation.amount_at(text, place)[0]


cdef Py_ssize_t read_dictated(Notation notation, Text text, Py_ssize_t place) except -2:
    return dictated_end(notation, text, place)


cdef Py_ssize_t read_marked_digits(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = read_digits(notation, text, place), following
    while end >= 0 and end - place < MOST_DIGITS and at(text, end) in "-–~〜:/⁄^,.":
        if (following := read_digits(notation, text, end + 1)) < 0:
            break
        end = following
    return end


cdef Py_ssize_t read_list(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = place - 1, items = 0
    while items < 20 and 0 < digits_end(text, end + 1) - end - 1 <= 2:
        end, items = digits_end(text, end + 1), items + 1
        if at(text, end) not in ",،" or at(text, end) not in notation.decimal:
            break
    return end if items > 2 else -1


cdef Py_ssize_t read_superscript(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = place
    while end - place < 9 and at(text, end) in "⁰¹²³⁴⁵⁶⁷⁸⁹":
        end += 1
    return end if end > place else -1


cdef Py_ssize_t read_roman(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef str letters = "ivx" if at(text, place) in "ivx" else "IVXLC"
    cdef Py_ssize_t end = place
    while end - place < 8 and at(text, end) in letters:
        end += 1
    return end if end > place and not cuts_word(text, place) else -1


cdef Py_ssize_t read_word(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = place
    if cuts_word(text, place):
        return -1
    while end - place < LONGEST_WORD and classes_of(at(text, end)) & LETTER:
        end += 1
    return end if end > place else -1


cdef Py_ssize_t read_name(Notation notation, Text text, Py_ssize_t place) except -2:
    cdef Py_ssize_t end = read_word(notation, text, place)
    return end if end - place > 2 and classes_of(at(text, place)) & UPPER else -1


cdef Py_ssize_t read_unquoted(Notation notation, Text text, Py_ssize_t place) except -2:
    """Takes nothing, between a digit and a straight quotation mark that closes no quotation."""
    cdef Py_UCS4 mark = at(text, place), character
    cdef Py_ssize_t index
    if mark not in "'\"" or not is_digit(at(text, place - 1)):
        return -1
    for index in range(place - 1, max(place - LONGEST_QUOTATION, 0) - 1, -1):
        character = at(text, index)
        if character == ("„" if mark == '"' else "‚"):
            return -1
        if character == mark:
            if not (is_letter(text, index - 1) or at(text, index - 1) in "0123456789.,?!"):
                return -1
            # An apostrophe within a word closes nothing.
            if not is_letter(text, index + 1):
                break
    return place


cdef Py_ssize_t read_edge(Notation notation, Text text, Py_ssize_t place) except -2:
    return place if place == 0 or place == text.length else -1


cdef Read reader_named(str name) except NULL:
    if name == "digits":
        return read_digits
    if name == "integer":
        return read_integer
    if name == "number":
        return read_number
    if name == "decimal":
        return read_decimal
    if name == "grouped":
        return read_grouped
    if name == "amount":
        return read_amount
    if name == "dictated":
        return read_dictated
    if name == "marked_digits":
        return read_marked_digits
    if name == "list":
        return read_list
    if name == "superscript":
        return read_superscript
    if name == "roman":
        return read_roman
    if name in ("word", "spelled"):
        return read_word
    if name == "name":
        return read_name
    if name == "unquoted":
        return read_unquoted
    if name == "edge":
        return read_edge
    raise KeyError(name)
