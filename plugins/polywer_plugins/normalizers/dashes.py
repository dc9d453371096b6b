"""Writes a dash that is a number's sign, or that joins two numbers, as a plain hyphen."""

from collections.abc import Iterator

from polywer.plugin import FirstOf, Normalizer, Pattern, Rule, Settings
from polywer_plugins.schemas import (
    Regex,
)

_NUMBER = r"(?:[A-Z]{0,3}\p{Sc} ?|%)?[.,]?\p{N}"
_AFTER_NO_NUMBER = r"(?<![\d%°\p{Sc}] ?|°\p{L} ?)"
_AFTER_NO_SENTENCE = r"(?<![.?!。][\p{Pf}\"']? )"
_AFTER_NO_WORD = r"(?<![^\s\p{Ps}\p{Sc}=])"
_BESIDE_WORDS = r"(?<=\p{L})−(?![\p{L}\d])|(?<=\p{L} )− \p{L}"
# The second dash of "the pupils —25 in all— came", or of "—5 minutes —she said".
_PAIRED = r"[^—―]{1,200}(?:(?<=\S)[—―](?![\p{L}\d])|(?<= )[—―]\p{L})"


def _rules(settings: Settings) -> Iterator[Rule]:
    degrees = f"(?i:{settings['degrees'] or '(?!)'})"
    temperature = rf"\d[\d.,]{{0,5}} ?{degrees}"
    # At the start of a text, a long dash opens a line of dialogue, unless a bare figure follows.
    figure = rf"{_NUMBER}(?:[.,]?\d){{0,20}}(?: ?[%\p{{Sc}}])? ?\Z|{temperature}"
    no_dialogue = rf"(?:(?<!\A ?){_AFTER_NO_SENTENCE}|(?<=\A ?)(?=.(?:{figure})))"
    apart = rf"{_AFTER_NO_WORD}{_AFTER_NO_NUMBER}{no_dialogue}"
    patterns = [
        # A true minus sign after a word, or between two, is kept: "O−", "x − y".
        Pattern(rf"{_AFTER_NO_NUMBER}− (?={_NUMBER})|(?!{_BESIDE_WORDS})[−˗➖]", "-", "[−˗➖]"),
        Pattern(rf"–(?={_NUMBER})", "-", "[–]"),
        Pattern(rf"(?<=\d%?)[—―](?={_NUMBER})", "-", "[—―]"),
        Pattern(rf"(?=.{_NUMBER}){apart}[—―](?!{_PAIRED})", "-", "[—―]"),
        Pattern(rf"(?<=[(=] ?)[\-–] (?={_NUMBER})", "-", r"[\-–]", followed_by="[ ]"),
    ]
    if words := settings["before_sign"]:
        led = rf"(?<=\b(?i:{words}) . ?)" if settings.spaced else rf"(?<=(?:{words}) ?. ?)"
        source = rf"(?:[\-–] |[—―])(?={temperature}){led}(?!{_PAIRED})"
        patterns.append(Pattern(source, "-", r"[\-–—―]", followed_by=r"[ \d]"))
    yield FirstOf(patterns)


DASHES = Normalizer(
    name="dashes",
    summary="a dash that is a sign, or that joins two numbers, as a plain hyphen",
    revision=2,
    data={"degrees": "", "before_sign": ""},
    schema={"degrees": Regex, "before_sign": Regex},
    build=_rules,
)
