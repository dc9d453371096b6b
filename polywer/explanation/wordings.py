"""Lists the first few wordings of a span, which may have astronomically many."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, islice, product, zip_longest

from polywer.normalize.rules import AnyWords, Either, Loose, Numeral, Wording


def first_wordings(
    wording: Wording | AnyWords | Callable[[], Wording | None] | None,
    finish: Callable[[str], str],
    separator: str,
    most: int,
    *,
    loose: bool,
) -> list[str]:
    """Up to `most` distinct ones, with the loose ones or without.

    `finish` runs the later steps on a piece of text.
    """
    # Memoized by id(). The parts are kept alive here, so that no id is reused.
    known: dict[int, tuple[Wording, list[str]]] = {}

    def expand(part: Wording) -> list[str]:
        if isinstance(part, str):
            return [finish(part)]
        if isinstance(part, Numeral):
            return expand(part.wording)
        if isinstance(part, Loose):
            return expand(part.wording) if loose else []
        if id(part) not in known:
            texts: Iterable[str | None]
            if isinstance(part, Either):
                # Round-robin over the options, so that one option's variants do not fill the list.
                texts = chain.from_iterable(zip_longest(*map(expand, part.options)))
            else:
                combinations = islice(product(*map(expand, part)), most)
                texts = (separator.join(filter(None, each)) for each in combinations)
            distinct = dict.fromkeys(text for text in texts if text is not None)
            known[id(part)] = part, list(distinct)[:most]
        return known[id(part)][1]

    given = wording() if callable(wording) else wording
    return [] if given is None or isinstance(given, AnyWords) else expand(given)
