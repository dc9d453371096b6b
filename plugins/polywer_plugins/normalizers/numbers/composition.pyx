"""Puts large numbers together from small ones and the names of the powers of ten."""

cimport cython

from polywer.plugin import Either

from .data import numbered, texts, wrong


@cython.final
cdef class Composition:
    """A number is a multiple of its largest named power, and then the rest.

    listed: the speller's own words, which take the place of a regular multiple.
    varies: it has other wordings than its default.
    """

    def __init__(self, str key, data, dict listed):
        thousands = enumerate(texts(data.get("thousands", [])), 1)
        names = {1000**power: [name] for power, name in thousands}
        names |= numbered(f"{key}.powers", data.get("powers", {}))
        self.powers = sorted(names, reverse=True)
        self.power_names = [names[power] for power in self.powers]
        self.listed, self.joined = listed, numbered(f"{key}.joined", data.get("joined", {}))
        multiples = texts(data.get("multiple", "{count} {power}"))
        if not all(["{count}" in each and "{power}" in each for each in multiples]):
            raise wrong(f"{key}.multiple", "each must hold {count} and {power}.")
        # Text and the names of the two slots, by turns.
        self.multiples = [each.replace("}", "{").split("{") for each in multiples]
        joins = data.get("join", " ")
        self.joins = [joins] if isinstance(joins, str) else list(joins)
        self.varies = bool(data.keys() & {"names", "multiple", "join", "joined"})
        self.lowest, self.end = (min(names), max(names) * 1000) if names else (0, 0)

    cdef bint takes(self, number) except -1:
        return self.lowest <= number < self.end

    cdef Py_ssize_t largest_power(self, number) except -1:
        cdef Py_ssize_t index = 0
        while self.powers[index] > number:
            index += 1
        return index

    cdef list irregular(self, head, rest):
        return (self.joined.get(head) if rest else None) or self.listed.get(head)

    cdef str default(self, number, spell):
        cdef Py_ssize_t index = self.largest_power(number)
        count, rest = divmod(number, self.powers[index])
        cdef list parts = self.irregular(number - rest, rest)
        if parts:
            parts = parts[:1]
        elif times := spell(count):
            parts = filled(self.multiples[0], times, self.power_names[index][0])
        else:
            return None
        if rest:
            if not (tail := spell(rest)):
                return None
            parts += (self.joins[0], tail)
        return "".join(parts)

    cdef object every(self, number, spell):
        cdef Py_ssize_t index = self.largest_power(number)
        count, rest = divmod(number, self.powers[index])
        heads = [*(self.irregular(number - rest, rest) or []), *self.listed.get(number - rest, [])]
        if (times := spell(count)) is not None:
            names = Either(*self.power_names[index])
            heads += [tuple(filled(multiple, times, names)) for multiple in self.multiples]
        tail = spell(rest) if rest else ""
        if not heads or tail is None:
            return None
        return (Either(*heads), Either(*self.joins), tail) if rest else Either(*heads)


cdef list filled(list multiple, count, power):
    cdef list parts = multiple[:]
    cdef Py_ssize_t at
    for at in range(1, len(parts), 2):
        parts[at] = count if parts[at] == "count" else power
    return parts
