"""Lets a compound match its parts written apart: "healthcare" and "health care"."""

from collections.abc import Iterator
from itertools import pairwise

from polywer.plugin import Joins, Normalizer, Option, Rule, Settings, compile_pattern
from polywer_plugins.normalizers.locale_data import any_pattern
from polywer_plugins.schemas import (
    Regex,
    Word,
)


def _splits_a_number(side: tuple[str, ...]) -> bool:
    """Whether closing a space would make another number, as with "1 2" and "5 -3"."""
    return any(before[-1].isdigit() and not after[0].isalpha() for before, after in pairwise(side))


def _rules(settings: Settings) -> Iterator[Rule]:
    join = settings["join"]
    if join == "any":
        # As kaldialign's merge_compounds: one word against any run of words, with no exceptions.
        yield Joins(lambda one, other: len(one) == 1 or len(other) == 1)
        return
    stop_first = frozenset([*settings["stop"], *settings["stop_first"]])
    stop_last = frozenset([*settings["stop"], *settings["stop_last"]])
    allow, never = frozenset(settings["allow"]), frozenset(settings["never"])
    always = any_pattern(settings["always"])

    def may_close(side: tuple[str, ...]) -> bool:
        phrase = " ".join(side)
        return phrase in allow or (
            phrase not in never
            and stop_first.isdisjoint(side[:-1])
            and stop_last.isdisjoint(side[1:])
        )

    def always_closes(side: tuple[str, ...]) -> bool:
        return len(side) == 1 or compile_pattern(always).fullmatch(" ".join(side)) is not None

    def allows(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
        if _splits_a_number(one) or _splits_a_number(other):
            return False
        if settings["always"] and always_closes(one) and always_closes(other):
            return True
        # Where spaces tell words apart, moving one makes other words: "cart rack", "car track".
        moved = settings.spaced and len(one) > 1 and len(other) > 1
        return join and not moved and may_close(one) and may_close(other)

    if join or settings["always"]:
        yield Joins(allows)


COMPOUNDS = Normalizer(
    name="compounds",
    summary="words that differ only by a space or a hyphen match",
    options={
        "join": Option(
            False,
            "whether words may differ in where their spaces fall; any: with no exceptions",
            ("any",),
        )
    },
    on_request=True,
    data={"stop": [], "stop_first": [], "stop_last": [], "allow": [], "never": [], "always": {}},
    schema={
        "always": dict[Word, Regex],
        "stop": list[Word],
        "stop_first": list[Word],
        "stop_last": list[Word],
        "allow": list[Word],
        "never": list[Word],
    },
    build=_rules,
)
