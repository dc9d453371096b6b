"""Mends typing slips made of common letters, at each of which `orthography` would have to stop."""

import re
from collections.abc import Iterator
from typing import Annotated, TypedDict

from polywer.plugin import Normalizer, Rule, Settings, Text
from polywer_plugins.schemas import (
    StdlibRegex,
    fills_from_find,
)


def _rules(settings: Settings) -> Iterator[Rule]:
    # The standard library scans for plain classes faster than `regex` does.
    suspects = [re.compile(pattern).search for pattern in settings["suspects"]]
    rules = settings["rewrite"]

    def mend(text: str) -> str:
        for suspect in suspects:
            if suspect(text):
                break
        else:
            return text
        for rule in rules:
            text = re.sub(rule["find"], rule["put"], text)
        return text

    if rules:
        yield Text(mend)


class _Rewrite(TypedDict):
    find: StdlibRegex
    put: str


KEYSTROKES = Normalizer(
    name="keystrokes",
    summary="other keystrokes for what looks the same on the page made one",
    data={"suspects": [], "rewrite": []},
    schema={
        "suspects": list[StdlibRegex],
        "rewrite": list[Annotated[_Rewrite, fills_from_find("put")]],
    },
    build=_rules,
)
