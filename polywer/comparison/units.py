"""Chooses what is drawn in resampling. Errors that come together must be drawn together."""

from __future__ import annotations

from collections.abc import Sequence

from polywer.comparison import splitting
from polywer.comparison.labels import MixedLabels, has_column, pair_label
from polywer.comparison.model import FEWEST_UNITS
from polywer.comparison.sample import Parts, Sample
from polywer.support.messages import counted

# Fewer long documents than this are resampled in blocks.
_FEW_DOCUMENTS = 10


def choose_units(sample: Sample, resample: str) -> tuple[Parts, str | None]:
    """The units for a `Method.resample`, and a note if they limit what the intervals mean."""
    if resample == "utterance":
        return sample.parts.by_name(), None
    if resample == "block":
        return _blocks(sample), None
    if resample == "auto":
        return _automatic(sample)
    parts, labels = labelled_parts(sample, resample)
    return parts.merged(resample, labels).by_name(), None


def labelled_parts(sample: Sample, column: str) -> tuple[Parts, list[str | None]]:
    """The pairs and their values in a column; or turns, if the value changes within a pair."""
    try:
        return sample.parts, sample.labels(column)
    except MixedLabels:
        return splitting.turns(sample, column)


def spread_parts(sample: Sample) -> Parts:
    """The parts whose rates give the quartiles: recordings if there are enough, else pairs."""
    labels = _recordings(sample)
    several = FEWEST_UNITS <= _count(labels) < len(labels)
    return sample.parts.merged("recording", labels) if several else sample.parts


def _automatic(sample: Sample) -> tuple[Parts, str | None]:
    rows = len(sample.parts)
    given = {"speaker": _optional_labels(sample, "speaker"), "recording": _recordings(sample)}
    counts = {kind: _count(labels) for kind, labels in given.items()}
    grouping = [kind for kind in given if 0 < counts[kind] < sum(map(bool, given[kind]))]
    if enough := [kind for kind in grouping if counts[kind] >= FEWEST_UNITS]:
        # Prefer the grouping with fewer units, as it keeps more correlated pairs together.
        kind = min(enough, key=counts.__getitem__)
        return sample.parts.merged(kind, given[kind]).by_name(), None
    parts = sample.parts.by_name()
    if rows < _FEW_DOCUMENTS:
        blocks = splitting.block_counts(sample)
        long = sum(blocks) >= (splitting.BLOCKS_A_DOCUMENT - 1) * rows
        if long or rows < FEWEST_UNITS <= sum(blocks):
            parts = splitting.blocks(sample, blocks)
            grouping, counts = [sample.parts.kind], {sample.parts.kind: rows}
    elif "recording" in grouping and rows > splitting.BLOCKS:
        parts = _blocks(sample)
    if not grouping:
        return parts, None
    kind = grouping[0]
    return parts, (
        f"with only {counted(counts[kind], kind)}, {parts.kind}s were resampled. The intervals "
        f"and tests do not speak for other {kind}s."
    )


def _blocks(sample: Sample) -> Parts:
    rows = len(sample.parts)
    if rows <= splitting.BLOCKS:
        return splitting.blocks(sample, splitting.block_counts(sample))
    return sample.parts.merged(
        "block", [str(row * splitting.BLOCKS // rows) for row in range(rows)]
    )


def _recordings(sample: Sample) -> list[str | None]:
    labels = _optional_labels(sample, "recording")
    if any(labels):
        return labels
    # In a folder, each file is a recording.
    files = [pair.reference_file for pair in sample.pairs[0]]
    return files if _count(files) > 1 else labels


def _optional_labels(sample: Sample, column: str) -> list[str | None]:
    """Each pair's value in a column, from the first system that has any. All None if mixed."""
    labels: list[str | None] = [None] * len(sample.parts)
    for pairs in sample.pairs if has_column(sample.columns, column) else ():
        try:
            labels = [pair_label(pair, column) for pair in pairs]
        except MixedLabels:
            return [None] * len(pairs)
        if any(labels):
            break
    return labels


def _count(labels: Sequence[str | None]) -> int:
    return len(set(labels) - {None})
