"""Spellers: named ways to say a string of digits, such as "cardinal" or "year"."""

cimport cython

from polywer_plugins.normalizers.numbers.composition cimport Composition
from polywer_plugins.normalizers.numbers.values cimport new_value

import re

from polywer.plugin import Numeral

from .affixes import Endings
from .choices import Variants, either
from .data import check_name, compiled, numbered, switched_on, texts, wrong
from .libraries import Libraries

# A rule may hand its own speller the same digits. Compiled calls would overflow the stack.
cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char *where) except -1
    void Py_LeaveRecursiveCall()

cdef enum:
    MOST_REMEMBERED = 8192
    # Longer numbers seldom come again, and their defaults are put together from short ones.
    LONGEST_REMEMBERED = 3

SOURCE_KEYS = {"names", "words", "num2words", "cldr"}
HANDING_ON = re.compile(r"\{n(?::(\w+))?\}")


cdef inline object remember(dict answers, key, answer):
    if len(answers) == MOST_REMEMBERED:
        answers.clear()
    answers[key] = answer
    return answer


cdef class Spelling:
    """Says a string of digits: in its default wording, or with `every`, in all of them."""

    cpdef str default(self, str digits):
        raise NotImplementedError


@cython.final
cdef class DigitRule(Spelling):
    """Templates for the digits that fit a pattern. `{n}` is all of them.

    read_phrasing: reads a table's templates, given its key and the groups that they may name.
    """

    cdef object key, data, spellers, read_phrasing, pattern, fullmatch, phrasing
    cdef Spelling handed_to

    def __init__(self, key, data, spellers, read_phrasing):
        self.key, self.data = key, data
        self.spellers, self.read_phrasing = spellers, read_phrasing

    cdef object match(self, str digits):
        """Most rules never match, so their templates are read only when one does."""
        if self.fullmatch is None:
            self.pattern = compiled(f"{self.key}.match", self.data.get("match", ".*"))
            self.fullmatch = self.pattern.fullmatch
        found = self.fullmatch(digits)
        if found is not None and self.phrasing is None and self.handed_to is None:
            # Many rules only hand their digits to another speller, which needs no template.
            handing = "loose" not in self.data and HANDING_ON.fullmatch(str(self.data.get("say")))
            self.handed_to = self.spellers.get(handing[1] or "number") if handing else None
            if self.handed_to is None:
                self.read_templates()
        return found

    cdef int read_templates(self) except -1:
        self.phrasing = self.read_phrasing(self.key, self.data, ["n", *self.pattern.groupindex])
        return 0

    cdef bint is_apart(self) except -1:
        """Whether its slots are numbers of their own, as the 2 of "2 and a half" is."""
        return self.data.get("apart", not self.pattern.groups)

    cpdef str default(self, str digits):
        if (found := self.match(digits)) is None:
            return None
        if self.handed_to is not None:
            return self.handed_to.default(digits)
        return self.phrasing.default(values_of(digits, found))

    def every(self, str digits):
        if (found := self.match(digits)) is None:
            return None
        if self.handed_to is not None:
            return self.handed_to.every(digits)
        return self.phrasing.every(values_of(digits, found))


cdef dict values_of(str digits, match):
    cdef dict values = {"n": new_value(digits, digits)}
    for name, text in (<dict>match.groupdict()).items():
        if text:
            values[name] = new_value(text, text)
    return values


@cython.final
cdef class NumberWords:
    """One library's words for whole numbers, or with no library, the listed ones.

    Large numbers are put together from remembered smaller ones, which is far quicker.
    """

    cdef object library, keep
    cdef list fixes
    cdef dict listed, names, answers
    cdef Composition composition

    def __call__(self, number):
        text = self.answers.get(number, self)
        return remember(self.answers, number, self.spell(number)) if text is self else text

    cdef str spell(self, number):
        if number in self.listed:
            return self.listed[number][0]
        if self.composition.takes(number):
            text = self.composition.default(number, self)
            return self.fixed(text) if text and self.library is None else text
        if self.library is not None and (text := self.library(number)):
            return self.fixed(text)
        return self.names[number][0] if number in self.names else None

    cdef str fixed(self, str text):
        for pattern, replacement in self.fixes:
            text = pattern.sub(replacement, text)
        return text if self.keep is None or self.keep.search(text) else None


@cython.final
cdef class Speller(Spelling):
    """In order: rules marked `first`, listed words, the libraries' or the base's, other rules."""

    cdef object name, key, data, libraries, spellers, only, variants, base, endings
    cdef dict listed, names, defaults, wordings
    cdef list rules, first_rules, last_rules, sources
    cdef Composition composition

    def __init__(self, name, data, libraries, spellers, read_phrasing):
        self.name, self.key, self.data = name, f"spellers.{name}", data
        self.libraries, self.spellers = libraries, spellers
        self.listed = numbered(f"{self.key}.words", data.get("words", {}))
        # Attested names come first, and leave the libraries' other forms in place.
        self.names = {n: name.split("|") for n, name in enumerate(data.get("names", [])) if name}
        self.composition = Composition(self.key, data, self.listed)
        self.only = compiled(f"{self.key}.only", data["only"]) if data.get("only") else None
        self.base = data.get("base")
        self.endings = Endings(data.get("endings", {})) if self.base else None
        self.rules, self.first_rules, self.last_rules = [], [], []
        for rule_name, table in switched_on(data.get("rules", {})).items():
            rule = DigitRule(f"{self.key}.rules.{rule_name}", table, spellers, read_phrasing)
            self.rules.append(rule)
            if table.get("say"):
                (self.first_rules if table.get("first") else self.last_rules).append(rule)
        self.sources = None if data.keys() & SOURCE_KEYS else []
        self.defaults, self.wordings = {}, {}

    def read_all(self):
        """Reads what is otherwise left until a number needs it, and raises at any fault."""
        cdef DigitRule rule
        if self.base:
            check_name(f"{self.key}.base", "speller", self.base, self.spellers)
        self.read_sources()
        Variants(self.key, self.data)
        for rule in self.rules:
            rule.match("")
            rule.read_templates()

    cdef list read_sources(self):
        cdef NumberWords words
        if self.sources is not None:
            return self.sources
        key, data, libraries, found = self.key, self.data, self.libraries, []
        calls, rule_sets = data.get("num2words", []), texts(data.get("cldr", []))
        if self.base:
            calls, rule_sets = [], []
        if language := data.get("language"):
            libraries = Libraries(language if calls else "", language if rule_sets else "")
        for call in calls:
            found += libraries.num2words(f"{key}.num2words", call)
        for name in rule_sets:
            found += libraries.cldr(f"{key}.cldr", name)
        if any([len(fix) != 2 for fix in data.get("fixes", [])]):
            raise wrong(f"{key}.fixes", "each fix must be a list of a pattern and its replacement.")
        fixes = [(compiled(f"{key}.fixes", find), put) for find, put in data.get("fixes", [])]
        sources = []
        # Large numbers are put together from the attested names first.
        for library in [None, *found] if self.names or not found else found:
            words = NumberWords.__new__(NumberWords)
            words.library, words.fixes, words.composition = library, fixes, self.composition
            words.listed, words.names, words.answers = self.listed, self.names, {}
            words.keep = compiled(f"{key}.keep", data["keep"]) if data.get("keep") else None
            sources.append(words)
        self.sources = sources
        return sources

    cdef bint takes(self, str digits) except -1:
        return digits and (self.only is None or self.only.fullmatch(digits) is not None)

    cpdef str default(self, str digits):
        cdef bint is_short = len(digits) <= LONGEST_REMEMBERED
        text = self.defaults.get(digits, self) if is_short else self
        if text is not self:
            return text
        Py_EnterRecursiveCall(" in a speller")
        try:
            text = self.first_text(digits)
            return remember(self.defaults, digits, text) if is_short else text
        finally:
            Py_LeaveRecursiveCall()

    cdef str first_text(self, str digits):
        cdef DigitRule rule
        cdef list sources
        if not self.takes(digits):
            return None
        for rule in self.first_rules:
            if text := rule.default(digits):
                return text
        if (sources := self.read_sources()) and digits.isdigit():
            number = int(digits)
            if number in self.names:
                return self.names[number][0]
            for source in sources:
                if text := (<NumberWords>source).spell(number):
                    return text
        if self.base and (forms := self.endings.forms(self.spellers[self.base].default(digits))):
            return forms[0]
        for rule in self.last_rules:
            if text := rule.default(digits):
                return text
        return None

    def texts(self, str digits):
        """The names and the listed words for a number, or else each library's."""
        if not digits.isdigit():
            return []
        number = int(digits)
        found = self.listed.get(number) or [source(number) for source in self.read_sources()]
        return list(dict.fromkeys([*self.names.get(number, ()), *filter(None, found)]))

    def every(self, str digits):
        wording = self.wordings.get(digits, self)
        if wording is not self:
            return wording
        Py_EnterRecursiveCall(" in a speller")
        try:
            return remember(self.wordings, digits, self.wording(digits))
        finally:
            Py_LeaveRecursiveCall()

    cdef object wording(self, str digits):
        cdef DigitRule rule
        if not self.takes(digits):
            return None
        if self.variants is None:
            self.variants = Variants(self.key, self.data)
        whole, apart = [self.variants.of(text) for text in self.texts(digits)], []
        if self.composition.varies and digits.isdigit() and self.composition.takes(int(digits)):
            whole.append(self.composition.every(int(digits), self._every_of_number))
        if self.base and not whole:
            whole.append(self.endings.inflect(self.spellers[self.base].every(digits)))
        for rule in self.rules:
            if (wording := rule.every(digits)) is not None:
                (apart if rule.is_apart() else whole).append(wording)
        if (default := self.default(digits)) is None:
            return either(whole + apart)
        words = either(whole) or default
        return either([Numeral(value, words) for value in self.values(digits, default)] + apart)

    def _every_of_number(self, number):
        return self.every(str(number))

    cdef list values(self, str digits, str default):
        """Digits in other words than the cardinal's, as in 1st, are a value of another kind."""
        if self.name == "number":
            return [digits]
        plain = digits.lstrip("0") or "0"
        is_cardinal = default == self.spellers["cardinal"].default(digits)
        kinds = ["cardinal" if is_cardinal else default, *texts(self.data.get("kind", []))]
        return [plain if kind == "cardinal" else f"{plain} {kind}" for kind in kinds]
