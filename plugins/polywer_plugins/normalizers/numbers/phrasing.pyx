"""The `say` and `loose` templates of a form or a rule, and the span that a form leaves."""

cimport cython

from polywer_plugins.normalizers.numbers.phrases cimport Phrase
from polywer_plugins.normalizers.numbers.values cimport Value, deferred

from polywer.plugin import Readings

from .choices import either, loosely
from .phrases import bind
from .templates import fit, one_of, parse


@cython.final
cdef class Phrasing:
    """A template is used only if it says every group that was caught, so nothing written is lost.

    Groups whose names start with "_" are context, and the group `whole` stands for all the others.
    `groups` are those that the templates may name, if that is to be checked.
    """

    cdef object verbalizer, whole
    cdef list say, loose
    cdef dict say_fitted, loose_fitted
    cdef bint in_parts, padded
    cdef str space

    def __init__(self, verbalizer, key, data, groups, whole=None):
        self.verbalizer, self.whole, self.space = verbalizer, whole, verbalizer.space
        self.say = parse(f"{key}.say", data.get("say", []))
        self.loose = parse(f"{key}.loose", data.get("loose", []))
        verbalizer.check(key, (*self.say, *self.loose), groups)
        self.say_fitted, self.loose_fitted = {}, {}
        self.in_parts, self.padded = data.get("parts", False), data.get("padded", False)

    cdef Phrase fitted(self, list nodes, dict known, dict values):
        phrase = known.get(key := tuple(values))
        if phrase is None:
            present = frozenset(values)
            needed = {group for group in present if not group.startswith("_")}
            needed = needed - {self.whole} or needed
            fits = filter(None, [fit(node, present, self.verbalizer.word) for node in nodes])
            usable = [each.node for each in fits if needed <= each.said or self.whole in each.said]
            phrase = known[key] = bind(one_of(usable), self.verbalizer)
        return phrase

    def default(self, dict values):
        cdef list said = []
        if self.fitted(self.say, self.say_fitted, values).say(values, said, False):
            return "".join(said).strip()

    def every(self, dict values):
        if self.padded:
            trim(values)
        exact = self.fitted(self.say, self.say_fitted, values).every(values)
        if not self.loose:
            return exact
        loose = self.fitted(self.loose, self.loose_fitted, values).every(values)
        return either([exact, loosely(loose)])

    def replacement(self, others, dict values, str written):
        """The default wording of a match, as a span. `others(values, written)` gives the rest."""
        cdef list said = []
        if self.padded:
            trim(values)
        if not self.fitted(self.say, self.say_fitted, values).say(values, said, self.in_parts):
            return None
        others = deferred(deferred(others, values), written)
        digits = dictated_digits(written)
        if self.in_parts:
            span = Readings(tuple(said), others, True, False, None, digits)
        else:
            value = value_of_whole(values, written, len(said) == 1)
            if not digits and value and value.isdigit():
                digits = value
            span = Readings("".join(said).strip(), others, True, False, value, digits)
        return (self.space, span, self.space) if self.space else span


cdef int trim(dict values) except -1:
    """In an amount, 4.60 is 4.6. In a version or a time, it is not."""
    cdef Value value
    for value in values.values():
        if value.digits and value.digits.endswith("0") and "." in value.digits:
            value.trimmed = value.digits.rstrip("0").rstrip(".")
    return 0


cdef str dictated_digits(str written):
    """Digits between spaces and hyphens may be dictated, whatever form they were taken for."""
    cdef Py_UCS4 character
    for character in written:
        if character not in "0123456789 -":
            return ""
    return written.replace(" ", "").replace("-", "")


cdef str value_of_whole(dict values, str written, bint is_one_slot):
    """The value of a span that is not in parts. Its wordings have those of its numbers."""
    cdef Value value
    cdef str name
    for name, value in values.items():
        if value.digits and value.entry is None and name[0] != "_":
            break
    else:
        return None
    if not is_one_slot:
        # The words around the number come from its context, which the other side may lack.
        return f"{written} " if written.isdigit() else written
    if value.written == written and written[0].isdigit() and written[-1].isdigit():
        return written if " " in value.digits else value.trimmed or value.digits
    return written
