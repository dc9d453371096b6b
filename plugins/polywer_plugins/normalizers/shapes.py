"""What a step's locale data must look like. A shape raises an error that starts with the key."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from polywer.plugin import Settings, SettingsError, unknown

Shape = Callable[[str, Any], None]


def shaped(step: str, **shapes: Shape) -> Callable[[Settings], None]:
    """A step's `check`, from the shape of each of its keys."""

    def check(settings: Settings) -> None:
        for key, shape in shapes.items():
            shape(f"{step}.{key}", settings[key])

    return check


def _require(holds: object, key: str, wanted: str, value: Any) -> None:
    if not holds:
        raise SettingsError(f"{key} must be {wanted}, not {value!r:.80}.")


def text(key: str, value: Any) -> None:
    _require(isinstance(value, str), key, "text", value)


def word(key: str, value: Any) -> None:
    _require(isinstance(value, str) and value, key, "text of one character or more", value)


def character(key: str, value: Any) -> None:
    _require(isinstance(value, str) and len(value) == 1, key, "one character", value)


def brackets(key: str, value: Any) -> None:
    _require(isinstance(value, str) and len(value) == 2, key, 'two brackets, as in "()"', value)


def flag(key: str, value: Any) -> None:
    _require(isinstance(value, bool), key, "true or false", value)


def wordings(key: str, value: Any) -> None:
    if not isinstance(value, str):
        _require(isinstance(value, list) and value, key, "text or a list of texts", value)
        list_of(text)(key, value)


def _compiled(key: str, value: Any, library: Any = None) -> Any:
    import regex

    text(key, value)
    try:
        return library.compile(value) if library else regex.compile(value, regex.V1)
    except (regex.error, re.error) as error:
        raise SettingsError(f"{key}: cannot read the pattern {value!r}: {error}.") from None


def pattern(key: str, value: Any) -> None:
    _compiled(key, value)


def plain_pattern(key: str, value: Any) -> None:
    """A pattern for Python's `re`."""
    _compiled(key, value, re)


def character_class(key: str, value: Any) -> None:
    pattern(key, value)
    one = re.fullmatch(r"(?s).?|\[.*\]|\\[pP]\{[^}]*\}|\\\w+|\\.", value)
    _require(one, key, "a class of characters, such as '[aeiou]'", value)


def list_of(item: Shape, least: int = 0) -> Shape:
    def check(key: str, value: Any) -> None:
        wanted = f"a list of {least} or more" if least else "a list"
        _require(isinstance(value, list | tuple) and len(value) >= least, key, wanted, value)
        for each in value:
            item(key, each)

    return check


def table_of(item: Shape, keys: Shape = word) -> Shape:
    def check(key: str, value: Any) -> None:
        _require(isinstance(value, dict), key, "a table", value)
        for name, each in value.items():
            place = f"{key}.{name if name.isidentifier() else repr(name)}"
            keys(f"{place}: the key", name)
            item(place, each)

    return check


def record(needed: Mapping[str, Shape], **optional: Shape) -> Shape:
    """A table with fixed keys."""
    shapes = {**needed, **optional}

    def check(key: str, value: Any) -> None:
        wanted = f"a table that has {', '.join(needed)}"
        _require(isinstance(value, dict), key, wanted, value)
        for name, each in value.items():
            if name not in shapes:
                raise SettingsError(f"{key}.{name}: {unknown('key', name, shapes)}")
            shapes[name](f"{key}.{name}", each)
        _require(needed.keys() <= value.keys(), key, wanted, value)

    return check


def rewrite(needed: Mapping[str, Shape], put: str = "put") -> Shape:
    """A record in which `put` may name the groups of the pattern `find`."""

    def check(key: str, value: Any) -> None:
        import regex

        record(needed)(key, value)
        # The empty option always matches, and has all of the groups.
        match = _compiled(f"{key}.find", f"|{value['find']}").match("")
        for template in [value[put]] if isinstance(value[put], str) else value[put]:
            try:
                match.expand(template)
            except (regex.error, IndexError) as error:
                raise SettingsError(f"{key}.{put}: cannot fill {template!r}: {error}.") from None

    return check
