"""Writes a number's minus sign, and a dash that joins two numbers, as a plain hyphen."""

from collections.abc import Iterator

from polywer.plugin import FirstOf, Normalizer, Option, Pattern, Rule, Settings
from polywer_plugins.schemas import Regex

_NUMBER = r"(?:[A-Z]{0,3}\p{Sc} ?|%)?[.,]?\p{N}"
_AFTER_NO_NUMBER = r"(?<![\d%°\p{Sc}] ?|°\p{L} ?)"
_AFTER_NO_SENTENCE = r"(?<![.?!。][\p{Pf}\"']? )"
_AFTER_NO_WORD = r"(?<![^\s\p{Ps}\p{Sc}=])"
_BESIDE_WORDS = r"(?<=\p{L})−(?![\p{L}\d])|(?<=\p{L} )− \p{L}"
# The second dash of "the pupils —25 in all— came", or of "—5 minutes —she said".
_PAIRED = r"[^—―]{1,200}(?:(?<=\S)[—―](?![\p{L}\d])|(?<= )[—―]\p{L})"
_AMOUNT = r"\d[\d.,]{0,20}"
_MONEY_OR_PERCENTAGE = rf"[A-Z]{{0,3}}\p{{Sc}} ?{_AMOUNT}|{_AMOUNT} ?[%\p{{Sc}}]"


def _accounting_negatives(settings: Settings) -> Pattern:
    """An amount in brackets is negative where it cannot be an aside, as "the fee ($5)" is."""
    words = settings["before_sign"] if settings.spaced else ""
    needed = rf"(?<=\b(?i:{words or '(?!)'}) )|(?<=\A ?)(?=[^)%]{{1,30}}\)[. ]*\Z)"
    signs = (
        rf"(?:{needed})\(({_MONEY_OR_PERCENTAGE})\)",
        rf"(?<=\p{{Sc}} ?)(?<!\d ?\p{{Sc}} ?)\(({_AMOUNT})\)",
        rf"\(({_AMOUNT})\)(?=%)",
    )
    source = f"(?|{'|'.join(signs)})"
    return Pattern(source, lambda match: f"-{match[1]}", "[(]", followed_by=r"[\d\p{Sc}A-Z]")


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
    if settings["accounting"]:
        patterns.append(_accounting_negatives(settings))
    yield FirstOf(patterns)


DASHES = Normalizer(
    name="dashes",
    summary="a minus sign, or a dash that joins two numbers, as a plain hyphen",
    revision=2,
    options={"accounting": Option(True, "whether an amount in brackets can be negative: was ($5)")},
    data={"degrees": "", "before_sign": ""},
    schema={"degrees": Regex, "before_sign": Regex},
    build=_rules,
)
