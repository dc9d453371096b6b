"""Keeps the signs that are typed with punctuation marks: the minus of "O-", and "!=" for ≠."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from polywer.plugin import EditAt, Normalizer, Replacement, Rule, Settings, compile_pattern
from polywer_plugins.schemas import StdlibRegex

# Most marks are plain punctuation, so one quick test finds the few that need a closer look.
_CANDIDATE = (
    r"[\-–!*/^~|](?:(?<=[\-–])(?![\-–a-zA-Z0-9$€£¥₹(]|\.\d)|(?<=!)=|(?<=[\dkmnrx)]!)|"
    r"(?<=[*^~|])|(?<= /)(?= ))"
)
_OPERAND_BEFORE = r"(?<![\w'])(?:[a-zA-Z]|\d+)"
_OPERAND_AFTER = r"(?:[a-zA-Z]|\d+)(?![\w'])"
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# An exclamation ends its sentence, so only more arithmetic shows a factorial: 5! = 120, 5! is 120,
# 5!/3!. It is written as the full-width mark, which `unicode` has taken out of the text before.
_FACTORIAL = (
    r"(?<=(?<![\w'.,:])(?:\d{1,3}|[kmnrx])|[\dkmnrx]\))(?<!¡[^!]{0,80})!"
    r"(?:(?= =|[/*×÷·+][\w(]| [/*×÷·+] [\w(]| (?:\p{Ll}+ ){1,3}\d)|(?<=! ?[/*×÷·+] ?\w{1,3}!))"
)
# Stars in place of a word, or of some of its letters, stand for speech. Those around **bold** words
# and between two sentences do not. They are written as one full-width star.
_CENSORED = (
    r"(?<=\p{L})(?<!\*[^*]{1,200})\*{2,}+|(?<=\p{L})\*{2,}+(?=\p{LC})|(?<=\b\p{LC}{1,2})\*{3,}+|"
    r"(?<=[\p{Ll}\p{Lo},] )\*{3,}+(?!\w)|(?<![^ ])\*{3,}+(?=,? \p{Ll})|\A\*{4,12}+(?=[.!?]?\Z)"
)
_INSIDE_BARS = r"[\-−]?(?:[a-zA-Z]|\d{1,9})(?: ?[+\-−] ?(?:[a-zA-Z]|\d{1,9}))?"
_ABSOLUTE = rf"(?<![\w|])\|(?={_INSIDE_BARS}\|(?![\w|]))|(?<=(?<![\w|])\|{_INSIDE_BARS})\|(?![\w|])"
# Each is tried where the mark stands. A mark between two numbers is left to the numbers step.
_OPERATORS = {
    "!": [(_FACTORIAL, " ！ "), (r"(?<![!?])!==?", " ≠ ")],
    "|": [(_ABSOLUTE, " ∣ ")],
    "*": [
        (_CENSORED, "＊"),
        (rf"(?<={_OPERAND_BEFORE})(?<!\*\w)\*(?={_OPERAND_AFTER})(?!(?<=\d.)\d)", " ∗ "),
        (r"(?<=[\w)] )\*(?= [\w(]|[.,]|\Z)(?!(?<=\d .) \d)", "∗"),
        # A grade, as in A*, or a key, as in *67. Neither is one end of *emphasis*.
        (r"(?<=(?<![\w*])[A-Z])(?<!\*[^*]{0,80})\*(?![\w*])", " ∗"),
        (r"(?<![^\s(])\*(?=\d)(?![^*]{0,80}\w\*)", "∗ "),
    ],
    "/": [(rf"(?<={_OPERAND_BEFORE} )/(?= {_OPERAND_AFTER})(?!(?<=\d .) \d)", "÷")],
    "-": [
        (r"(?<=(?<![\w'])[a-z] )-(?= [a-z](?![\w']))(?:(?<=[b-dm-np-qx-z] .)|(?= [b-dxz]))", "−")
    ],
    "~": [(r"(?<=\A|\(|(?<!\d ?[^\s\d]{0,4})[\p{LC},:] )~(?=\p{Sc}?\d)", "≈ ")],
}
_POWER = r"(?<=\p{LC})\^(\d{1,2})(?![\d.,]\d|\d)"
_STEM = r"(?<![A-Za-zÀ-ӿ\d'./:\-])[A-Za-zÀ-ӿ\d]+\Z"
# What stands between the hyphen of "5- to 10-year" and the next one.
_SUSPENDED = r"(?:, ?[\p{LC}\d]+-)*,? (?:\p{L}{1,6} )?([\p{LC}\d]+)-\p{L}"
# Not after a year, and not before the comma of a hesitation.
_MICROMETRE = r"(?<=(?<![\d,])\d{1,3} ?)um(?![\w,\-]|\.\.)"
_LONGEST_STEM = 8
_SIGHT = 40
_compiled = cache(re.compile)


def _share_a_hyphen(one: str, other: str) -> bool:
    """Whether two words can share a hyphen, as in "5- to 10-year" and "EU- and Nato-led"."""
    are_names = min(len(one), len(other)) > 1 and other[0].isupper() and one.strip("ABC") != ""
    return are_names or len(one) == len(other) or (one + other).isdigit()


def _is_minus(text: str, at: int, settings: Settings) -> bool:
    """Whether the hyphen at the end of a word is a sign."""
    found = _compiled(_STEM).search(text, max(at - _LONGEST_STEM, 0), at)
    if not found or not _compiled(settings["graded"]).fullmatch(text, found.start(), at):
        return False
    stem, rest = found[0], text[at + 1 : at + _SIGHT]
    if rest[:1].isalnum():
        # Where words have no spaces, the next one follows at once: O-型.
        return not settings.spaced and bool(re.match(settings["graded_unspaced"], stem + rest))
    restart = compile_pattern(r"[,.]? (?:\d|\p{LC}[\p{LC}\d]*+(?![\-–+]))").match(rest)
    following = restart[0].lstrip(",. ") if restart else ""
    # The capital of "A- and so" is only that of a new sentence.
    if len(stem) == 1 and text.endswith((". ", "? "), 0, found.start()):
        following = following.capitalize()
    if following.isdigit() or following.startswith(stem):
        return False
    partner = compile_pattern(_SUSPENDED).match(rest)
    return not (partner and _share_a_hyphen(stem, partner[1]))


def _rules(settings: Settings) -> Iterator[Rule]:
    is_candidate = re.compile(_CANDIDATE).match

    def sign_at(text: str, at: int) -> tuple[int, int, Replacement] | None:
        if not is_candidate(text, at):
            return None
        mark = text[at]
        if mark in "-–" and at and text[at - 1].isalnum():
            return (at, at + 1, "− ") if _is_minus(text, at, settings) else None
        if mark == "^" and (power := compile_pattern(_POWER).match(text, at)):
            return at, power.end(), power[1].translate(_SUPERSCRIPTS)
        for pattern, sign in _OPERATORS.get(mark, ()):
            if match := compile_pattern(pattern).match(text, at):
                return at, match.end(), sign
        return None

    def micrometre_after(text: str, digit: int) -> tuple[int, int, Replacement] | None:
        if not text.startswith(("um", " um"), digit + 1):
            return None
        unit = compile_pattern(_MICROMETRE).match(text, text.index("u", digit))
        return (*unit.span(), "μm") if unit else None

    yield EditAt(sign_at, r"[\-–!*/\^~|]")
    if settings["micrometre"]:
        yield EditAt(micrometre_after, r"\d", followed_by="[ u]")


SIGNS = Normalizer(
    name="signs",
    summary="signs that are typed with punctuation marks, as in O- and x != 5, kept",
    data={"graded": "(?!)", "graded_unspaced": "(?!)", "micrometre": False},
    schema={"graded": StdlibRegex, "graded_unspaced": StdlibRegex},
    build=_rules,
)
