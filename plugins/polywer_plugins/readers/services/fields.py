"""Takes values out of a response, and checks their types.

The services' SDKs save one member as start_time, startTime or StartTime, so each name here stands
for all three.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeAlias

from polywer.plugin import Segment

Json: TypeAlias = dict[str, Any]
Clock: TypeAlias = Callable[[Any], float | None]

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


def text(value: Any, *path: str) -> str:
    """The text at a path, which must be there."""
    found = get(value, *path)
    if type(found) is not str:
        raise WrongLayout(f"{path[-1]!r} should be a text, and is {found!r:.40}")
    return found


def label(value: Any) -> str | None:
    """The name or number of a speaker or channel."""
    return value if type(value) is str and value else None


def in_units(per_second: int) -> Clock:
    def clock(value: Any) -> float | None:
        if value is None:
            return None
        try:
            time = float(value) / per_second
        except (TypeError, ValueError):
            time = _LONGEST_SECONDS
        if not abs(time) < _LONGEST_SECONDS:
            raise WrongLayout(f"{value!r:.40} is not a time")
        return time

    return clock


SECONDS = in_units(1)
MILLISECONDS = in_units(1000)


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
        return self.all([item])[0]

    def all(self, items: Sequence[Json]) -> list[Segment]:
        said, starts, ends, speaker, channel = self._keys_among(frozenset().union(*items))
        clock, segments = self._clock, []
        for item in items:
            words, start, end = item.get(said), clock(item.get(starts)), clock(item.get(ends))
            if type(words) is not str:
                name = said or self._names[0]
                raise WrongLayout(f"{name!r} should be a text, and is {words!r:.40}")
            if self._has_duration and end is not None:
                end = None if start is None else round(start + end, 7)
            segment = Segment(words, None, start, end, label(item.get(speaker)))
            if channel:
                segment.channel = label(item.get(channel))
            segments.append(segment)
        return segments

    def _keys_among(self, present: frozenset[str]) -> list[str]:
        if (keys := self._keys.get(present)) is None:
            keys = [_first_present(names.split(), present) for names in self._names]
            if len(self._keys) < 100:
                self._keys[present] = keys
        return keys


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
