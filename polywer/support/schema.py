"""Checks data from TOML or JSON against a type, with a message that names the faulty key.

msgspec judges each value. The walk is ours, because its messages leave out the keys of a dict.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from polywer.errors import SettingsError, unknown

_TYPE_NAMES: Mapping[Any, str] = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "a table",
    NoneType: "null",
}


def check_data(value: object, schema: Any, key: str = "", *, extra_keys: bool = False) -> None:
    """Checks that data has the type that it should.

    Args:
        value: what was read from TOML or JSON.
        schema: a type, made of `str`, `bool`, `int`, `float`, `None`, `Any`, `list[...]`,
            `dict[..., ...]`, `Literal`, `TypedDict` and unions. `Annotated[TYPE, function]` also
            calls the function with the value, and reports the `ValueError` that it raises.
        key: where the value is, such as "fillers.sounds". Messages start with it.
        extra_keys: whether a `TypedDict` may hold keys that it does not declare.

    Raises:
        SettingsError: for the first fault, as "KEY: cause". The cause of an unknown key or choice
            names the nearest valid one.
    """
    origin, arguments = get_origin(schema), get_args(schema)
    if origin is Annotated:
        check_data(value, arguments[0], key, extra_keys=extra_keys)
        for validate in arguments[1:]:
            try:
                validate(value)
            except ValueError as error:
                raise _fault(key, str(error)) from None
    elif origin in (Union, UnionType):
        _check_union(value, schema, key, extra_keys)
    elif not _has_outer_type(value, schema):
        raise _mismatch(value, schema, key)
    else:
        for part, part_schema, part_key in _parts(value, schema, key, extra_keys):
            check_data(part, part_schema, part_key, extra_keys=extra_keys)


def type_like(default: object) -> Any:
    """The type that a value must have to replace a default. Numbers and None set no bounds."""
    if isinstance(default, list | tuple):
        return list
    return type(default) if type(default) in (str, bool, dict) else Any


def describe_type(schema: Any) -> str:
    """A type in a user's words, such as "text or a list"."""
    origin, arguments = get_origin(schema), get_args(schema)
    if origin is Annotated:
        return describe_type(arguments[0])
    if origin in (Union, UnionType):
        return " or ".join(dict.fromkeys(map(describe_type, arguments)))
    if origin is Literal:
        return " or ".join(
            repr(each) if isinstance(each, str) else str(each).lower() for each in arguments
        )
    if is_typeddict(schema):
        required = ", ".join(_required_keys(schema))
        return f"a table that has {required}" if required else "a table"
    return _TYPE_NAMES.get(origin or schema) or f"a {schema.__name__}"


def _check_union(value: object, schema: Any, key: str, extra_keys: bool) -> None:
    """If no member fits, raises the error of the last one that has the value's outer type."""
    fault = None
    for member in get_args(schema):
        if _has_outer_type(value, member):
            try:
                return check_data(value, member, key, extra_keys=extra_keys)
            except SettingsError as error:
                fault = error
    raise fault or _mismatch(value, schema, key)


def _has_outer_type(value: object, schema: Any) -> bool:
    """Whether the value fits, without regard to its items."""
    import msgspec

    origin, arguments = get_origin(schema), get_args(schema)
    if origin is Annotated:
        return _has_outer_type(value, arguments[0])
    if origin in (Union, UnionType):
        return any(_has_outer_type(value, member) for member in arguments)
    if origin in (list, dict):
        schema = origin
    try:
        msgspec.convert(value, dict if is_typeddict(schema) else schema)
    except msgspec.ValidationError:
        return False
    return True


def _parts(value: Any, schema: Any, key: str, extra_keys: bool) -> Iterator[tuple[Any, Any, str]]:
    """Each item of a list or table, with its type and its key."""
    origin, arguments = get_origin(schema), get_args(schema)
    if origin is list:
        # No index: in a list that several locale files have edited, it would mislead.
        yield from ((item, arguments[0], key) for item in value)
    elif origin is dict:
        for name, item in value.items():
            yield name, arguments[0], f"{_child(key, name)}: the key"
            yield item, arguments[1], _child(key, name)
    elif is_typeddict(schema):
        fields = _fields(schema)
        for name, item in value.items():
            if name in fields:
                yield item, fields[name], _child(key, name)
            elif not extra_keys:
                raise _fault(_child(key, name), unknown("key", name, fields))
        for name in _required_keys(schema):
            if name not in value:
                raise _fault(key, f"the key {name!r} is missing.")


@cache
def _fields(schema: Any) -> dict[str, Any]:
    return {
        name: get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint
        for name, hint in get_type_hints(schema, include_extras=True).items()
    }


@cache
def _required_keys(schema: Any) -> list[str]:
    # `__required_keys__` overlooks the marks under `from __future__ import annotations`.
    return [
        name
        for name, hint in get_type_hints(schema, include_extras=True).items()
        if get_origin(hint) is Required
        or (name in schema.__required_keys__ and get_origin(hint) is not NotRequired)
    ]


def _child(key: str, name: object) -> str:
    written = name if isinstance(name, str) and name.isidentifier() else repr(name)
    return f"{key}.{written}" if key else written


def _mismatch(value: object, schema: Any, key: str) -> SettingsError:
    choices = get_args(schema) if get_origin(schema) is Literal else ()
    if choices and all(isinstance(each, str) for each in (value, *choices)):
        return _fault(key, unknown("choice", value, choices))
    return _fault(key, f"must be {describe_type(schema)}, not {value!r:.80}.")


def _fault(key: str, cause: str) -> SettingsError:
    return SettingsError(f"{key}: {cause}" if key else cause)
