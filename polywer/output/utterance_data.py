"""A result's utterances as columns of data, and as a file."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from polywer.output.export import Data, columns_of, writer_for
from polywer.output.files import open_output
from polywer.scoring.results import Report, Result
from polywer.scoring.scores import COUNTS
from polywer.scoring.utterances import Utterance
from polywer.sources.options import PathLike
from polywer.support.collector import collector_paused
from polywer.values.segments import Segment

_LARGEST_EXACT_INTEGER = 2**53


def export(report: Report, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Writes the utterances in the format that the name ends in, but never over their files."""
    write = writer_for(path)
    pairs = (pair for result in report for pair in result.pairs)
    files = {file for pair in pairs for file in (pair.reference_file, pair.hypothesis_file) if file}
    with open_output(path, [*inputs, *files]) as stream:
        write(utterance_data(report), stream)


@collector_paused()
def utterance_data(report: Report) -> Data:
    """Each column holds one type, or None."""
    data = columns_of([_row(result, each) for result in report for each in result.utterances])
    given = columns_of([pair.columns or {} for result in report for pair in result.pairs])
    # The input's own columns follow, but for those that are there already.
    for name, values in given.items():
        if not any(_repeats(values, data.get(ours)) for ours in (name, "reference", "hypothesis")):
            while name in data:
                name = f"input_{name}"
            data[name] = values
    return {_encodable(name): _of_one_type(values) for name, values in data.items()}


def _row(result: Result, utterance: Utterance) -> dict[str, Any]:
    pair = utterance.pair
    segments = pair.reference_segments or [Segment("")]
    speakers = {segment.speaker for segment in segments}
    row: dict[str, Any] = {
        "system": result.system,
        "locale": result.locale,
        **({"dataset": result.dataset} if result.dataset else {}),
        "id": pair.id,
        "file": pair.reference_file,
        "line": segments[0].line,
        "start": segments[0].start,
        "end": segments[-1].end,
        "speaker": speakers.pop() if len(speakers) == 1 else None,
        "reference": pair.reference,
        "hypothesis": pair.hypothesis,
        "reference_scored": utterance.reference,
        "hypothesis_scored": utterance.hypothesis,
    }
    for metric in result:
        score = utterance[metric]
        counts = {name: getattr(score, name) for name in COUNTS} if score.has_counts else {}
        row[metric] = score.rate
        # A tally would take a column for each of its keys.
        sums = {name: value for name, value in score.sums.items() if ":" not in name}
        row |= {f"{metric}_{name}": value for name, value in (counts | sums).items()}
        row[f"{metric}_signature"] = score.signature
    return row


def _repeats(values: Sequence[Any], column: Sequence[Any] | None) -> bool:
    return column is not None and all(
        value is None or value == other or str(value) == other
        for value, other in zip(values, column, strict=True)
    )


def _of_one_type(values: Sequence[Any]) -> list[Any]:
    values = [None if isinstance(v, float) and not math.isfinite(v) else v for v in values]
    present = [value for value in values if value is not None]
    types = set(map(type, present))
    if types <= {int, float} and all(abs(value) <= _LARGEST_EXACT_INTEGER for value in present):
        return [value if value is None or len(types) == 1 else float(value) for value in values]
    if types == {bool}:
        return values
    return [None if value is None else _encodable(_as_text(value)) for value in values]


def _as_text(value: Any) -> str:
    nested = isinstance(value, list | dict)
    return json.dumps(value, ensure_ascii=False, default=str) if nested else str(value)


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
