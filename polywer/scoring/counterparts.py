"""Finds the old result that a new one is to be compared with."""

from collections.abc import Iterable

from polywer.errors import RecipeError
from polywer.scoring.results import Result


def counterpart(result: Result, others: Iterable[Result], name: str) -> Result:
    """The only one of `others` in the same test set, else the one of the same system.

    name: what a message calls the others. A `RecipeError` says that there is no such one.
    """
    local = [old for old in others if old.test_set == result.test_set]
    same = [old for old in local if len(local) == 1 or old.system == result.system]
    if len(same) != 1:
        systems = ", ".join(str(old.system) for old in local) or "none"
        raise RecipeError(
            f"{name} has no one score to compare {result.system or 'this'} with in "
            f"{result.test_set}. Its systems there: {systems}. Give a baseline of one system, "
            "or of systems with the same names."
        )
    return same[0]
