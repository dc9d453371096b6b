"""Checks the texts that a caller passes in: a str, a sequence, or a data frame's column."""

import os
import sys
import warnings
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

from polywer.align.columns import all_plain_str
from polywer.errors import InputError, PolywerWarning

TextOrTexts: TypeAlias = str | Iterable[str]

_NO_TEXT = 'Use "" where nothing was said, or leave the pair out.'


def as_lists(references: TextOrTexts, hypotheses: TextOrTexts) -> tuple[list[str], list[str]]:
    left, right = as_list(references, "references"), as_list(hypotheses, "hypotheses")
    if len(left) != len(right):
        raise InputError(
            f"references has {len(left)} items and hypotheses has {len(right)}. Give one "
            "hypothesis for each reference, or join each side into one str to score it whole."
        )
    if len(left) > 1 and _labels_are_shuffled(references, hypotheses):
        warnings.warn(
            "references and hypotheses have the same index labels in different orders, and are "
            "paired by position. To pair them by label, pass hypotheses.reindex(references.index).",
            PolywerWarning,
            stacklevel=3,
        )
    return left, right


def as_list(texts: Any, name: str, remedy: str = _NO_TEXT) -> list[str]:
    """A new list of plain str. An error calls the texts `name`."""
    if type(texts) is str:
        return [texts]
    items = texts.copy() if type(texts) is list else _items(texts, name)
    if all_plain_str(items):
        return items
    for position, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(
                f"{name}[{position}]{_label(texts, position)} is {item!r:.40} "
                f"({type(item).__name__}), not a str. {remedy}"
            )
    return list(map(str.__str__, items))


def _items(texts: Any, name: str) -> list[Any]:
    # A pandas column gives its labels as attributes, so methods are looked up on the class.
    kind = type(texts)
    if isinstance(texts, str):
        return [texts]
    if isinstance(texts, os.PathLike):
        raise InputError(f"{name} is a path. Pass the text, or use polywer.score_files.")
    if getattr(texts, "ndim", 1) != 1 or hasattr(kind, "columns"):
        raise InputError(f"{name} must be one column of texts, not a {kind.__name__}.")
    if isinstance(texts, bytes | Mapping | Set) or not isinstance(texts, Iterable):
        raise InputError(f"{name} must be a str or a sequence of str, not {kind.__name__}.")
    if _is_full_arrow_dictionary(texts):
        texts = texts.to_numpy(zero_copy_only=False)  # type: ignore[attr-defined]
    for whole in "to_pylist", "tolist", "to_list":
        if convert := getattr(type(texts), whole, None):
            return list(convert(texts))
    return list(texts)


def _is_full_arrow_dictionary(texts: Any) -> bool:
    """NumPy decodes one many times faster than `to_pylist`, but may put a text for a null."""
    arrow = sys.modules.get("pyarrow")
    return bool(
        arrow
        and isinstance(texts, arrow.Array | arrow.ChunkedArray)
        and arrow.types.is_dictionary(texts.type)
        and not texts.null_count
    )


def _index(texts: Any) -> Any:
    """The labels of a pandas column, else None."""
    series = getattr(sys.modules.get("pandas"), "Series", ())
    return texts.index if isinstance(texts, series) else None


def _label(texts: Any, position: int) -> str:
    index = _index(texts)
    label = position if index is None else index[position : position + 1].tolist()[0]
    return "" if repr(label) == repr(position) else f", labelled {label!r:.60},"


def _labels_are_shuffled(references: Any, hypotheses: Any) -> bool:
    left, right = _index(references), _index(hypotheses)
    return not (left is None or right is None or left.equals(right)) and set(left) == set(right)
