"""Errors in names: capitalized words, or the entries of a list."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from polywer.plugin import MetricUnavailable, Observe, Settings, Side, compile_pattern
from polywer_plugins.metrics.items import Finder, item_metric, observe_items, runs_of
from polywer_plugins.metrics.memo import PerReference
from polywer_plugins.metrics.phrases import Phrases
from polywer_plugins.metrics.terms import entries_option, observe_entries
from polywer_plugins.schemas import Regex

_CAPITALIZED = r"[^\p{L}\p{N}]*(?:\p{L}['’])?\p{Ll}?\p{Lu}\P{N}*"
_INNER_CAPITAL = r"\p{L}.*\p{Lu}"
_OPENING = r"""[\p{Sentence_Terminal}:…¿¡"“„«—]"""
_WITHIN_NAME = r"[\s\-‐‑]*"


class Names(NamedTuple):
    """Finds each side's names. What counts as one in the hypothesis depends on the reference."""

    expected: Finder
    heard: Callable[[Side, Side], Sequence[range]]


def name_finder(settings: Settings) -> Names:
    if settings["entries"]:
        listed = Phrases(settings["entries"], settings).items
        return Names(listed, lambda _, hypothesis: listed(hypothesis))
    if settings["unlisted"] or not settings.spaced:
        reason = settings["unlisted"] or "capitals do not mark names in this script"
        raise MetricUnavailable(f"{reason}. Give a list with --terms names=FILE")
    common = {settings.normalize(word).lower() for word in settings["common"]}
    ordinary = common | {settings.normalize(word).lower() for word in settings["ordinary"]}
    is_opener = lru_cache(maxsize=50_000)(compile_pattern(settings["openers"] or "(?!)").fullmatch)

    @PerReference
    def in_reference(reference: Side) -> tuple[list[range], set[str]]:
        """The reference's names, and its words that may start a sentence without being names."""
        if not _has_both_cases(reference):
            return [], set()
        small = set(compile_pattern(r"\b\p{Ll}+").findall(reference.given))
        words = map(str.lower, {*reference.tokens})
        usual = {word for word in words if word in small or is_opener(word)}
        # A capitalized word that starts a sentence counts as a name only if the locale lists the
        # usual first words of sentences, and the word is not among them.
        known = reference.tokens if settings["openers"] else ()
        return _capitalized(reference, ordinary, known, usual), usual

    def heard(reference: Side, hypothesis: Side) -> list[range]:
        if not _has_both_cases(reference):
            return []
        expected, usual = in_reference(reference)
        known = [reference.tokens[token] for tokens in expected for token in tokens]
        return _capitalized(hypothesis, ordinary, known, usual)

    return Names(lambda reference: in_reference(reference)[0], heard)


def _has_both_cases(side: Side) -> bool:
    return side.given != side.given.lower() and side.given != side.given.upper()


def _capitalized(
    side: Side, ordinary: Collection[str], known: Collection[str], usual: Collection[str]
) -> list[range]:
    """Runs of capitalized words. The first word of a sentence needs more than its capital.

    ordinary: words that are names only when written in capitals throughout.
    known: first words that are names. So are those that are also capitalized within a sentence.
    usual: first words that are not names even then, unless a name follows directly.
    """
    if not _has_both_cases(side):
        return []
    words = [side.given[start:end] for start, end in side.sources]
    is_capitalized = compile_pattern(_CAPITALIZED).fullmatch
    capitals = {
        at
        for at, word in enumerate(words)
        if not word.islower()
        and is_capitalized(word)
        and (side.tokens[at].lower() not in ordinary or (word.isupper() and len(word) > 1))
    }
    # Where each line is one word, a new line is no sign of a new sentence.
    by_line = side.given.count("\n") < side.given.count(" ")

    def before(at: int) -> str:
        """The text before a token, with any punctuation that stayed in the previous token."""
        return (side.tokens[at - 1][-1:] if at else ".") + side.gap(at)

    def starts_sentence(at: int) -> bool:
        return bool(compile_pattern(_OPENING).search(before(at))) or (
            by_line and "\n" in side.gap(at)
        )

    def continues_name(at: int) -> bool:
        unbroken = (
            compile_pattern(_WITHIN_NAME).fullmatch(side.gap(at)) and before(at)[0] not in ",;"
        )
        return bool(unbroken) and not starts_sentence(at)

    has_inner_capital = compile_pattern(_INNER_CAPITAL).search
    sure = {at for at in capitals if not starts_sentence(at) or has_inner_capital(words[at])}
    names = {*known, *(side.tokens[at] for at in sure)}

    def is_name(at: int) -> bool:
        if at in sure or (side.tokens[at] in names and side.tokens[at].lower() not in usual):
            return True
        return bool(ordinary) and at + 1 in sure and continues_name(at + 1)

    return runs_of(filter(is_name, capitals), continues_name)


def _observe(settings: Settings) -> Observe:
    if settings["entries"]:
        return observe_entries(settings)
    names, heard = name_finder(settings)
    return lambda view: observe_items(view, names(view.reference), partial(heard, view.reference))


NAMES = item_metric(
    name="names",
    summary="name error rate: capitalized or listed names that were wrong, lost or invented",
    revision=2,
    options=entries_option("names to count in place of capitalized words"),
    data={"common": [], "ordinary": [], "openers": "", "unlisted": ""},
    schema={"common": list[str], "ordinary": list[str], "openers": Regex},
    observe=_observe,
    undefined="no names were found. They need capitals in the reference, or --terms names=FILE",
)
