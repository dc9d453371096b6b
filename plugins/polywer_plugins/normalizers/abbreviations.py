"""Gives abbreviations the words that they stand for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, Any, NotRequired, TypedDict
from unicodedata import category

from polywer.plugin import (
    Either,
    FirstOf,
    Loose,
    Normalizer,
    Pattern,
    Readings,
    Rule,
    Settings,
    Text,
    compile_pattern,
)
from polywer_plugins.normalizers.locale_data import (
    LETTER,
    any_of,
    first_characters,
    listed,
)
from polywer_plugins.schemas import (
    Regex,
    Word,
    Wordings,
    at_least,
)

if TYPE_CHECKING:
    from regex import Match

    from polywer.plugin import Replacement


# Two or three capitals alone or beside lower-case words, as in "ST elevation", but not "DR. Lee".
_ACRONYM = (
    r"\p{Lu}{2,3}(?!\p{L}|\.\p{L}|\. \p{Lu}\p{Ll})"
    r"(?:(?<=\p{Ll}\P{L}{1,3}\p{Lu}+)|\P{L}{1,3}\p{L}?\p{Ll}|(?<=\A\P{L}{0,3}\p{Lu}+)\P{L}{0,3}\Z)"
)


def _senses(value: Any) -> list[Mapping[str, Any]]:
    """An entry as a list of tables, however briefly it was given."""
    given = value if isinstance(value, list) else [value]
    if given and all(isinstance(each, str) for each in given):
        return [{"say": given}]
    return given


class _Sense(TypedDict):
    say: Wordings
    dot: NotRequired[bool]
    capitals: NotRequired[bool]
    after: NotRequired[Regex]
    before: NotRequired[Regex]


_Entry = Wordings | _Sense | Annotated[list[_Sense], at_least(1)]


def _shape(written: str, run_on: bool) -> str:
    """The pattern of an abbreviation. Where words are spaced, a space may replace an inner dot."""
    import regex

    stem = written.removesuffix(".")
    parts = stem.replace(". ", ".").split(".")
    forms = [parts] if stem.islower() else [parts, [part.upper() for part in parts]]
    dot = r"\. ?" if run_on else r"(?:\. ?| )"
    shape = "|".join(dict.fromkeys(dot.join(map(regex.escape, form)) for form in forms))
    return f"(?i-f:{shape})" if stem.islower() else f"(?:{shape})"


def _is_run_on(written: str, spaced: bool) -> bool:
    """Whether an abbreviation is in a script that leaves no space around it."""
    return not spaced and category(written[0]) == "Lo"


def _pattern(written: str, sense: Mapping[str, Any], spaced: bool) -> Pattern:
    run_on = _is_run_on(written, spaced)
    letter = "(?!)" if run_on else LETTER if spaced else r"\p{LC}"
    if not written.endswith("."):
        end = f"(?!{letter})"
    elif sense.get("dot", run_on and written.count(".") == 1):
        end = r"\."
    else:
        end = rf"(?:\.|(?!{LETTER if run_on else letter}))"
    is_clipped = written.find(".") == len(written) - 1 and not written.isupper()
    may_be_acronym = written.upper().isupper() and not sense.get("capitals", not is_clipped)
    # It takes as long to compile as all the rest, so it is left out where it is not needed.
    acronym = f"(?P<acronym>(?={_ACRONYM}))?" if may_be_acronym else ""
    word = "".join(takewhile(lambda character: category(character)[0] in "LM", written))
    # The engine has found the word already, so most abbreviations share a few compiled patterns.
    is_one_word = spaced and word == written.removesuffix(".")
    shape = f"{LETTER}++" if is_one_word else _shape(written, run_on)
    pattern = (
        rf"(?<!{letter}'?){acronym}"
        rf"(?<={sense.get('after', '')}){shape}"
        rf"(?>{end})(?!(?<![.])'{letter})(?=(?P<ending>'?))(?={sense.get('before', '')})"
    )
    default, *others = listed(sense["say"])
    readings = Readings(default, Either(*others, written))
    # A `Loose` wording cannot match a span that is marked numeric. That keeps "Ms." from matching
    # the acronym MS.
    plainly_short = Readings(default, Either(*others, Loose(written)))

    def replace(match: Match[str]) -> Replacement:
        found = match[0]
        if may_be_acronym and match["acronym"] is not None and found.isupper():
            return Readings(found, numeric=True)
        # "Dr.Lee" needs a space to keep its words apart, and "Inc.'s" must not get one.
        gap = "" if match["ending"] else " "
        return " ", plainly_short if found.istitle() else readings, gap

    if word and (spaced or (run_on and "." in written)):
        return Pattern(pattern, replace, words=[word])
    starts = first_characters([written, written.upper()])
    return Pattern(pattern, replace, starts=starts)


def _set_apart(dotted: list[str]) -> Text:
    """Puts a space before each abbreviation, so that it is found as a word, which is cheap."""
    stems = any_of(each.removesuffix(".") if each.count(".") > 1 else each for each in dotted)
    return Text(lambda text: compile_pattern(stems).sub(r" \g<0>", text), holding="[.]")


def _rules(settings: Settings) -> Iterator[Rule]:
    entries = {
        written: value for key, value in settings["words"].items() for written in key.split("|")
    }
    # The step `signs` has written an asterisk that stands alone as ∗.
    if "*" in entries:
        entries.setdefault("∗", entries["*"])
    dotted = [each for each in entries if "." in each and _is_run_on(each, settings.spaced)]
    if dotted:
        yield _set_apart(dotted)
    patterns = [
        _pattern(written, sense, settings.spaced)
        for written in sorted(entries, key=len, reverse=True)
        for sense in _senses(entries[written])
    ]
    if patterns:
        yield FirstOf(patterns)


ABBREVIATIONS = Normalizer(
    name="abbreviations",
    summary="abbreviations as the words that they stand for",
    revision=2,
    data={"words": {}},
    schema={"words": dict[Word, _Entry]},
    build=_rules,
)
