"""Reads digits and their decimal and grouping marks as a value.

Each function that ends in `_end` gives the offset at which what it reads ends, or -1.
"""

cimport cython

from polywer_plugins.normalizers.numbers.text cimport at, digits_end, is_digit
from polywer_plugins.normalizers.numbers.values cimport new_value


cdef Py_ssize_t groups_end(Text text, Py_ssize_t start, Py_UCS4 mark) noexcept:
    """Thousands set off by one mark: 1,234,567, or as in India, 12,34,567."""
    cdef Py_ssize_t end = digits_end(text, start), found = -1, size
    cdef bint by_twos = mark == "," and end - start <= 2, by_threes = end - start <= 3
    if at(text, start) == "0" or end == start:
        return -1
    while at(text, end) == mark and end - start < MOST_DIGITS + 8:
        size = digits_end(text, end + 1) - end - 1
        end += size + 1
        if size == 3 and (by_threes or by_twos):
            found, by_twos = end, False
        elif size == 2 and by_twos:
            by_threes = False
        else:
            break
    return found


cdef Py_ssize_t past_space(Text text, Py_ssize_t index) noexcept:
    return index + 1 if at(text, index) == " " else index


cdef bint ends_in_thousand(Text text, Py_ssize_t end) noexcept:
    return at(text, end - 1) == at(text, end - 2) == at(text, end - 3) == "0"


@cython.final
cdef class Notation:
    """A locale's way of writing numbers. `scales` is its table of words such as "million"."""

    def __init__(self, str decimal, str grouping, bint spaced, scales):
        self.decimal, self.grouping, self.spaced = decimal, grouping, spaced
        self.scales, self.scale_keys = scales, scales.keys

    cdef Py_ssize_t integer_end(self, Text text, Py_ssize_t start) noexcept:
        if not is_digit(at(text, start)):
            return -1
        if text.limit < text.length:
            return self.read_integer(text, start)
        if text.integer_start != start:
            text.integer_start, text.integer_end = start, self.read_integer(text, start)
        return text.integer_end

    cdef Py_ssize_t read_integer(self, Text text, Py_ssize_t start) noexcept:
        cdef Py_ssize_t end = digits_end(text, start), grouped
        cdef Py_UCS4 mark = at(text, end)
        if end - start > MOST_DIGITS:
            return -1
        if not self.grouping or not is_digit(at(text, end + 1)):
            return end
        grouped = groups_end(text, start, mark)
        if grouped < 0:
            return end
        if mark in self.grouping:
            return grouped
        # Another country's marks, where they can mean nothing else: "10 000" and "1.250.000".
        if at(text, grouped) == mark or at(text, grouped) == "-" and mark == " ":
            if is_digit(at(text, grouped + 1)):
                return end
        if mark == " ":
            return grouped if ends_in_thousand(text, grouped) else end
        if mark in ".,'" and grouped - end >= 8:
            # Four groups between points may be a network address.
            return grouped if grouped - end == 8 or ends_in_thousand(text, grouped) else end
        return end

    cdef Py_ssize_t number_end(self, Text text, Py_ssize_t start) noexcept:
        cdef Py_ssize_t end = self.integer_end(text, start), last
        if end < 0 or not is_digit(at(text, end + 1)) or at(text, end) not in self.decimal:
            return end
        last = digits_end(text, end + 1)
        return last if last - end - 1 <= MOST_DIGITS else end

    cdef tuple amount_at(self, Text text, Py_ssize_t start):
        """(end, value) of several numbers with their scales, as in 1억 2천만 or 3万5000."""
        cdef Py_ssize_t place = start, end, scale_end, found = -1, count = 0
        cdef list terms = []
        value = None
        while (end := self.integer_end(text, place)) >= 0 and count < 8:
            scale_end = self.scale_keys.longest_at(text, past_space(text, end), text.limit + 1)
            if end != self.number_end(text, place) or (scale_end < 0 and not terms):
                break
            number = int(only_digits(text.text[place:end]))
            scale = self.scales.value_of(text.text[end:scale_end].strip()) if scale_end > 0 else 0
            if not scale:
                # "1 million 5" is two numbers, and 3万5 is short for 35,000.
                if terms and (100 if self.spaced else 10) <= number < terms[-1][1]:
                    found, value = end, sum([term for term, _ in terms]) + number
                break
            if not self.spaced and scale >= 10_000:
                # A power of ten thousand takes in all that is smaller before it: 2천5백만.
                myriad = int("1" + "0000" * ((len(str(scale)) - 1) // 4))
                number, scale = number * (scale // myriad), myriad
                while terms and terms[-1][1] < scale:
                    number += terms.pop()[0]
            if terms and number * scale >= terms[-1][1]:
                break
            terms.append((number * scale, scale))
            count += 1
            if count > 1:
                found, value = scale_end, sum([term for term, _ in terms])
            place = past_space(text, scale_end)
        return found, value

    def value_of(self, str written):
        return new_value(written, written if written.isdigit() else self.digits_of(written))

    cdef str digits_of(self, str written):
        """A number's digits without grouping marks, and with "." for its decimal mark."""
        cdef Py_ssize_t end = self.integer_end(Text(written, True), 0)
        if end < 0 or end == len(written):
            return only_digits(written)
        return f"{only_digits(written[:end])}.{written[end + 1:]}"

    def total_of(self, str written):
        """The digits of what several numbers and their scales add up to."""
        return str(self.amount_at(Text(written, self.spaced), 0)[1])


cpdef str only_digits(str written):
    cdef Py_UCS4 character
    if written.isdigit():
        return written
    return "".join([character for character in written if is_digit(character)])
