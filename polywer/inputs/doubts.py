"""What one file cannot show, the other side can: whether its first words are ids or labels."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

from polywer.inputs import formats
from polywer.inputs.transcript import Transcript

# A first word with a digit, unlike a time or an amount, before words or nothing.
_CODE = re.compile(r"\s*((?=\S*\d)[\w-]{1,300})(?:\s*$|\s(?=.*[^\W\d_]))")
_USUAL_IN_SPEECH = re.compile(r"[1-9]\d*[^\W\d]*|[^\W\d]+-?\d\d?|\d+-\D+")
_CODES_FOR_IDS = 8
_NOT_A_LETTER = re.compile(r"[\W_]+")
_LABELLED_SAMPLE = 200
_SEARCHED_SEGMENTS = 20_000
_OPENING_LETTERS = 6


def settle(
    reference: Transcript, hypothesis: Transcript, way: str | None
) -> tuple[Transcript, Transcript]:
    """The two sides, each read in the light of the other. `way` is the user's --pair."""
    keyed = way == "id" or _share_ids(reference, hypothesis)
    one, other = _with_ids(reference, hypothesis, keyed), _with_ids(hypothesis, reference, keyed)
    for side, partner in ((one, other), (other, one)):
        if _labels_are_spoken(side, partner):
            side.keep_labels()
    return one, other


def _is_plain(side: Transcript) -> bool:
    return side.shape == "lines" and not side.is_table and not side.source.declared


def _with_ids(side: Transcript, other: Transcript, certain: bool) -> Transcript:
    if not _is_plain(side) or not (certain or other.shape == "utterances"):
        return side
    reader = formats.with_ids(side.source)
    if reader is None:
        return side
    keyed = side.read_as(reader)
    if certain:
        return keyed
    ids = {segment.id for segment in islice(keyed.segments(), 1000)}
    shared = sum(segment.id in ids for segment in other.segments())
    return keyed if 2 * shared > len(ids) else side


def _share_ids(reference: Transcript, hypothesis: Transcript) -> bool:
    """Whether two plain texts start their lines with the same codes. A few only earn a note."""
    ones = set(_codes(reference))
    if not ones or not _codes(hypothesis):
        return False
    openings = (word for line in hypothesis.source.lines() for word in line.split(None, 1)[:1])
    shared = sorted(ones.intersection(openings))
    if 2 * len(shared) <= len(ones):
        return False
    opening = f"the lines on both sides start with the same codes, such as {shared[0][:40]!r}"
    if len(shared) >= _CODES_FOR_IDS:
        reference.source.note(
            f"{opening}, which were taken as ids. If they were spoken, give --input-format text."
        )
        return True
    if len(shared) > 1 or not _USUAL_IN_SPEECH.fullmatch(shared[0]):
        reference.source.note(
            f"{opening}, which were scored as words. If they are ids, give --pair id."
        )
    return False


def _codes(side: Transcript) -> list[str]:
    """The first word of each opening line, if they could all be ids."""
    if not _is_plain(side):
        return []
    lines = [line for line in side.source.head if line.strip()]
    codes = dict.fromkeys(found[1] for line in lines if (found := _CODE.match(line[:1000])))
    has_words = 2 * sum(len(line.split(None, 1)) > 1 for line in lines) >= len(lines)
    return list(codes) if has_words and len(codes) == len(lines) else []


def _labels_are_spoken(side: Transcript, other: Transcript) -> bool:
    """Whether the other side says half of the labels, just before the words that they head."""
    if side.is_table or side.shape not in ("lines", "document"):
        return False
    opening = islice(side.segments(), _LABELLED_SAMPLE)
    sample = [segment for segment in opening if segment.speaker and segment.text.strip()]
    if not sample:
        return False
    turns = sum(bool(segment.speaker and segment.text.strip()) for segment in side.segments())
    labels: float = side.source.details.get("speaker_labels", 0) * len(sample) / turns
    if not labels:
        return False
    own, theirs = (
        _letters(segment.text for segment in islice(each.segments(), _SEARCHED_SEGMENTS))
        for each in (side, other)
    )
    phrases = (_letters([s.speaker or ""]) + _letters([s.text])[:_OPENING_LETTERS] for s in sample)
    # In "over to Ana. / Ana: Thanks", both sides say the name once, and it is a label as well.
    return 2 * sum(theirs.count(phrase) > own.count(phrase) for phrase in phrases) >= labels


def _letters(texts: Iterable[str]) -> str:
    return _NOT_A_LETTER.sub("", "".join(texts).casefold())
