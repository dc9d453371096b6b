"""Writes a dash that is a number's sign, or that joins two numbers, as a plain hyphen."""

from collections.abc import Iterator

from polywer.plugin import FirstOf, Normalizer, Pattern, Rule, Settings
from polywer_plugins.normalizers import shapes

_NUMBER = r"(?:[A-Z]{0,3}\p{Sc} ?|%)?[.,]?\p{N}"
_AFTER_NO_NUMBER = r"(?<![\d%°\p{Sc}] ?|°\p{L} ?)"
_AFTER_NO_WORD = r"(?<![^\s\p{Ps}\p{Sc}=])"
# The second dash of "the pupils —25 in all— came", or of "—5 minutes —she said".
_PAIRED = r"[^—―]{1,200}(?:(?<=\S)[—―](?![\p{L}\d])|(?<= )[—―]\p{L})"


def _rules(settings: Settings) -> Iterator[Rule]:
    patterns = [
        Pattern(rf"{_AFTER_NO_NUMBER}− (?={_NUMBER})|[−˗➖]", "-", "[−˗➖]"),
        Pattern(rf"–(?={_NUMBER})", "-", "[–]"),
        Pattern(rf"(?<=\d%?)[—―](?={_NUMBER})", "-", "[—―]"),
        Pattern(rf"{_AFTER_NO_WORD}(?:[—―]|--)(?={_NUMBER})(?!{_PAIRED})", "-", r"[—―\-]"),
        Pattern(rf"(?<=[(=] ?)[\-–] (?={_NUMBER})", "-", r"[\-–]"),
    ]
    if degrees := settings["degrees"]:
        no_range = rf"{_AFTER_NO_NUMBER}(?<!(?i:{degrees})\p{{L}}{{0,3}} ?)"
        # With spaces between words, a dash that touches the word before it belongs to that word.
        apart = _AFTER_NO_WORD if settings.spaced else r"(?<![\-–—―\p{LC}])"
        temperature = rf"\d[\d.,]{{0,5}} ?(?i:{degrees})"
        source = rf"(?:[\-–] |[—―])(?={temperature})(?<={no_range}{apart}. ?)(?!{_PAIRED})"
        patterns.append(Pattern(source, "-", r"[\-–—―]"))
    yield FirstOf(patterns)


DASHES = Normalizer(
    name="dashes",
    summary="a dash that is a sign, or that joins two numbers, as a plain hyphen",
    data={"degrees": ""},
    check=shapes.shaped("dashes", degrees=shapes.pattern),
    build=_rules,
)
