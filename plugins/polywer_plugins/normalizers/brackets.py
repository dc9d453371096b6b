"""Text in brackets that may go unsaid: a gloss in another script or, by option, any."""

from collections.abc import Iterator

from polywer.plugin import Normalizer, Option, Pattern, Readings, Rule, Settings
from polywer_plugins.normalizers.glosses import gloss_rules
from polywer_plugins.normalizers.locale_data import first_characters
from polywer_plugins.schemas import BracketPair, Word


def _any_brackets(settings: Settings) -> Pattern:
    import regex

    pairs = [tuple(map(regex.escape, pair)) for pair in settings["pairs"]]
    # Brackets may hold brackets.
    nested = "|".join(rf"{open}(?:[^{open}{close}]++|(?R))*+{close}" for open, close in pairs)
    return Pattern(
        nested,
        lambda match: Readings(match[0], "", reference_only=True),
        starts=first_characters(settings["pairs"]),
    )


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["pairs"] and settings["mode"] == "optional":
        yield _any_brackets(settings)
    elif settings["pairs"] and settings["glosses"]:
        yield from gloss_rules(settings)


BRACKETS = Normalizer(
    name="brackets",
    summary="a bracketed gloss in another script may go unsaid",
    revision=2,
    options={
        "glosses": Option(True, "whether a bracketed gloss in another script may go unsaid"),
        "mode": Option("count", "whether other bracketed text must be said", ("count", "optional")),
    },
    data={"pairs": [], "not_in_glosses": []},
    schema={"pairs": list[BracketPair], "not_in_glosses": list[Word]},
    uses=["transliteration"],
    build=_rules,
)
