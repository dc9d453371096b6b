"""Types of locale data that several components name in their `schema`."""

import re
from collections.abc import Callable, Mapping, Sized
from typing import Annotated, Any, TypeAlias


def at_least(count: int) -> Callable[[Sized], None]:
    """A validator for the length of a list."""

    def validate(items: Sized) -> None:
        if len(items) < count:
            raise ValueError(f"must be a list of {count} or more, not {items!r:.80}.")

    return validate


def fills_from_find(key: str) -> Callable[[Mapping[str, Any]], None]:
    """A validator for a table whose templates under `key` name the groups of its pattern `find`."""

    def validate(table: Mapping[str, Any]) -> None:
        import regex

        # The empty alternative always matches, and has all of the groups.
        match: Any = regex.match(f"|{table['find']}", "", regex.V1)
        for template in [table[key]] if isinstance(table[key], str) else table[key]:
            try:
                match.expand(template)
            except (regex.error, IndexError) as error:
                raise ValueError(f"{key}: cannot fill {template!r}: {error}.") from None

    return validate


def _matching(pattern: str, wanted: str) -> Callable[[str], None]:
    def validate(text: str) -> None:
        if not re.fullmatch(pattern, text, re.DOTALL):
            raise ValueError(f"must be {wanted}, not {text!r:.80}.")

    return validate


def _compiles(pattern: str) -> None:
    import regex

    try:
        regex.compile(pattern, regex.V1)
    except regex.error as error:
        raise ValueError(f"cannot read the pattern {pattern!r}: {error}.") from None


def compile_in_re(pattern: str) -> re.Pattern[str]:
    """Compiles a pattern for the standard library's `re`, or raises a ValueError that quotes it."""
    try:
        return re.compile(pattern)
    except re.error as error:
        raise ValueError(f"cannot read the pattern {pattern!r}: {error}.") from None


Word: TypeAlias = Annotated[str, _matching(".+", "text of one character or more")]
Character: TypeAlias = Annotated[str, _matching(".", "one character")]
BracketPair: TypeAlias = Annotated[str, _matching("..", 'two brackets, as in "()"')]
# One wording, or several of which the first is the default.
Wordings: TypeAlias = str | Annotated[list[str], at_least(1)]
Regex: TypeAlias = Annotated[str, _compiles]
# A pattern for the standard library's `re`.
StdlibRegex: TypeAlias = Annotated[str, compile_in_re]
CharacterClass: TypeAlias = Annotated[
    Regex,
    _matching(r".?|\[.*\]|\\[pP]\{[^}]*\}|\\\w+|\\.", "a class of characters, such as '[aeiou]'"),
]
