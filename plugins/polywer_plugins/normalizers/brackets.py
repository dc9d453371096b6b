"""Lets a hypothesis leave out what the reference has in brackets."""

from collections.abc import Iterator

from polywer.plugin import Normalizer, Option, Pattern, Readings, Rule, Settings
from polywer_plugins.schemas import (
    BracketPair,
)


def _rules(settings: Settings) -> Iterator[Rule]:
    import regex

    if settings["mode"] == "optional":
        pairs = [tuple(map(regex.escape, pair)) for pair in settings["pairs"]]
        # Brackets may hold brackets.
        nested = "|".join(rf"{open}(?:[^{open}{close}]++|(?R))*+{close}" for open, close in pairs)
        yield Pattern(
            nested,
            lambda match: Readings(match[0], "", reference_only=True),
            starts=f"[{''.join(open for open, _ in pairs)}]",
        )


BRACKETS = Normalizer(
    name="brackets",
    summary="a reference's bracketed text may be left out, by option",
    options={
        "mode": Option("count", "whether bracketed text must be said", ("count", "optional")),
    },
    data={"pairs": []},
    schema={"pairs": list[BracketPair]},
    build=_rules,
)
