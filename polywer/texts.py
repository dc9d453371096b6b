"""Checks the texts that a caller passes in."""

import os
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

from polywer.errors import InputError

TextOrTexts: TypeAlias = str | Iterable[str]


def as_lists(references: TextOrTexts, hypotheses: TextOrTexts) -> tuple[list[str], list[str]]:
    left, right = _as_list(references, "references"), _as_list(hypotheses, "hypotheses")
    if len(left) != len(right):
        raise InputError(
            f"references has {len(left)} items and hypotheses has {len(right)}. Give one "
            "hypothesis for each reference, or join each side into one str to score it whole."
        )
    return left, right


def _as_list(texts: Any, name: str) -> list[str]:
    if isinstance(texts, str):
        return [texts]
    if type(texts) is list:
        items = texts.copy()
    elif isinstance(texts, os.PathLike):
        raise InputError(f"{name} is a path. Pass the text, or use polywer.score_files.")
    elif getattr(texts, "ndim", 1) != 1 or hasattr(texts, "columns"):
        raise InputError(f"{name} must be one column of texts, not a {type(texts).__name__}.")
    elif isinstance(texts, bytes | Mapping | Set) or not isinstance(texts, Iterable):
        raise InputError(f"{name} must be a str or a sequence of str, not {type(texts).__name__}.")
    else:
        # Arrow, and NumPy or pandas, convert a whole column far faster than they iterate.
        convert = getattr(texts, "to_pylist", None) or getattr(texts, "tolist", None)
        items = convert() if convert else list(texts)
    if list(map(type, items)).count(str) != len(items):
        for index, item in enumerate(items):
            if not isinstance(item, str):
                raise InputError(
                    f"{name}[{index}] is {item!r:.40} ({type(item).__name__}), not a str. "
                    'Use "" where nothing was said, or leave the pair out.'
                )
        items = list(map(str.__str__, items))
    return items
