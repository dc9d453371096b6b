"""Places where nearly all systems agree against the reference, which may then be the wrong one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import ceil, log2

from polywer.align import align
from polywer.explanation.aligned import AlignedPair
from polywer.explanation.pieces import errors_in, is_wrong, kind_of
from polywer.listing.lineup import line_up
from polywer.listing.model import Suspect, SystemErrors
from polywer.measuring.spans import Piece
from polywer.scoring.results import Result
from polywer.support.groups import grouped_by

# So many systems must agree, and this share of them.
_FEWEST_SYSTEMS = 3
_SHARE = 0.75


def with_suspects(
    results: Sequence[Result], systems: Sequence[SystemErrors]
) -> tuple[list[SystemErrors], list[Suspect]]:
    """`systems`, which has an item for each result, with their `suspect_errors`; and the places."""
    systems, suspects = list(systems), list[Suspect]()
    comparable = grouped_by(
        range(len(results)), lambda at: (results[at].test_set, results[at].primary.recipe.digest)
    )
    for (test_set, _), members in comparable.items():
        if len(members) < _FEWEST_SYSTEMS:
            continue
        # Each system's pairs with errors, by their positions.
        wrong: dict[str, dict[int | None, AlignedPair]] = {}
        for at in members:
            name = results[at].system or f"result {at + 1}"
            if name in wrong:
                name = f"{name} {at + 1}"
            wrong[name] = {each.aligned.position: each.aligned for each in systems[at].pairs}
        found = []
        for positions in line_up([results[at] for at in members]):
            named = zip(wrong, positions, strict=True)
            found += suspects_in({name: wrong[name].get(at) for name, at in named}, test_set)
        for at, name in zip(members, wrong, strict=True):
            errors = sum(suspect.errors.get(name, 0) for suspect in found)
            systems[at] = replace(systems[at], suspect_errors=errors)
        suspects += sorted(found, key=lambda suspect: suspect.position)
    return systems, suspects


def suspects_in(versions: Mapping[str, AlignedPair | None], test_set: str) -> list[Suspect]:
    """The errors that nearly all systems share in one pair, in the order of the text.

    `versions` has the pair as each system heard it, or None for a system that made no error in it.
    """
    needed = max(ceil(_SHARE * len(versions)), _FEWEST_SYSTEMS)
    wrong = {name: each for name, each in versions.items() if each and each.wrong_runs}
    if len(wrong) < needed:
        return []
    # Systems that wrote the same may share one object.
    candidates = cache(lambda aligned: list(_candidates(aligned)))
    votes: dict[tuple[int, int, tuple[str, ...]], dict[str, Piece]] = defaultdict(dict)
    for name, aligned in wrong.items():
        for piece in candidates(aligned):
            _, heard = aligned.tokens(piece)
            votes[piece.reference_start, piece.reference_end, tuple(heard)][name] = piece
    agreed = [key for key, pieces in votes.items() if len(pieces) >= needed]
    found: list[Suspect] = []
    # A whole run comes before its parts, which are then left out: no error counts twice.
    for key in sorted(agreed, key=lambda key: (key[0], -key[1])):
        name, piece = next(iter(votes[key].items()))
        if not found or piece.reference_start >= found[-1].reference.end:
            first = wrong[name]
            errors = {system: errors_in(each.operations) for system, each in votes[key].items()}
            place = test_set, first.pair.id, first.position, *first.snippets(piece)
            found.append(Suspect(*place, errors, len(versions)))
    return found


def _candidates(aligned: AlignedPair) -> Iterator[Piece]:
    """Each run of errors, and each substitution within a longer run."""
    for run in aligned.wrong_runs:
        parts = aligned.grouped(run)
        if len(parts) > 1:
            yield from (part for part in parts if kind_of(part) == "S" and is_wrong(part))
        yield aligned.merged(run)


def likeliest_first(suspects: Iterable[Suspect]) -> list[list[Suspect]]:
    """Groups the places that need the same correction, and orders the groups.

    A misspelt reference shares most of its letters with what was heard. Short words, and words
    that only one side has, are more often the systems' own fault.
    """

    def likelihood(alike: Sequence[Suspect]) -> tuple[float, int]:
        reference, hypothesis = alike[0].reference.text.lower(), alike[0].hypothesis.text.lower()
        hits = align(list(reference), list(hypothesis), None).count("C")
        resemblance = hits**2 / (max(len(reference), len(hypothesis)) or 1)
        return resemblance * log2(1 + len(alike)), len(alike)

    groups = grouped_by(suspects, lambda each: (each.reference.text, each.hypothesis.text))
    return sorted(groups.values(), key=likelihood, reverse=True)
