"""Finds the Latin words in a run of errors, and their transliterations on the other side."""

cimport cython

from bisect import bisect_left
from functools import cache, partial
from unicodedata import category, normalize

from polywer.plugin import compile_pattern

from .scripts import Script
from .sounds import Search, Spelling

LATIN_WORD = r"\p{Latin}(?:[\p{Latin}\u0300-\u036F]|'(?=\p{Latin}))*+"

cdef enum:
    # In characters: how far a word may reach past the run, and lie from its place in the other.
    REACH = 30
    DRIFT = 60
    # The aligner may have taken the first letters of a word for hits.
    LEAD = 3
    # How much text on each side of a word shows which script the passage is in.
    PASSAGE = 150
    # Anything longer is no word, but a recognizer that is stuck.
    LONGEST_LATIN = 40
    MOST_WORDS = 3


@cython.final
cdef class Run:
    cdef str text
    cdef Py_ssize_t start, end

    def __init__(self, text, start, end):
        self.text, self.start, self.end = text, start, end


@cython.final
cdef class Stretch:
    """The text in and around a run, in which Latin words are looked for in one script.

    places: where each character starts among the decomposed letters. `offsets` is the reverse.
    """

    cdef str text
    cdef object script, search
    cdef Py_ssize_t start
    cdef list places
    cdef dict offsets
    cdef bint by_word

    def __init__(self, script, Run run, bint by_word):
        self.text, self.start = run.text, max(run.start - LEAD, 0)
        self.script, self.by_word = script, by_word
        part = run.text[self.start : run.end + REACH].translate(script.shift)
        pieces = [normalize("NFD", letter) for letter in part]
        self.places = [0]
        for piece in pieces:
            self.places.append(self.places[-1] + len(piece))
        self.offsets = {place: at for at, place in enumerate(self.places, self.start)}
        self.search = Search(Spelling("".join(pieces), script.letters))

    cdef list ends(self, str words, Py_ssize_t start):
        """The offsets where a transliteration of Latin `words` from `start` on can end."""
        cdef list ends = []
        if start - self.start < len(self.places) and len(words) <= LONGEST_LATIN:
            spellings, budget = self.script.latin(words)
            for place in self.search.ends(spellings, self.places[start - self.start], budget):
                end = self.offsets.get(place, start)
                if end > start and self.text[end - 1] != " ":
                    if f"{words}={self.text[start:end]}" not in self.script.translations:
                        ends.append(end)
        return ends

    cdef bint is_edge(self, Py_ssize_t at) except -1:
        """Whether a word can start or end here. Without spaces, that is between any syllables."""
        if at == 0 or at >= len(self.text) or self.text[at - 1] == " " or self.text[at] == " ":
            return True
        if self.by_word:
            return False
        before, after = self.text[at - 1 : at], self.text[at : at + 1]
        in_syllable = before in self.script.leading or after in self.script.trailing
        return not (in_syllable or category(after)[0] == "M")

    cdef dict transliterations(self, str text, Py_ssize_t first, Py_ssize_t last, list starts):
        """Maps each span here that matches the Latin text[first:last] to its span in `text`.

        By word, both spans take in any article or particle that the two sides share.
        """
        cdef Py_ssize_t start, end, latin_end
        cdef str head, words = text[first:last]
        cdef dict found = {}, heads = heads_before(text, first) if self.by_word else {"": first}
        for start in starts:
            for head, latin_start in heads.items():
                if not self.text.startswith(head, start):
                    continue
                if self.text.startswith(" ", start + len(head)):
                    continue
                for end in self.ends(words, start + len(head)):
                    if self.by_word:
                        tail, latin_end = rest_of_word(self.text, end), last
                        if tail and text.startswith((" ", "'"), last):
                            latin_end += 1
                        if rest_of_word(text, latin_end) == tail:
                            found[start, end + len(tail)] = latin_start, latin_end + len(tail)
                    elif self.is_edge(end):
                        found[start, end] = latin_start, last
        return found

    cdef bint has_surplus(self, Py_ssize_t start, Py_ssize_t end, dict spans) except -1:
        """Whether a span is another one with a word or a particle added, as "Тони и" is."""
        for inner_start, inner_end in spans:
            if start <= inner_start and inner_end <= end:
                head, tail = self.text[start:inner_start], self.text[inner_end:end]
                if " " in head + tail or tail in self.script.particles:
                    return True
        return False


@cython.final
cdef class Finder:
    """The search for transliterations, for one locale's tables."""

    cdef bint by_word, whole_texts
    cdef list names
    cdef str firsts, lasts
    cdef object script_named, latin

    def __init__(self, settings):
        scripts = settings["scripts"]
        self.by_word, self.whole_texts = settings.spaced, settings["match"] == "all"
        self.names = list(scripts)
        self.firsts = "".join([script["block"][0] for script in scripts.values()])
        self.lasts = "".join([script["block"][1] for script in scripts.values()])
        self.script_named = cache(partial(Script, data=settings.values))
        self.latin = compile_pattern(LATIN_WORD)

    def find(self, str reference, start, end, str hypothesis, other, other_end):
        """The offsets, in both texts, of each word that is written in two scripts."""
        if start == end or other == other_end:
            return []
        left, right = Run(reference, start, end), Run(hypothesis, other, other_end)
        return [
            *[latin + native for latin, native in self.matches(left, right)],
            *[native + latin for latin, native in self.matches(right, left)],
        ]

    def holds(self, str native, words):
        """Whether `native` has a transliteration of any of the Latin `words`, at any place.

        None if it has not, but the table for the script that it ends in is missing or incomplete.
        """
        cdef Stretch stretch
        for name in self.scripts_in(native[-1:]):
            stretch = Stretch(self.script_named(name), Run(native, 0, len(native)), self.by_word)
            for word in words:
                for start in range(len(native)):
                    if stretch.ends(word, start):
                        return True
            if stretch.script.knows(self.latin.sub("", native)):
                return False
        return None

    cdef set scripts_in(self, str text):
        """The names of the scripts. Where blocks overlap, the last one counts."""
        cdef Py_UCS4 letter
        cdef Py_ssize_t index
        cdef set names = set()
        for letter in text:
            for index in reversed(range(len(self.names))):
                if self.firsts[index] <= letter <= self.lasts[index]:
                    names.add(self.names[index])
                    break
        return names

    cdef list matches(self, Run latin, Run native):
        """Each Latin span with the native span that it matches."""
        cdef Py_ssize_t first, last, place, at
        cdef Stretch stretch
        cdef list matches = []
        if not self.latin.search(latin.text, latin.start, latin.end):
            return matches
        for name in sorted(self.scripts_in(native.text[native.start : native.end])):
            stretch = Stretch(self.script_named(name), native, self.by_word)
            edges = [
                at
                for at in range(stretch.start, native.end)
                if native.text[at] != " " and stretch.is_edge(at)
            ]
            taken = set()
            for first, last in self.phrases(latin):
                share = max(first - latin.start, 0) / (latin.end - latin.start)
                place = native.start + int(share * (native.end - native.start))
                if not (self.whole_texts or self.stands_out(latin, first, last, native, place)):
                    continue
                low, high = bisect_left(edges, place - DRIFT), bisect_left(edges, place + DRIFT)
                found = stretch.transliterations(latin.text, first, last, edges[low:high])
                # What one word matches alone, it cannot match with a neighbour as well.
                found = {span: other for span, other in found.items() if span not in taken}
                if " " not in latin.text[first:last]:
                    taken.update(found)
                for span in sorted(found, key=longest_first):
                    if not stretch.has_surplus(span[0], span[1], found):
                        matches.append((found[span], span))
        return matches

    cdef list phrases(self, Run run):
        """Each Latin word of a run, and then each few in a row: one word may be written as two."""
        nearby = self.latin.finditer(run.text, max(run.start - REACH, 0), run.end + REACH)
        spans = [word.span() for word in nearby]
        words = [(start, end) for start, end in spans if start < run.end and end > run.start]
        cdef list phrases = words.copy()
        for index, (start, end) in enumerate(words):
            for following, following_end in words[index + 1 : index + MOST_WORDS]:
                if run.text[end:following] != " ":
                    break
                end = following_end
                phrases.append((start, end))
        return phrases

    cdef bint stands_out(
        self, Run latin, Py_ssize_t first, Py_ssize_t last, Run native, Py_ssize_t place
    ) except -1:
        """Whether one word is in another script than its passage, and not the whole passage."""
        passage = latin.text[max(first - PASSAGE, 0) : last + PASSAGE]
        if " " not in latin.text or self.scripts_in(passage):
            return True
        facing = native.text[max(place - PASSAGE, 0) : place + PASSAGE]
        return 2 * sum(map(len, self.latin.findall(facing))) > len(facing)


def longest_first(span):
    return span[0] - span[1], span[0]


cdef str rest_of_word(str text, Py_ssize_t at):
    return text[at : at + REACH].partition(" ")[0]


cdef dict heads_before(str text, Py_ssize_t start):
    """What a native word may have before a loanword, such as an article, and where it starts."""
    *earlier, attached = text[max(start - REACH, 0) : start].split(" ")
    heads = {attached: start - len(attached)}
    if earlier and not attached:
        heads[earlier[-1]] = start - len(earlier[-1]) - 1
    return heads
