"""The ways to say digits one by one."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from itertools import groupby
from typing import Any

from polywer.plugin import Either, Loose, Numeral, Readings, Wording

from .choices import either
from .data import numbered
from .pairs import sound_like_other_digits
from .spellers import Speller, Spelling


class DigitByDigit(Spelling):
    """The speller "digits": each digit by the speller "digit", with `repeats` such as "double"."""

    def __init__(self, digit: Speller, repeats: Mapping[str, Any], space: str) -> None:
        self._digit = digit
        self._space = space
        self._spaced_span = cache(self._span_and_space)
        self._repeats = {n: Either(*words) for n, words in numbered("repeats", repeats).items()}

    def default(self, digits: str) -> str | None:
        words = list(filter(None, map(self._digit.default, digits)))
        return self._space.join(words) if len(words) == len(digits) else None

    def spans(self, digits: str) -> tuple[Readings | str, ...]:
        """The default, with each digit as a span of its own."""
        return tuple([part for digit in digits for part in self._spaced_span(digit)][:-1])

    def _span_and_space(self, digit: str) -> tuple[Readings, str]:
        word, others = self._digit.default(digit) or digit, partial(self._digit.every, digit)
        return Readings(word, others, numeric=True, value=digit), self._space

    def every(self, digits: str) -> Wording | None:
        runs = []
        for digit, run in groupby(digits):
            word = self._digit.every(digit)
            if word is None:
                return None
            runs.append(self._run(word, len(list(run))))
        return Numeral(digits, tuple(runs))

    def _run(self, word: Wording, length: int) -> Wording:
        # Nobody counts off a longer run, and the ways to cut one up multiply.
        if not self._repeats or not 2 <= length <= 5:
            return (word,) * length
        heads: dict[int, Wording] = {n: (repeat, word) for n, repeat in self._repeats.items()}
        heads[1] = word
        cuts = [(head, self._run(word, length - n)) for n, head in heads.items() if n <= length]
        return Either(*cuts)

    def regrouped(self, digits: str, cardinal: Speller) -> Wording | None:
        """Dictated digits in any mix of single digits, pairs and threes."""
        # By where it starts and by its first group, each way to say the rest of the digits.
        tails: dict[int, dict[str, Wording]] = {len(digits): {"": ""}}
        for start in reversed(range(len(digits))):
            tails[start] = {}
            for end in range(start + 1, min(start + 3, len(digits)) + 1):
                group = digits[start:end]
                words = either(
                    [
                        self.every(group) if len(set(group)) == 1 else None,
                        cardinal.every(group) if len(group) > 1 and group[0] != "0" else None,
                    ]
                )
                rests = [
                    rest
                    for following, rest in tails[end].items()
                    if not sound_like_other_digits(group, following, cardinal)
                ]
                if words is not None and rests:
                    tails[start][group] = (words, Either(*rests))
        return Loose(Either(*tails[0].values()))
