"""A template that is ready to be filled: its parts, bound to a locale's spellers and tables."""

cimport cython

from polywer_plugins.normalizers.numbers.spellers cimport Spelling
from polywer_plugins.normalizers.numbers.values cimport Value, deferred, new_value

from polywer.plugin import Readings

from . import templates
from .choices import either


cdef class Phrase:
    cdef bint say(self, dict values, list said, bint in_parts) except -1:
        """Adds the default wording to `said`, if it can. `in_parts` makes each slot a span."""
        raise NotImplementedError

    cpdef object every(self, dict values):
        """Every wording, or None."""
        raise NotImplementedError

    def default(self, dict values):
        cdef list said = []
        return "".join(said) if self.say(values, said, False) else None


def bind(node, verbalizer):
    """The phrase for a template that `templates.fit` has cut down."""
    if isinstance(node, str):
        return TextPhrase(node, verbalizer.space)
    if isinstance(node, tuple):
        return SequencePhrase([bind(part, verbalizer) for part in node])
    if isinstance(node, templates.Choice):
        return ChoicePhrase([bind(option, verbalizer) for option in node.options])
    return SlotPhrase(node, verbalizer) if isinstance(node, templates.Slot) else TestPhrase(node)


@cython.final
cdef class TextPhrase(Phrase):
    cdef str text, in_default

    def __init__(self, str text, str space):
        self.text, self.in_default = text, text.replace(" ", space)

    cdef bint say(self, dict values, list said, bint in_parts) except -1:
        said.append(self.in_default)
        return True

    cpdef object every(self, dict values):
        return self.text


@cython.final
cdef class SequencePhrase(Phrase):
    cdef list parts

    def __init__(self, list parts):
        self.parts = parts

    cdef bint say(self, dict values, list said, bint in_parts) except -1:
        cdef Py_ssize_t before = len(said)
        for part in self.parts:
            if not (<Phrase>part).say(values, said, in_parts):
                del said[before:]
                return False
        return True

    cpdef object every(self, dict values):
        cdef list wordings = []
        for part in self.parts:
            if (wording := (<Phrase>part).every(values)) is None:
                return None
            wordings.append(wording)
        return tuple(wordings)


@cython.final
cdef class ChoicePhrase(Phrase):
    cdef list options

    def __init__(self, list options):
        self.options = options

    cdef bint say(self, dict values, list said, bint in_parts) except -1:
        for option in self.options:
            if (<Phrase>option).say(values, said, in_parts):
                return True
        return False

    cpdef object every(self, dict values):
        return either([(<Phrase>option).every(values) for option in self.options])


@cython.final
cdef class TestPhrase(Phrase):
    cdef object group
    cdef list ranges

    def __init__(self, test):
        self.group, self.ranges = test.group, test.ranges

    cdef bint say(self, dict values, list said, bint in_parts) except -1:
        cdef str digits = (<Value?>values[self.group]).digits
        if digits and digits.isdigit():
            number = int(digits)
            for allowed in self.ranges:
                if number in allowed:
                    return True
        return False

    cpdef object every(self, dict values):
        return "" if self.say(values, None, False) else None


@cython.final
cdef class SlotPhrase(Phrase):
    """Says a group: as it was written, by a table's entry, or by a speller."""

    cdef object verbalizer, slot, group, chooser, table, say_all
    cdef Spelling speller
    cdef Value constant
    cdef dict entry_defaults
    cdef bint as_written, computed, by_its_entry, dictated

    def __init__(self, slot, verbalizer):
        self.verbalizer, self.slot = verbalizer, slot
        self.say_all, self.entry_defaults = self.every, {}
        self.group, self.chooser = slot.group, slot.chooser
        self.constant = new_value(slot.group, slot.group) if slot.constant else None
        self.computed, self.as_written = slot.computed, slot.speller == "written"
        self.by_its_entry = not (slot.speller or slot.chooser or slot.computed)
        self.dictated = slot.speller == "group"
        self.speller = verbalizer.spellers.get(slot.speller or "number")
        self.table = verbalizer.tables.get(slot.speller) if self.speller is None else None

    cdef Value value(self, dict values):
        return values[self.group] if self.constant is None else self.constant

    cdef object source(self, Value value, dict values):
        """What fills it: plain text, a list of entries, a speller with its digits, or None."""
        if self.as_written:
            return value.written
        if self.by_its_entry and (value.entry is not None or value.digits is None):
            return value.written if value.entry is None else [value.entry]
        digits = computed_digits(self.slot, value, values) if self.computed else value.digits
        if digits is None:
            return None
        if self.table is not None:
            return self.table.with_value(digits) or None
        if self.chooser is None:
            return self.speller, digits
        speller = self.verbalizer.speller_named_by((<Value?>values[self.chooser]).entry)
        return None if speller is None else (speller, digits)

    cdef bint say(self, dict values, list said, bint in_parts) except -1:
        cdef Value value = self.value(values)
        source = self.source(value, values)
        if type(source) is tuple:
            return self.say_digits(source[0], source[1], value, values, said, in_parts)
        if type(source) is list:
            source = self.entry_default(source[0], values)
        if source is None:
            return False
        said.append(Readings(source, deferred(self.say_all, values), True) if in_parts else source)
        return True

    cdef str entry_default(self, entry, dict values):
        """The wording of an entry's field that agrees with its count."""
        cdef list defaults = self.entry_defaults.get(entry)
        if defaults is None:
            defaults = self.verbalizer.entry_defaults(entry, self.slot.field) or [None]
            self.entry_defaults[entry] = defaults
        if len(defaults) == 1:
            return defaults[0]
        return defaults[min(self.verbalizer.plural(entry, self.count(values)), len(defaults) - 1)]

    cdef str count(self, dict values):
        """The digits of the number that an entry must agree with, without padding zeros."""
        name = self.slot.count or ("scale" if "scale" in values and self.group != "scale" else "n")
        cdef Value count = values.get(name) or values.get("_n") or values.get("_word")
        if count is None or not count.digits:
            return ""
        cdef str digits = count.digits.rpartition(" ")[2] if " " in count.digits else count.digits
        if digits.startswith("0") and not digits.startswith("0."):
            return digits.lstrip("0") or "0"
        return digits

    cdef bint say_digits(
        self, Spelling speller, str digits, Value value, dict values, list said, bint in_parts
    ) except -1:
        cdef list groups = []
        cdef str space
        if " " not in digits:
            if (text := speller.default(digits)) is None:
                return False
            if in_parts and self.computed:
                text = Readings(text, deferred(self.say_all, values), True)
            elif in_parts:
                dictated = digits if digits.isdigit() else ""
                number = value.trimmed or digits
                if self.dictated and len(digits) > 1:
                    # The values are the single digits, so another grouping of them is the same.
                    text, number = self.verbalizer.digits.spans(digits), None
                text = Readings(text, deferred(self.say_all, values), True, False, number, dictated)
            said.append(text)
            return True
        # Each run of digits is a span too, so that a wrong one does not cost the others.
        space = self.verbalizer.space
        for group in digits.split():
            if not self.say({**values, self.group: new_value(group, group)}, groups, in_parts):
                return False
            groups.append(space)
        if in_parts:
            said.append(Readings(tuple(groups), deferred(self.say_all, values), True))
        else:
            said += groups[:-1]
        return True

    cpdef object every(self, dict values):
        cdef Value value = self.value(values)
        source = self.source(value, values)
        if type(source) is list:
            written = "" if value.entry is None else value.written
            entry_every, field = self.verbalizer.entry_every, self.slot.field
            return either([entry_every(entry, field, written) for entry in source])
        if type(source) is not tuple:
            return source
        speller, digits = source
        if self.dictated:
            return self.verbalizer.dictated(digits.split())
        if " " in digits:
            groups = tuple([speller.every(group) for group in digits.split()])
            return None if None in groups else groups
        if value.trimmed and not self.computed:
            return either([speller.every(digits), speller.every(value.trimmed)])
        return speller.every(digits)


cdef str computed_digits(slot, Value value, dict values):
    """A slot's arithmetic, if it gives a whole number from zero up."""
    whole, _, part = (value.trimmed or value.digits or "").partition(".")
    times = slot.times or "1"
    factor = times if times.isdigit() else (values[times].digits or "")
    # A final zero was said aloud, and the product would lose it.
    if not (whole + part).isdigit() or not factor.isdigit() or part.endswith("0"):
        return None
    number, remainder = divmod(int(whole + part) * int(factor), int("1" + "0" * len(part)))
    number = (number if slot.minuend is None else slot.minuend - number) + slot.addend
    return None if remainder or number < 0 else str(number)
