"""Takes values out of a response, and checks their types.

It is compiled because a response has an object for every word.
"""

cimport cython

from polywer.plugin import Segment

cdef double LONGEST_SECONDS = 1e10
cdef dict SPELLINGS = {}


class WrongLayout(Exception):
    """A response has a value that its service never puts there."""


cdef tuple spellings(str name):
    """The services' SDKs save one member as start_time, startTime or StartTime."""
    found = SPELLINGS.get(name)
    if found is None:
        pascal = name.title().replace("_", "")
        found = tuple(dict.fromkeys([name, pascal[0].lower() + pascal[1:], pascal]))
        SPELLINGS[name] = found
    return found


cdef member(dict members, tuple keys):
    for key in keys:
        if key in members:
            return members[key]
    return None


cdef as_label(value):
    return value if type(value) is str and value else None


cdef first_label(dict members, tuple keys):
    for key in keys:
        label = as_label(members.get(key))
        if label is not None:
            return label
    return None


cdef str as_text(value, name):
    if type(value) is not str:
        raise WrongLayout(f"{name!r} should be a text, not {value!r:.40}")
    return value


@cython.no_gc
cdef class Json:
    """A JSON object, whose numbers are still text. Any other value makes an empty one.

    A `path` is the names of members, one within another. A name in snake_case also finds its
    member in camelCase or PascalCase.
    """

    cdef readonly dict members

    def __cinit__(self, value):
        self.members = value if type(value) is dict else {}

    def __bool__(self):
        return bool(self.members)

    def get(self, *path):
        """The value at the end of the path, or None."""
        return self.find(path)

    def has(self, *names):
        """Whether it has any of these members, even as null."""
        for name in names:
            for key in spellings(name):
                if key in self.members:
                    return True
        return False

    def at(self, *path):
        """The object at the end of the path."""
        return Json(self.find(path))

    def text(self, *path):
        """A text that must be there."""
        return as_text(self.find(path), path[-1])

    def label(self, *path):
        """The name or number of a speaker or channel, or None."""
        return as_label(self.find(path))

    def each(self, *path):
        """A list of objects. A member that is missing is an empty list."""
        return [Json(item) for item in self.objects(path)]

    def first(self, *path):
        """The first object of a list, without any check, for telling whose response this is."""
        found = self.find(path)
        return Json(found[0] if type(found) is list and found else None)

    def best(self, name="alternatives"):
        """The first of a list of alternatives."""
        found = self.objects((name,))
        return Json(found[0] if found else None)

    def each_with_best(self, *path):
        """Those of a list's objects that have alternatives, each with its first one's members."""
        merged = []
        for members in self.objects(path):
            item = Json(members)
            alternatives = item.objects(("alternatives",))
            if alternatives:
                item.members.update(alternatives[0])
                merged.append(item)
        return merged

    cdef find(self, tuple path):
        cdef object value = self.members
        for name in path:
            if type(value) is not dict:
                return None
            value = member(value, spellings(name))
        return value

    cdef list objects(self, tuple path):
        found = self.find(path)
        if found is None:
            return []
        if type(found) is not list or not all([type(item) is dict for item in found]):
            raise WrongLayout(f"{path[-1]!r} should be a list of objects")
        return found


cdef class Clock:
    """Turns a service's times into seconds. A number may end in "s", as in "1.5s".

    other_form: turns a value that is no number into one, or into None if it is no time either.
    """

    cdef double per_second
    cdef object other_form

    def __init__(self, per_second, other_form=lambda value: None):
        self.per_second, self.other_form = per_second, other_form

    def __call__(self, value):
        return self.seconds(value)

    cdef seconds(self, value):
        if value is None:
            return None
        try:
            number = float(value.removesuffix("s"))
        except (AttributeError, ValueError):
            number = self.other_form(value)
        if number is None or not abs(<double>number) < LONGEST_SECONDS * self.per_second:
            raise WrongLayout(f"{value!r:.40} is not a time")
        return <double>number / self.per_second


SECONDS = Clock(1)
MILLISECONDS = Clock(1000)


cdef tuple keys_of(str names):
    return tuple([key for name in names.split() for key in spellings(name)])


cdef class Layout:
    """Where a service keeps the text, times, speaker and channel of a word or a phrase.

    Each argument names a member, or several with spaces between them, of which the first that is
    there counts. `duration` stands in for `end`.
    """

    cdef tuple text, start, end, speaker, channel
    cdef bint has_duration
    cdef Clock clock

    def __init__(
        self,
        text,
        start="start",
        end="end",
        *,
        duration="",
        speaker="speaker",
        channel="channel",
        clock=SECONDS,
    ):
        self.text, self.start, self.end = keys_of(text), keys_of(start), keys_of(duration or end)
        self.speaker, self.channel = keys_of(speaker), keys_of(channel)
        self.has_duration = bool(duration)
        self.clock = clock

    cpdef segment(self, Json item, text=None):
        """The segment of one word or phrase. `text` is given where the item does not hold it."""
        start = self.clock.seconds(member(item.members, self.start))
        end = self.clock.seconds(member(item.members, self.end))
        if self.has_duration and end is not None:
            end = None if start is None else start + end
        return Segment(
            as_text(member(item.members, self.text), self.text[0]) if text is None else text,
            start=start,
            end=end,
            speaker=first_label(item.members, self.speaker),
            channel=first_label(item.members, self.channel),
        )

    def segments(self, items):
        return [self.segment(item) for item in items]
