"""Each system's sums for each utterance of one test set, as arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from polywer.comparison.labels import known_columns, pair_label
from polywer.comparison.rates import Floats, RateFunction
from polywer.errors import InputError
from polywer.scoring.results import Result
from polywer.scoring.scorer import Scorer
from polywer.scoring.utterances import Utterance
from polywer.values.segments import Pair
from polywer.values.sums import Columns, Rows


@dataclass(frozen=True)
class Parts:
    """Parts of a test set, all of one `kind`, such as "utterance", "speaker" or "block".

    sums: for each metric, an array by part, system and name of sum. A metric that cannot be
        divided among such parts is absent.
    """

    kind: str
    names: Sequence[str]
    sums: Mapping[str, Floats]

    def __len__(self) -> int:
        return len(self.names)

    def take(self, rows: Sequence[int]) -> Parts:
        sums = {metric: array.take(rows, axis=0) for metric, array in self.sums.items()}
        return Parts(self.kind, [self.names[row] for row in rows], sums)

    def merged(self, kind: str, labels: Sequence[str | None]) -> Parts:
        """Merges the parts that have the same label. A part without a label stays on its own."""
        keys = [(label, -1) if label else (self.names[at], at) for at, label in enumerate(labels)]
        places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
        owners = np.array([places[key] for key in keys])
        sums = {}
        for metric, array in self.sums.items():
            sums[metric] = np.zeros((len(places), *array.shape[1:]))
            np.add.at(sums[metric], owners, array)
        return Parts(kind, [name for name, _ in places], sums)

    def by_name(self) -> Parts:
        """Sorted, so that the order of a file's rows does not change what is drawn."""
        return self.take(sorted(range(len(self)), key=self.names.__getitem__))


@dataclass(frozen=True)
class Sample:
    """The pairs that some systems share in one test set, or a subset of them.

    pairs, utterances: by system and row.
    columns: the names of the inputs' columns.
    """

    scorer: Scorer
    results: Sequence[Result]
    rate_functions: Mapping[str, RateFunction]
    parts: Parts
    pairs: Sequence[Sequence[Pair]]
    utterances: Sequence[Sequence[Utterance]]
    columns: Set[str]

    @staticmethod
    def of(results: Sequence[Result]) -> Sample:
        """The sample for some results whose pairs have been put in one order by `joining`."""
        batches = [result.kept_batches for result in results]
        scorer = batches[0][0].scorer
        rate_functions, sums = {}, {}
        for metric, measure in scorer.measures.items():
            details = tuple(f"{name}:" for name in measure.metric.details)
            every = {name for result in results for name in result[metric].sums}
            names = sorted(name for name in every if not name.startswith(details))
            rate_functions[metric] = RateFunction(
                names, measure.metric.rate_of, measure.metric.smooth_rate
            )
            by_system = [
                np.concatenate(
                    [as_array(b.columns[metric], names, len(b.texts.references)) for b in own]
                )
                for own in batches
            ]
            sums[metric] = np.stack(by_system, axis=1)
        pairs = [result.pairs for result in results]
        ids = [pair.id or str(number) for number, pair in enumerate(pairs[0], 1)]
        utterances = [result.utterances for result in results]
        parts = Parts(_kind(pairs[0]), ids, sums)
        columns = known_columns(pair for own in pairs for pair in own)
        return Sample(scorer, results, rate_functions, parts, pairs, utterances, columns)

    @property
    def systems(self) -> list[str]:
        return [str(result.system) for result in self.results]

    @property
    def test_set(self) -> str:
        return self.results[0].test_set

    def take(self, rows: Sequence[int]) -> Sample:
        return replace(
            self,
            parts=self.parts.take(rows),
            pairs=[[own[row] for row in rows] for own in self.pairs],
            utterances=[[own[row] for row in rows] for own in self.utterances],
        )

    def labels(self, column: str) -> list[str | None]:
        """Each row's value in a column. It is enough that one system's file has it."""
        labels = []
        for name, pairs in zip(self.parts.names, zip(*self.pairs, strict=True), strict=True):
            found = sorted({pair_label(pair, column) or "" for pair in pairs} - {""})
            if len(found) > 1:
                raise InputError(
                    f"{self.test_set}: the systems disagree on the {column} of {name!r}: "
                    f"{found[0]!r:.40} and {found[1]!r:.40}. Make the column the same in each."
                )
            labels.append(found[0] if found else None)
        return labels


def as_array(columns: Columns, names: Sequence[str], rows: int) -> Floats:
    array = np.zeros((rows, len(names)))
    if isinstance(columns, Rows):
        places = {name: at for at, name in enumerate(names)}
        for row, sums in enumerate(columns.rows):
            for name in sums.keys() & places.keys():
                array[row, places[name]] = sums[name]
        return array
    for at, name in enumerate(names):
        array[:, at] = columns.get(name, 0)
    return array


def _kind(pairs: Sequence[Pair]) -> str:
    files = {pair.reference_file for pair in pairs}
    if len(files) == len(pairs) > 1:
        return "file"
    whole = any(len(pair.reference_segments) > 1 for pair in pairs)
    return "document" if whole or len(pairs) == 1 else "utterance"
