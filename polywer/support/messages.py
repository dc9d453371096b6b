"""Pieces of messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from polywer.errors import SettingsError

_SHOWN = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def first_few(names: Sequence[object]) -> str:
    shown = ", ".join(f"{name!r:.80}" for name in names[:_SHOWN])
    return f"{shown}, ..." if len(names) > _SHOWN else shown


def shortened(names: Sequence[str], most: int = 12) -> str:
    """The names with commas, or the first of them and how many more there are."""
    if len(names) <= most:
        return ", ".join(names)
    return f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} more"


def indented(lines: Iterable[str]) -> str:
    """Lines to follow a colon, each once. Empty if there are none."""
    return "".join(f"\n  {line}" for line in dict.fromkeys(lines))


def at_most(lines: Sequence[str], count: int) -> Sequence[str]:
    """The first lines, and then one that says how many are left out."""
    if len(lines) <= count + 1:
        return lines
    return [*lines[:count], f"and {len(lines) - count:,} more."]


def with_and(items: Iterable[str]) -> str:
    """One item or more, as "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


@contextmanager
def faults_in(place: object) -> Iterator[None]:
    """Puts a file or a key before the message of any `SettingsError`."""
    try:
        yield
    except SettingsError as error:
        raise SettingsError(f"{place}: {error}") from None
