"""Takes values out of a response, and checks their types.

The services' SDKs save one member as start_time, startTime or StartTime, so each name here stands
for all three.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, repeat
from typing import Any, TypeAlias

from polywer.plugin import Segment

Json: TypeAlias = dict[str, Any]

_LONGEST_SECONDS = 1e10


class WrongLayout(Exception):
    """A response has a value that its service never puts there."""


class Unfinished(Exception):
    """A response says that the job failed, or is still running."""


@cache
def _spellings(name: str) -> tuple[str, ...]:
    pascal = name.title().replace("_", "")
    return tuple(dict.fromkeys((name, pascal[0].lower() + pascal[1:], pascal)))


def get(value: Any, *path: str) -> Any:
    """The member at the end of a path of names, or None."""
    for name in path:
        if type(value) is not dict:
            return None
        for key in _spellings(name):
            if key in value:
                value = value[key]
                break
        else:
            return None
    return value


def has(value: Json, *names: str) -> bool:
    """Whether an object has any of these members, even if it is null."""
    return any(key in value for name in names for key in _spellings(name))


def each(value: Any, *path: str) -> list[Json]:
    """The list of objects at a path. A member that is missing is an empty list."""
    found = get(value, *path)
    if found is None:
        return []
    if type(found) is not list or not set(map(type, found)) <= {dict}:
        raise WrongLayout(f"{path[-1]!r} should be a list of objects")
    return found


def first(value: Any, *path: str) -> Json:
    """The first object of a list, such as the best alternative, or an empty one."""
    found = get(value, *path)
    return found[0] if type(found) is list and found and type(found[0]) is dict else {}


def best(value: Any, name: str = "alternatives") -> Json:
    """As `first`, for a member that must be a list of objects if it is there."""
    return next(iter(each(value, name)), {})


def with_best(items: list[Json]) -> list[Json]:
    """Each item that has alternatives, with the members of its first one added."""
    with suppress(KeyError, IndexError, TypeError):
        return [item | item["alternatives"][0] for item in items]
    return [item | heard for item in items if (heard := best(item))]


def text(value: Any, *path: str) -> str:
    """The text at a path, which must be there."""
    found = get(value, *path)
    if type(found) is not str:
        raise WrongLayout(f"{path[-1]!r} should be a text, and is {found!r:.40}")
    return found


def label(value: Any) -> str | None:
    """The name or number of a speaker or channel."""
    return value if type(value) is str and value else None


@dataclass(frozen=True)
class Clock:
    """Turns a service's times into seconds. `suffix` may follow the number, as in "1.5s"."""

    per_second: int
    suffix: str = ""

    def __call__(self, value: Any) -> float | None:
        if value is None:
            return None
        try:
            time = float(value.removesuffix(self.suffix)) / self.per_second
        except (AttributeError, ValueError):
            time = _LONGEST_SECONDS
        if not abs(time) < _LONGEST_SECONDS:
            raise WrongLayout(f"{value!r:.40} is not a time")
        return time

    def all(self, values: list[Any]) -> Sequence[float | None]:
        """As calling it for each value, but faster where they are all plain numbers."""
        with suppress(TypeError, ValueError):
            numbers = map(str.removesuffix, values, repeat(self.suffix))
            times = [number / self.per_second for number in map(float, numbers)]
            if sum(map(abs, times)) < _LONGEST_SECONDS:
                return times
        return list(map(self, values))


SECONDS = Clock(1)
MILLISECONDS = Clock(1000)


class Layout:
    """Where a service keeps the text, times, speaker and channel of a word or a phrase.

    Each argument names a member, or several with spaces between them, of which the first that is
    there counts. `duration` stands in for `end`.
    """

    def __init__(
        self,
        text: str,
        start: str = "start",
        end: str = "end",
        *,
        duration: str = "",
        speaker: str = "speaker",
        channel: str = "channel",
        clock: Clock = SECONDS,
    ) -> None:
        self._names = text, start, duration or end, speaker, channel
        self._has_duration = bool(duration)
        self._clock = clock
        self._keys: dict[frozenset[str], list[str]] = {}

    def one(self, item: Json) -> Segment:
        """The segment of one word or phrase. Raises `WrongLayout` if it has no text."""
        said, start, end, speaker, channel = map(item.get, self._keys_among(frozenset(item)))
        if type(said) is not str:
            raise WrongLayout(f"{self._names[0].split()[0]!r} should be a text, not {said!r:.40}")
        start, end = self._clock(start), self._clock(end)
        if self._has_duration and end is not None:
            end = None if start is None else start + end
        segment = Segment(said, None, start, end, label(speaker))
        segment.channel = label(channel)
        return segment

    def all(self, items: Sequence[Json]) -> list[Segment]:
        """As `one` for each item. It goes a column at a time, as a response may have millions."""
        keys = self._keys_among(frozenset().union(*items))
        said, starts, ends, speakers, channels = (_column(items, key) for key in keys)
        if not (said and starts and ends) or not {*map(type, said)} <= {str}:
            return list(map(self.one, items))
        begins, finishes = self._clock.all(starts), self._clock.all(ends)
        if self._has_duration:
            finishes = [
                None if start is None or length is None else start + length
                for start, length in zip(begins, finishes, strict=True)
            ]
        are_labels = {*map(type, speakers)} == {str} and all(speakers)
        names = speakers if are_labels else chain(map(label, speakers), repeat(None))
        segments = list(map(Segment, said, repeat(None), begins, finishes, names))
        for segment, channel in zip(segments, channels, strict=False):
            segment.channel = label(channel)
        return segments

    def _keys_among(self, present: frozenset[str]) -> list[str]:
        if (keys := self._keys.get(present)) is None:
            keys = [_first_present(names.split(), present) for names in self._names]
            if len(self._keys) < 100:
                self._keys[present] = keys
        return keys


def _column(items: Sequence[Json], key: str) -> list[Any]:
    return list(map(dict.get, items, repeat(key))) if key else []


def _first_present(names: Iterable[str], present: frozenset[str]) -> str:
    return next((key for name in names for key in _spellings(name) if key in present), "")


def only(responses: Sequence[Json]) -> Json:
    """The one response of a file. Several would be for different recordings."""
    if len(responses) > 1:
        raise WrongLayout(f"it holds {len(responses):,} responses, and each needs its own file")
    return responses[0]


def finals(messages: Sequence[Json], is_final: Callable[[Json], Any]) -> list[Json]:
    """The messages of a stream that no later one replaces."""
    found = list(filter(is_final, messages))
    if messages and not found:
        raise Unfinished("it holds only interim results")
    return found


def check_status(response: Json, *finished: str) -> None:
    status = get(response, "status")
    if isinstance(status, str) and status.lower() not in finished:
        cause = get(response, "error") or get(response, "error_code")
        raise Unfinished(f"its status is {status!r:.40}" + (f" ({cause!s:.120})" if cause else ""))
