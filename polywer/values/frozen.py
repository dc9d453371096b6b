"""A dict and a list that cannot be changed, and that `json` and `pickle` take as usual."""

from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

Value = TypeVar("Value")


def _refuse(*arguments: Any, **keywords: Any) -> NoReturn:
    raise TypeError("scores, results and recipes cannot be changed. Make a copy first.")


class FrozenDict(dict[str, Value]):
    __slots__ = ()

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class FrozenList(list[Value]):
    __slots__ = ()

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)


def frozen(value: Any) -> Any:
    """A copy of a JSON value that cannot be changed at any depth."""
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        return FrozenDict({key: frozen(inner) for key, inner in value.items()})
    return FrozenList(map(frozen, value)) if isinstance(value, list | tuple) else value


def thawed(value: Any) -> Any:
    """A copy of a JSON value, in plain dicts and lists."""
    if isinstance(value, dict):
        return {key: thawed(inner) for key, inner in value.items()}
    return list(map(thawed, value)) if isinstance(value, list) else value
