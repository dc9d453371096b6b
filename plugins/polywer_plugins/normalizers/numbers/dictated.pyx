"""Tells dictated digits, in which grouping means nothing, from numbers that stand side by side."""

from polywer_plugins.normalizers.numbers.notation cimport MOST_DIGITS
from polywer_plugins.normalizers.numbers.text cimport at, digits_end, is_digit, is_letter


cdef struct Run:
    # How many groups and digits there are so far, and the digits of the longest group.
    int groups, digits, longest
    # How many groups could be a year, end in a zero, and end in two.
    int years, tens, hundreds
    # It follows a plus sign, or has a group with a leading zero.
    bint padded
    # What has stood around and between the groups.
    bint brackets, spaces, hyphens, points, commas


cdef Py_ssize_t dictated_end(Notation notation, Text text, Py_ssize_t start) noexcept:
    """The end of the longest run of groups at `start` that is dictated, or -1."""
    cdef Run run = Run(0, 0, 0, 0, 0, 0, at(text, start - 1) == "+", 0, 0, 0, 0, 0)
    cdef Py_ssize_t place = start, end, found = -1, number_end = notation.number_end(text, start)
    if digits_end(text, start) - start > MOST_DIGITS:
        return start + MOST_DIGITS
    if is_digit(at(text, start - 1)):
        return digits_end(text, start)
    if at(text, start) == "(":
        place += 1
        run.brackets = at(text, digits_end(text, place)) == ")"
        if not run.brackets:
            return -1
    while (end := digits_end(text, place)) > place and run.digits + end - place <= MOST_DIGITS:
        add_group(&run, text, place, end)
        # A number with grouping marks is not dictated, unless more groups follow.
        if end > number_end or run.groups == 1 or at(text, start - 1) == "+":
            if is_dictated(run, text, end) and stands_alone(notation, text, end):
                found = end
        place = past_separator(&run, text, end)
    return found


cdef void add_group(Run* run, Text text, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef int size = end - start
    cdef Py_UCS4 first = at(text, start), second = at(text, start + 1)
    cdef bint ten = size > 1 and at(text, end - 1) == "0"
    # The zeros of "10 000", "1.05" and the score "2-0" pad nothing.
    if first == "0" and (run.groups == 0 or size > 1 and not ten and not run.points):
        run.padded = True
    run.groups += 1
    run.digits += size
    run.longest = max(run.longest, size)
    run.years += size == 4 and (first == "1" and second > "7" or first == "2" and second == "0")
    run.tens += ten
    run.hundreds += ten and at(text, end - 2) == "0"


cdef Py_ssize_t past_separator(Run* run, Text text, Py_ssize_t end) noexcept:
    """Where the next group would start."""
    cdef Py_UCS4 mark = at(text, end), following = at(text, end + 1)
    if mark == ")" and run.brackets:
        return end + 2 if following in " -" else end + 1
    # The area code of 8 (495) 123-45-67.
    if mark == " " and following == "(" and at(text, digits_end(text, end + 2)) == ")":
        run.brackets = run.digits <= 3
        return end + 2 if run.brackets else end
    if mark == "," and following == " " and run.longest == 1:
        run.commas = True
        return end + 2
    run.spaces |= mark == " "
    run.hyphens |= mark == "-"
    run.points |= mark == "."
    return end + 1 if mark in " -." else end


cdef bint is_dictated(Run run, Text text, Py_ssize_t end) noexcept:
    if run.groups == 1:
        # Few write so long a quantity without grouping marks, unless it is round.
        return run.digits >= 6 and not run.hundreds
    if run.commas:
        return run.longest == 1 and run.digits >= 4 and not run.points
    if run.points:
        # 555.123.4567 and 06.12.34.56.78, but not a version, an address or two decimals.
        if run.spaces or run.years or run.groups < 3 or run.hyphens and not run.padded:
            return False
        return run.digits >= 9 and (run.padded or run.longest == 4)
    if run.brackets:
        return run.digits >= 8
    if run.groups > 2:
        if run.padded:
            return True
        # "10 20 30" is counting, "5-10 20" starts with a range, and "5 10 2020" may be a date.
        if run.tens == run.groups or run.spaces and run.hyphens and run.digits < 7:
            return False
        if run.years and run.spaces and run.digits < 9:
            return False
        return run.years < run.groups - 1
    if run.padded:
        return run.digits >= 7 or not run.years and run.digits >= (5 if run.hyphens else 3)
    if run.hyphens:
        # 555-1234, but not the range 500-1000.
        return run.digits == 7 and run.tens < 2 and not run.years
    return run.digits >= 6 and not run.hundreds and not run.years


cdef bint stands_alone(Notation notation, Text text, Py_ssize_t end) noexcept:
    """Whether the last group is not the start of something else, such as 5.5, 3:30, 5% or 3rd."""
    cdef Py_UCS4 mark = at(text, end)
    if mark in ".,:/⁄" or mark in notation.decimal:
        return not is_digit(at(text, end + 1))
    return mark not in "%‰°" and not is_letter(text, end)
