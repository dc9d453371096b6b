"""Everything in which two saved results or recipes differ, but for their scores."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from polywer.recipes.recipe import Recipe, compare_values
from polywer.replay.stored import SavedRun
from polywer.scoring.results import Report


class Differences(NamedTuple):
    """Lines of text. Those in `others` do not stand in the way of a ranking."""

    recipes: list[str]
    references: list[str]
    others: list[str]


def saved_differences(first: SavedRun, second: SavedRun) -> Differences:
    one, ours, other, theirs = first.report, first.recipes, second.report, second.recipes
    pairs = [(a, b) for a in ours for b in theirs if _label(a) == _label(b)]
    others = [*_unmatched("first", ours, theirs), *_unmatched("second", theirs, ours)]
    if not pairs:
        pairs, others = [max(((ours[0], each) for each in theirs), key=_likeness)], []
    for a, b in pairs:
        others += map(str, compare_values(_environment(a), _environment(b)))
    references: list[str] = []
    if one and other:
        others += map(str, compare_values(_inputs(one), _inputs(other)))
        references += _references(one, other)
    return Differences(_settings(pairs), references, list(dict.fromkeys(others)))


def _settings(pairs: Sequence[tuple[Recipe, Recipe]]) -> list[str]:
    """A line for each setting that differs. It names the recipes, unless it holds for all."""
    places: dict[str, list[str]] = {}
    for one, other in pairs:
        for line in one.differences(other):
            places.setdefault(line, []).append(_label(one))
    return [
        line if len(labels) == len(pairs) else f"{line} ({', '.join(labels)})"
        for line, labels in places.items()
    ]


def _unmatched(name: str, own: Sequence[Recipe], others: Sequence[Recipe]) -> Iterator[str]:
    if extra := [label for label in map(_label, own) if label not in map(_label, others)]:
        yield f"only the {name} has {', '.join(extra)}"


def _label(recipe: Recipe) -> str:
    return f"{recipe['metric']['name']} in {recipe['locale']}"


def _likeness(pair: Sequence[Recipe]) -> tuple[bool, bool]:
    one, other = pair
    return one["locale"] == other["locale"], one["metric"]["name"] == other["metric"]["name"]


def _environment(recipe: Recipe) -> dict[str, Any]:
    keys = "polywer", "python", "sources", "files"
    return {key: recipe["environment"].get(key) for key in keys} | {"packages": recipe.releases}


def _inputs(report: Report) -> dict[str, Any]:
    """The inputs' records, keyed as "hypothesis", "hypothesis 2" and so on, without file lists."""
    named: dict[str, Any] = {"reading": dict(report.reading)}
    roles = [str(record.get("role")) for record in report.inputs]
    for index, (role, record) in enumerate(zip(roles, report.inputs, strict=True)):
        number = roles[:index].count(role) + 1
        facts = {key: value for key, value in record.items() if key not in ("files", "system")}
        named[role if number == 1 else f"{role} {number}"] = facts
    return named


def _references(one: Report, other: Report) -> Iterator[str]:
    in_other = {result.test_set for result in other}
    shared = dict.fromkeys(result.test_set for result in one if result.test_set in in_other)
    # Where they share no test set, all their results are compared.
    for test_set in shared or [""]:
        ours, theirs = (
            {
                f"{result.primary.utterances:,} pairs with digest {result.references}"
                for result in report
                if test_set in ("", result.test_set)
            }
            for report in (one, other)
        )
        if ours != theirs:
            label = f"{test_set}: " if test_set else ""
            yield f"{label}{', '.join(sorted(ours))} against {', '.join(sorted(theirs))}"
