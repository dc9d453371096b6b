"""Puts large numbers together from small ones and the names of the powers of ten."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from polywer.plugin import Either, Wording

from .data import texts, wrong


class Composition:
    """A number is a multiple of its largest named power, and then the rest.

    `listed` has the speller's own words, which take the place of a regular multiple.
    """

    def __init__(self, key: str, data: Mapping[str, Any], listed: Mapping[int, list[str]]) -> None:
        thousands = enumerate(texts(data.get("thousands", [])), 1)
        powers = {1000**power: [name] for power, name in thousands}
        powers |= numbered(f"{key}.powers", data.get("powers", {}))
        self._powers = dict(sorted(powers.items(), reverse=True))
        self._listed = listed
        self._joined = numbered(f"{key}.joined", data.get("joined", {}))
        self._multiples = texts(data.get("multiple", "{count} {power}"))
        if not all("{count}" in each and "{power}" in each for each in self._multiples):
            raise wrong(f"{key}.multiple", "each must hold {count} and {power}.")
        joins = data.get("join", " ")
        self._joins: list[str] = [joins] if isinstance(joins, str) else joins
        # Whether it has other wordings than its default.
        self.varies = bool(data.keys() & {"names", "multiple", "join", "joined"})
        # The numbers that it takes.
        self.numbers = range(min(powers), max(powers) * 1000) if powers else range(0)

    def _split(self, number: int) -> tuple[int, int, int]:
        for power in self._powers:
            if power <= number:
                break
        return power, *divmod(number, power)

    def _irregular(self, head: int, rest: int) -> list[str] | None:
        return (self._joined.get(head) if rest else None) or self._listed.get(head)

    def default(self, number: int, spell: Callable[[int], str | None]) -> str | None:
        power, count, rest = self._split(number)
        if words := self._irregular(number - rest, rest):
            head = words[0]
        elif times := spell(count):
            head = self._multiples[0].format(count=times, power=self._powers[power][0])
        else:
            return None
        if not rest:
            return head
        tail = spell(rest)
        return tail and f"{head}{self._joins[0]}{tail}"

    def every(self, number: int, spell: Callable[[int], Wording | None]) -> Wording | None:
        power, count, rest = self._split(number)
        heads: list[Wording] = [*(self._irregular(number - rest, rest) or [])]
        heads += self._listed.get(number - rest, [])
        if (times := spell(count)) is not None:
            slots = {"count": times, "power": Either(*self._powers[power])}
            for multiple in self._multiples:
                parts = multiple.replace("}", "{").split("{")
                heads.append(tuple(slots[p] if at % 2 else p for at, p in enumerate(parts)))
        tail = spell(rest) if rest else ""
        if not heads or tail is None:
            return None
        return (Either(*heads), Either(*self._joins), tail) if rest else Either(*heads)


def numbered(key: str, table: Mapping[str, Any]) -> dict[int, list[str]]:
    """A table whose keys are whole numbers, and whose values are one word or several."""
    for name in table:
        if not name.replace("_", "").isdigit():
            raise wrong(key, f"each key must be a whole number, not {name!r}.")
    return {int(name): texts(words) for name, words in table.items()}
