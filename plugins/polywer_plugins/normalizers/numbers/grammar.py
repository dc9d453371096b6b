"""Makes the step's rules from a locale's data."""

from __future__ import annotations

import unicodedata
from functools import partial
from typing import TYPE_CHECKING

from polywer.plugin import FirstOf, Pattern, Readings, Replacement, Rule, Settings

from .forms import Form, searched_forms
from .patterns import Patterns
from .voice import Voice

if TYPE_CHECKING:
    from regex import Match

_FRACTION_SIGNS = "[¼-¾⅐-⅞]"


def forms_of(settings: Settings) -> tuple[list[Form], Voice]:
    voice = Voice(settings)
    return searched_forms(settings["forms"], Patterns(settings, voice), voice), voice


def rules(settings: Settings) -> list[Rule]:
    forms, voice = forms_of(settings)
    patterns = [form.rule() for form in forms]
    patterns.append(Pattern("([0-9])", partial(_lone_digit, voice), "[0-9]"))
    fractions = Pattern(
        f"(?<=([0-9])?)({_FRACTION_SIGNS})", _with_slash, _FRACTION_SIGNS, within_word=True
    )
    return [fractions, FirstOf(patterns)]


def _with_slash(match: Match[str]) -> str:
    fraction = unicodedata.normalize("NFKD", match[2]).replace("\u2044", "/")
    return f" {fraction}" if match[1] else fraction


def _lone_digit(voice: Voice, match: Match[str]) -> Replacement | None:
    """A digit of a run that is too long for any form."""
    digit = voice.spellers["digit"]
    word = digit.default(match[1])
    if word is None:
        return None
    return voice.space, Readings(word, digit.every(match[1]), numeric=True), voice.space
