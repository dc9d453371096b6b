"""Match references with hypotheses by id."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any, Generic, TypeAlias, TypeVar

from polywer.errors import InputError
from polywer.inputs.hash_set import HashSet
from polywer.support.messages import counted, first_few
from polywer.values.segments import Pair

T = TypeVar("T")

_EXTENSIONS = re.compile(r"(?:\.[a-z][a-z0-9-]{1,4}){1,3}\Z")


@dataclass
class Keyed(Generic[T]):
    """One side: `items` yields each id with its item, and can be called again."""

    name: str
    items: Callable[[], Iterable[tuple[str, T]]]
    place: Callable[[T], str] = lambda item: ""


@dataclass
class PairingOutcome:
    """How one system was paired. It is complete once the pairs have all been taken."""

    policy: str
    ways: dict[str, None] = field(default_factory=dict)
    key: str | None = None  # the column that paired the rows, if it is not that of the ids
    missing: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"paired": ", ".join(self.ways)}
        if self.key:
            record["paired_by_column"] = self.key
        if self.policy != "error":
            counts = {side: self.missing[side] for side in ("references", "hypotheses")}
            record["missing"] = {"policy": self.policy, **counts}
        return record


# Yields one system's pairs, and records in the outcome how they were paired.
PairSource: TypeAlias = Callable[[PairingOutcome], Iterator[Pair]]


def match(
    references: Keyed[T], hypotheses: Keyed[T], outcome: PairingOutcome, noun: str = "id"
) -> Iterator[tuple[str, T | None, T | None]]:
    """Each id with its two items, in the references' order. `None` stands for an empty text.

    While the two sides are in step, only the ids' hashes are kept.
    """
    seen = HashSet()
    for one, other in zip_longest(references.items(), hypotheses.items()):
        if one is None or other is None or one[0] != other[0] or not seen.add(one[0]):
            yield from _match_in_any_order(references, hypotheses, outcome, noun, len(seen))
            return
        yield one[0], one[1], other[1]


def refuse_repeats(side: Keyed[T], key: str, remedy: str = "") -> None:
    places = list(islice((side.place(item) for k, item in side.items() if k == key), 2))
    if len(places) > 1:
        raise InputError(
            f"{side.name}: the id {key!r} is repeated, at {places[0]} and {places[1]}. "
            f"Give each utterance an id of its own{remedy}."
        )


def _match_in_any_order(
    references: Keyed[T], hypotheses: Keyed[T], outcome: PairingOutcome, noun: str, done: int
) -> Iterator[tuple[str, T | None, T | None]]:
    wanted = index(references, lambda item: None)
    offered = index(hypotheses, lambda item: item)
    absent = [key for key in wanted if key not in offered]
    extra = [key for key in offered if key not in wanted]
    if absent and extra and (renamed := _respelled(absent, extra, wanted, offered)):
        for key, other in renamed.items():
            offered[key] = offered.pop(other)
        key, other = next(iter(renamed.items()))
        outcome.note(
            f"{hypotheses.name}: {counted(len(renamed), noun)} matched only apart from letter "
            f"case, folder, extension or leading zeros, such as {other!r} with {key!r}."
        )
        absent = [key for key in absent if key not in renamed]
        extra = [key for key in offered if key not in wanted]
    if (absent or extra) and (outcome.policy == "error" or len(absent) == len(wanted)):
        raise _unmatched(references.name, hypotheses.name, noun, absent, extra, len(wanted))
    outcome.missing.update(hypotheses=len(absent), references=len(extra))
    for key, item in islice(references.items(), done, None):
        if key in offered or outcome.policy == "empty":
            yield key, item, offered.pop(key, None)
    if outcome.policy == "empty":
        yield from ((key, None, offered[key]) for key in extra)


def index(side: Keyed[T], keep: Callable[[T], T | None]) -> dict[str, T | None]:
    """What `keep` takes from each item, by id. A repeated id is an error."""
    kept: dict[str, T | None] = {}
    for key, item in side.items():
        if key in kept:
            refuse_repeats(side, key, ", or give --pair line to pair them in order")
        kept[key] = keep(item)
    return kept


def _respelled(
    absent: Sequence[str], extra: Sequence[str], wanted: Iterable[str], offered: Iterable[str]
) -> dict[str, str]:
    """The hypotheses' spelling of each absent id, where only one id on each side could be meant."""
    renamed: dict[str, str] = {}
    for loosen in (_caseless, bare_id):
        in_references, in_hypotheses = Counter(map(loosen, wanted)), Counter(map(loosen, offered))
        spellings = {loosen(key): key for key in extra}
        for key in absent:
            loose = loosen(key)
            if loose in spellings and in_references[loose] == in_hypotheses[loose] == 1:
                renamed[key] = spellings[loose]
    return renamed


def _caseless(key: str) -> str:
    return unicodedata.normalize("NFC", key).casefold()


def bare_id(key: str) -> str:
    """An id without letter case, folder, extension and leading zeros."""
    name = _EXTENSIONS.sub("", _caseless(key).replace("\\", "/").rpartition("/")[2])
    return name.lstrip("0") if name.isdigit() else name


def _unmatched(
    reference: str,
    hypothesis: str,
    noun: str,
    absent: Sequence[str],
    extra: Sequence[str],
    total: int,
) -> InputError:
    causes = []
    if absent:
        causes.append(
            f"lacks {len(absent):,} of the {counted(total, noun)} in {reference} "
            f"({first_few(absent)})"
        )
    if extra:
        causes.append(
            f"has {counted(len(extra), noun)} that {reference} lacks ({first_few(extra)})"
        )
    remedy = (
        "Check that the two belong together."
        if len(absent) == total
        else "Give --missing empty to score what is missing as empty text, or --missing skip "
        "to leave it out."
    )
    return InputError(f"{hypothesis} {', and '.join(causes)}. {remedy}")
