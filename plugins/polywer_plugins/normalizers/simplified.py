"""Traditional Chinese characters as Simplified ones, by OpenCC."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from polywer.plugin import Characters, Normalizer, Rule, Settings


@cache
def _converter() -> Any:
    import opencc

    # hk2s is t2s with Hong Kong's variants. A bare name is looked for in the working folder first.
    config = Path(opencc.__file__).parent / "clib" / "share" / "opencc" / "hk2s.json"
    return opencc.OpenCC(str(config), include_tofu_risk_dictionaries=False)


def _simplified(character: str) -> str:
    converted: str = _converter().convert(character)
    # What one character becomes may be another's Traditional form: 薴, 苧, 苎.
    return converted if converted == character else str(_converter().convert(converted))


def _rules(settings: Settings) -> Iterator[Rule]:
    # A character at a time: by phrase, one wrong character could change its neighbour as well.
    kept = settings["keep"]
    yield Characters(lambda han: han if han in kept else _simplified(han), r"\p{Han}")


SIMPLIFIED = Normalizer(
    name="simplified",
    summary="Traditional Chinese characters as Simplified ones",
    data={"keep": ""},
    libraries=["opencc"],
    build=_rules,
)
