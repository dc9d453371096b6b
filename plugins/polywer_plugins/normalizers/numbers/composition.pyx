"""Puts large numbers together from small ones and the names of the powers of ten."""

cimport cython

from polywer.plugin import Either

from .affixes import Endings
from .choices import either
from .data import numbered, texts, wrong

VARYING_KEYS = {"names", "multiple", "join", "joined", "count_endings", "joined_endings"}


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
        self.listed, self.joined = listed, numbered(f"{key}.joined", data.get("joined", {}))
        orders = texts(data.get("multiple", "{count} {power}"))
        if not all(["{count}" in each and "{power}" in each for each in orders]):
            raise wrong(f"{key}.multiple", "each must hold {count} and {power}.")
        self.multiples = [around_count(names[power], orders) for power in self.powers]
        joins = data.get("join", " ")
        self.joins = [joins] if isinstance(joins, str) else list(joins)
        self.rest_first = data.get("rest_first", False)
        self.count_endings, self.joined_endings = [
            Endings(data[name]) if data.get(name) else None
            for name in ("count_endings", "joined_endings")
        ]
        self.varies = bool(data.keys() & VARYING_KEYS)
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
        cdef str head, before, after
        if irregular := self.irregular(number - rest, rest):
            head = irregular[0]
        elif times := spell(count):
            before, after = self.multiples[index][0]
            head = before + (with_ending(times, self.count_endings) if after else times) + after
        else:
            return None
        if not rest:
            return head
        if not (tail := spell(rest)):
            return None
        head = with_ending(head, self.joined_endings)
        return tail + self.joins[0] + head if self.rest_first else head + self.joins[0] + tail

    cdef object every(self, number, spell):
        cdef Py_ssize_t index = self.largest_power(number)
        count, rest = divmod(number, self.powers[index])
        heads = [*(self.irregular(number - rest, rest) or []), *self.listed.get(number - rest, [])]
        if (times := spell(count)) is not None:
            leading = with_any_ending(times, self.count_endings)
            for before, after in self.multiples[index]:
                heads.append((before, leading if after else times, after))
        tail = spell(rest) if rest else ""
        if not heads or tail is None:
            return None
        if not rest:
            return Either(*heads)
        parts = (with_any_ending(Either(*heads), self.joined_endings), Either(*self.joins), tail)
        return parts[::-1] if self.rest_first else parts


cdef list around_count(list names, list orders):
    """For each way to say a power's multiples, the text before the count and the text after it."""
    cdef list templates = []
    for name in names:
        templates += [name] if "{count}" in name else [o.replace("{power}", name) for o in orders]
    return [template.partition("{count}")[::2] for template in templates]


cdef str with_ending(str text, endings):
    forms = endings.forms(text) if endings is not None else None
    return forms[0] if forms else text


cdef object with_any_ending(wording, endings):
    return wording if endings is None else either([wording, endings.inflect(wording)])
