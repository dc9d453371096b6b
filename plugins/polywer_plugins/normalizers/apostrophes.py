"""Tells single quotation marks from apostrophes that are letters, as in Uzbek tog'."""

from collections.abc import Iterator

from polywer.plugin import Edits, Normalizer, Replacement, Rule, Settings, compile_pattern
from polywer_plugins.schemas import Regex

_AT_WORD_EDGE = r"(?P<opening>(?<![\p{L}\p{M}\p{N}])'(?='?[\p{L}\p{N}]))|'(?![\p{L}\p{N}])"


def _quotation_marks(text: str, letter: str) -> Iterator[int]:
    """Finds quotation marks that could be mistaken for letters, and yields their offsets.

    Such a mark is a quotation mark if it pairs with one that cannot be a letter.
    """
    is_letter = compile_pattern(letter).match
    quoting = False
    partner: int | None = None
    for mark in compile_pattern(_AT_WORD_EDGE).finditer(text):
        opening, doubtful = bool(mark["opening"]), bool(is_letter(text, mark.start()))
        if not doubtful:
            # The partner is needed unless this mark closes a quotation that was plainly opened.
            if partner is not None and opening == quoting:
                yield partner
            quoting, partner = opening, None
        elif opening != quoting and (opening or partner is None):
            # Of several candidates, keep the last that opens or the first that closes.
            partner = mark.start()
    if quoting and partner is not None:
        yield partner


def _rules(settings: Settings) -> Iterator[Rule]:
    def find(text: str) -> list[tuple[int, int, Replacement]] | None:
        return [(at, at + 1, '"') for at in _quotation_marks(text, settings["letter"])] or None

    if settings["letter"]:
        yield Edits(find, holding="[']")


APOSTROPHES = Normalizer(
    name="apostrophes",
    summary="a single quotation mark is not taken for an apostrophe that is a letter",
    data={"letter": ""},
    schema={"letter": Regex},
    build=_rules,
)
