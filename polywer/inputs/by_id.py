"""Matches references with hypotheses by id."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Generic, TypeVar

from polywer.errors import InputError
from polywer.inputs.hash_set import HashSet
from polywer.inputs.outcome import PairingOutcome
from polywer.support.messages import counted, first_few

T = TypeVar("T")

_EXTENSIONS = re.compile(r"(?:\.[a-z][a-z0-9-]{1,4}){1,3}\Z")
_ENDING = re.compile(r"[ _-]+[^\W\d_]{2,}\Z")


@dataclass
class Keyed(Generic[T]):
    """One side's items by id.

    items: yields each id with its item, and can be called again.
    place: says where an item stands, for messages.
    """

    name: str
    items: Callable[[], Iterable[tuple[str, T]]]
    place: Callable[[T], str] = lambda item: ""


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


def refuse_repeats(side: Keyed[T], key: str, remedy: str) -> None:
    """Raises `InputError` if the id comes twice. `remedy` goes on from the usual one."""
    places = list(islice((side.place(item) for k, item in side.items() if k == key), 2))
    if len(places) > 1:
        raise InputError(
            f"{side.name}: the id {key!r} is repeated, at {places[0]} and {places[1]}. "
            f"Give each utterance an id of its own{remedy}."
        )


def _match_in_any_order(
    references: Keyed[T], hypotheses: Keyed[T], outcome: PairingOutcome, noun: str, done: int
) -> Iterator[tuple[str, T | None, T | None]]:
    """The rest of `match`, after the first `done` ids. The hypotheses are held in memory."""
    wanted = dict.fromkeys(key for key, _ in unique_items(references))
    offered = dict(unique_items(hypotheses))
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
    if noun == "file" and len(absent) == len(wanted) > 1 and len(extra) > 1:
        ending, other_ending = _common_ending(absent), _common_ending(extra)
        offered = {key.removesuffix(other_ending) + ending: offered[key] for key in extra}
        if not offered.keys().isdisjoint(wanted):
            outcome.note(
                f"{hypotheses.name}: files were matched apart from the endings of their names, "
                f"{other_ending!r} and {ending!r}."
            )
            absent = [key for key in wanted if key not in offered]
            extra = [key for key in offered if key not in wanted]
    if (absent or extra) and (outcome.policy == "error" or len(absent) == len(wanted)):
        raise _unmatched(references.name, hypotheses.name, noun, absent, extra, len(wanted))
    outcome.missing.update(hypotheses=len(absent), references=len(extra))
    for key, item in islice(references.items(), done, None):
        if key in offered or outcome.policy == "empty":
            yield key, item, offered.pop(key, None)
    if outcome.policy == "empty":
        yield from ((key, None, offered[key]) for key in extra)


def unique_items(side: Keyed[T]) -> Iterator[tuple[str, T]]:
    """A side's items. Raises `InputError` at an id that is repeated."""
    seen = HashSet()
    for key, item in side.items():
        if not seen.add(key):
            refuse_repeats(side, key, ", or give --pair line to pair them in order")
        yield key, item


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


def _common_ending(keys: Sequence[str]) -> str:
    """The word that ends all the names, such as "_ref"."""
    found = _ENDING.search(keys[0])
    return found[0] if found and all(key.endswith(found[0]) for key in keys) else ""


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
