"""The locale under test, with its cases and sample texts."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypedDict

from polywer.locales.files import case_files, check_file, read_toml
from polywer.locales.loading import Locale
from polywer.scoring.results import Result
from polywer.scoring.scorer import Scorer

TextPair = tuple[str, str]

# How many of the cases' texts the general checks use as samples.
_MOST_SAMPLES = 200
_AWKWARD = [
    "",
    "...",
    "Ærø, İstanbul & Straße (ǅ)!",
    "Tiếng Việt\tcó\u00a0dấu",
    "한국어 がぎぐ हिन्दी क़लम น้ำ",
    "a\u200bb 👍🏽 ﬁn ２０ ½",
]


class Case(NamedTuple):
    path: Path
    same: bool
    texts: TextPair


def _two_texts(pair: object) -> None:
    if not isinstance(pair, list) or list(map(type, pair)) != [str, str]:
        raise ValueError(f"{pair!r} is not a list of two texts.")


class _CaseFile(TypedDict, total=False):
    same: list[Annotated[Any, _two_texts]]
    different: list[Annotated[Any, _two_texts]]


def read_cases(folder: Path) -> Iterator[Case]:
    for path in case_files(folder):
        table = read_toml(path)
        check_file(path, table, _CaseFile)
        for kind, pairs in table.items():
            for pair in pairs:
                yield Case(path, kind == "same", (pair[0], pair[1]))


class Subject:
    """`source` is what is scored with, and `locale` is whose files and cases are checked."""

    def __init__(
        self,
        source: str | os.PathLike[str],
        locale: Locale,
        texts: Sequence[str],
        metrics: Sequence[str],
    ) -> None:
        self.source = source
        self.locale = locale
        self._texts = texts
        self._metrics = list(dict.fromkeys([*locale.data["default_metrics"], *metrics]))
        self.scorer = self.new_scorer()
        self.cases = list(read_cases(locale.folder))

    def new_scorer(self) -> Scorer:
        return Scorer(self.source, metrics=self._metrics)

    @cached_property
    def pairs(self) -> list[TextPair]:
        """Sample pairs: some of the cases of the locale and each ancestor, and the given texts."""
        folders = dict.fromkeys(path.parent for path in self.locale.files)
        pairs = []
        for folder in folders:
            cases = self.cases if folder == self.locale.folder else list(read_cases(folder))
            most = _MOST_SAMPLES // (2 if folder == self.locale.folder else 8)
            pairs += [case.texts for case in cases[:: len(cases) // most + 1]]
        texts = [*self._texts, *_AWKWARD]
        return pairs + list(zip(texts, texts[1:] + texts[:1], strict=True))

    @cached_property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(text for pair in self.pairs for text in pair))

    def score(self, pairs: Sequence[TextPair], scorer: Scorer | None = None) -> Result:
        return (scorer or self.scorer).score([a for a, _ in pairs], [b for _, b in pairs])

    @cached_property
    def _main_scorer(self) -> Scorer:
        return Scorer(self.source, metrics=self.scorer.main)

    def errors(self, pairs: Sequence[TextPair]) -> list[int]:
        """Each pair's errors in the main metric."""
        return [each.primary.errors for each in self.score(pairs, self._main_scorer).utterances]

    def hidden(self, pairs: Iterable[TextPair]) -> list[TextPair]:
        """The pairs that score no errors, one way round or the other."""
        listed = list(dict.fromkeys(pairs))
        there, back = self.errors(listed), self.errors([(b, a) for a, b in listed])
        return [pair for pair, *found in zip(listed, there, back, strict=True) if not all(found)]

    def as_scored(self, pair: TextPair) -> str:
        one, other = map(self.scorer.normalize, pair)
        return f"normalized: {one!r:.100}" + ("" if one == other else f" and {other!r:.100}")

    def report_hidden(self, pairs: Iterable[TextPair]) -> Iterator[str]:
        for pair in self.hidden(pairs):
            yield f"{pair[0]!r:.100} matches {pair[1]!r:.100} ({self.as_scored(pair)})"
