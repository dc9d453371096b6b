"""Gathers the places where a listing's systems agree against the reference."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from polywer.explanation.marked import Marked
from polywer.listing.consensus import FEWEST_SYSTEMS, Agreement, agreements
from polywer.listing.model import Listed, Suspect
from polywer.listing.places import locators, pair_keys
from polywer.scoring.results import Result


def find_suspects(
    results: Sequence[Result], listed: Sequence[Sequence[Listed]]
) -> tuple[list[Suspect], list[int]]:
    """The suspect places in the references, and how many errors each result has in them.

    `listed` has an item for each result.
    """
    groups: dict[Hashable, list[int]] = {}
    for at, result in enumerate(results):
        groups.setdefault((result.test_set, result.primary.recipe.digest), []).append(at)
    suspects: list[Suspect] = []
    charged = [0] * len(results)
    for members in groups.values():
        if len(members) < FEWEST_SYSTEMS:
            continue
        names = [results[at].system or f"result {at + 1}" for at in members]
        pairs: dict[Hashable, list[Marked | None]] = {}
        for number, at in enumerate(members):
            keys = pair_keys(results[at])
            for each in sorted(listed[at], key=lambda each: each.marked.position):
                versions = pairs.setdefault(keys[each.marked.position], [None] * len(members))
                versions[number] = each.marked
        own = []
        for versions in pairs.values():
            for agreement in agreements(versions):
                own.append(_suspect(results[members[0]].test_set, agreement, versions, names))
                for number, heard in agreement.heard.items():
                    charged[members[number]] += heard.errors
        suspects += sorted(own, key=lambda suspect: suspect.position)
    return suspects, charged


def _suspect(
    test_set: str, agreement: Agreement, versions: Sequence[Marked | None], names: Sequence[str]
) -> Suspect:
    first, heard = next(iter(agreement.heard.items()))
    marked = versions[first]
    assert marked is not None
    reference, hypothesis = locators(marked.pair)
    return Suspect(
        test_set,
        marked.pair.id,
        marked.position,
        reference.excerpt(marked.reference, agreement.start, agreement.end),
        hypothesis.excerpt(marked.hypothesis, heard.start, heard.end),
        {names[at]: each.errors for at, each in agreement.heard.items()},
        len(versions),
    )
