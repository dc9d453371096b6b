"""Checks the texts that a caller passes in: a str, a sequence, or a data frame's column."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any, TypeAlias

from polywer.align.columns import all_plain_str
from polywer.errors import InputError

TextOrTexts: TypeAlias = str | Iterable[str]
# An item may also be a list: several references for one hypothesis.
ReferenceTexts: TypeAlias = str | Iterable[str | Sequence[str]]

_NO_TEXT = 'Use "" where nothing was said, or leave the pair out.'


def as_lists(references: TextOrTexts, hypotheses: TextOrTexts) -> tuple[list[str], list[str]]:
    """Two new lists of plain str, of one length. Raises `InputError` for anything else."""
    return _paired(as_list(references, "references"), references, hypotheses)


def as_sides(
    references: ReferenceTexts, hypotheses: TextOrTexts
) -> tuple[list[str], list[str], list[Sequence[str]] | None]:
    """As `as_lists`, with each pair's further references, or None if no item is a list."""
    items = references.copy() if type(references) is list else _items(references, "references")
    if all_plain_str(items):
        return *_paired(items, references, hypotheses), None
    lists = {at: each for at, item in enumerate(items) if (each := listed_texts(item))}
    if not lists:
        return *_paired(_checked(items, references, "references"), references, hypotheses), None
    firsts = [lists[at][0] if at in lists else item for at, item in enumerate(items)]
    left, right = _paired(_checked(firsts, references, "references"), references, hypotheses)
    for at, texts in lists.items():
        if are_words_of(texts, right[at]):
            raise InputError(
                f"references[{at}] looks like the words of one reference, and a list means several "
                "references. Join the words with spaces."
            )
    return left, right, [without_blanks(lists.get(at, ())[1:]) for at in range(len(left))]


def listed_texts(value: Any) -> Sequence[str]:
    """The texts of a list, a tuple or an array that holds only texts. Else it is empty."""
    if getattr(value, "ndim", 0) == 1:
        value = value.tolist()
    is_texts = isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)
    return list(map(str.__str__, value)) if is_texts else ()


def are_words_of(texts: Sequence[str], hypothesis: str) -> bool:
    """Whether a list is one tokenized reference: single words, two of them in the hypothesis."""
    if any(len(text.split()) > 1 for text in texts):
        return False
    words, heard = {text.strip().casefold() for text in texts}, hypothesis.casefold()
    if len(words & set(heard.split())) > 1:
        return True
    # In a script without spaces, the hypothesis holds two of them side by side.
    return any(
        one and other and one != other and (one + other).casefold() in heard
        for one, other in pairwise(texts)
    )


def without_blanks(texts: Iterable[str]) -> tuple[str, ...]:
    """A blank further reference was left untranscribed, and does not stand for silence."""
    return tuple(text for text in texts if text.strip())


def _paired(left: list[str], references: Any, hypotheses: Any) -> tuple[list[str], list[str]]:
    right = as_list(hypotheses, "hypotheses")
    if len(left) != len(right):
        raise InputError(
            f"references has {len(left)} items and hypotheses has {len(right)}. Give one "
            "hypothesis for each reference, or join each side into one str to score it whole."
        )
    if len(left) > 1 and _labels_are_shuffled(references, hypotheses):
        raise InputError(
            "references and hypotheses have the same index labels in different orders. To pair "
            "them by label, pass hypotheses.reindex(references.index); by position, pass lists."
        )
    return left, right


def as_list(texts: Any, name: str, remedy: str = _NO_TEXT) -> list[str]:
    """A new list of plain str. An error calls the texts `name`."""
    if type(texts) is str:
        return [texts]
    items = texts.copy() if type(texts) is list else _items(texts, name)
    return items if all_plain_str(items) else _checked(items, texts, name, remedy)


def _checked(items: list[Any], texts: Any, name: str, remedy: str = _NO_TEXT) -> list[str]:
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
    """Whether NumPy may decode it, which is far faster but can turn a null into a text."""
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
