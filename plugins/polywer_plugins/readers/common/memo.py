"""Work that `recognize` and `read` share, or that several readers do."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from polywer.plugin import Source

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def once_per_file(
    work: Callable[Concatenate[Source, Arguments], Result],
) -> Callable[Concatenate[Source, Arguments], Result]:
    """Keeps a function's results in the `memo` of the source that is its first argument."""

    @wraps(work)
    def kept(source: Source, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        key = f"{work.__module__}.{work.__name__}{arguments}{keywords}"
        if key not in source.memo:
            source.memo[key] = work(source, *arguments, **keywords)
        return cast("Result", source.memo[key])

    return kept
