"""Traditional Chinese characters as Simplified ones, by OpenCC."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from polywer.plugin import Characters, Library, Normalizer, Rule, Settings


@cache
def _converter() -> Any:
    import opencc

    # hk2s is t2s with Hong Kong's variants. A bare name is looked for in the working folder first.
    config = Path(opencc.__file__).parent / "clib" / "share" / "opencc" / "hk2s.json"
    return opencc.OpenCC(str(config), include_tofu_risk_dictionaries=False)


def _simplified(lines: str) -> str:
    # Twice, since what one character becomes may be another's Traditional form: 薴, 苧, 苎.
    return str(_converter().convert(_converter().convert(lines)))


def _rules(settings: Settings) -> Iterator[Rule]:
    # Each character is converted on its own. Converted by phrase, one wrong character could change
    # its neighbour as well.
    kept = re.escape(settings["keep"] or " ")
    yield Characters(_simplified, rf"[\p{{Han}}--[{kept}]]", in_bulk=True)


SIMPLIFIED = Normalizer(
    name="simplified",
    summary="Traditional Chinese characters as Simplified ones",
    data={"keep": ""},
    libraries=[Library("opencc", ["opencc/**/*.ocd2"])],
    build=_rules,
)
