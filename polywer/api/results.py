"""The public results. What prints or exports them is imported on first use."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from polywer.api.exports import HasPage, HasRows
from polywer.api.publish import publish
from polywer.scoring import results as plain
from polywer.scoring import utterances

if TYPE_CHECKING:
    from polywer.api.explanations import PairExplanation
    from polywer.comparison.gates import Verdict
    from polywer.explanation.forgiven import Forgiven
    from polywer.explanation.ladder import Rung
    from polywer.replay.stored import Saved

_SHOWN = 10


class Utterance(utterances.Utterance):
    """One pair of a result: `utterance["wer"]` is its `Score`."""

    __slots__ = ()

    def forgiven(self, metric: str | None = None) -> list[Forgiven]:
        """Returns the differences that were not counted, as spans of the two original texts.

        They are found in the unit of `metric`, by default the main one.
        """
        from polywer.explanation.aligned import AlignedPair

        return AlignedPair(self, metric=metric).forgiven()

    def explain(self) -> PairExplanation:
        """Returns each step's effect on both texts, the readings on offer and those taken."""
        from polywer.api.explanations import PairExplanation
        from polywer.explanation.pair import explain_pair

        return PairExplanation.of(explain_pair(self))

    def _repr_html_(self) -> str:
        from polywer.output.listing.notebook import utterances_html

        return utterances_html([self], numbered=False)


class Utterances(HasRows, utterances.Utterances[Utterance]):
    """The pairs of a `result`, as a sequence that shows in a notebook and makes a data frame."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.kept_batches, Utterance)
        self._result = result

    def rows(self) -> list[dict[str, Any]]:
        """Returns the result's `rows`."""
        return self._result.rows()

    def _data(self) -> dict[str, list[Any]]:
        return self._result._data()

    def __repr__(self) -> str:
        lines = [repr(each) for each in self[:_SHOWN]]
        if len(self) > _SHOWN:
            lines.append(f"… and {len(self) - _SHOWN:,} more")
        return "\n".join(lines) or "<no utterances>"

    def _repr_html_(self) -> str:
        from polywer.output.listing.notebook import utterances_html

        return utterances_html(self)


class _Exports(HasRows, HasPage):
    """What a `Result` and a `Report` can be turned into."""

    __slots__ = ()

    def _subject(self) -> plain.Report:
        raise NotImplementedError

    def rows(self) -> list[dict[str, Any]]:
        """Returns a row for each utterance: its texts, rates, counts and other input columns.

        Raises `PolywerError` if only the totals were kept.
        """
        from polywer.output.export import rows_of

        return rows_of(self._data())

    def _data(self) -> dict[str, list[Any]]:
        from polywer.output.utterance_data import utterance_data

        return utterance_data(self._subject())

    def export(self, path: str | os.PathLike[str]) -> None:
        """Writes `rows` to a file.

        Args:
            path: its ending, .csv, .jsonl or .parquet, chooses the format.

        Raises:
            PolywerError: for another ending, a file that cannot be written or is one of the inputs,
                or if only the totals were kept.
        """
        from polywer.output.utterance_data import export

        export(self._subject(), path)

    def to_markdown(self, baseline: Saved | None = None, verdict: Verdict | None = None) -> str:
        """Returns what `--format markdown` prints.

        baseline: an earlier result, or its path. The text is then a comment on what moved.
        verdict: what `polywer.check` gave, to say which gates failed.

        Raises `RecipeError` if the baseline has other recipes or references.
        """
        from polywer.comparison.baseline import Baseline
        from polywer.output.score_markdown import score_markdown

        earlier = None if baseline is None else Baseline(baseline)
        return score_markdown(self._subject(), earlier, verdict)

    def __repr__(self) -> str:
        from polywer.output.score_table import score_table

        return score_table(self._subject())

    def _repr_html_(self) -> str:
        from polywer.output.score_table import score_printout
        from polywer.output.tables.notebook import as_html

        return as_html(score_printout(self._subject()))


class Result(_Exports, plain.Result):
    """One system's scores in one locale: `result["wer"]` is a `Score`. It cannot be changed.

    Results with the same recipes add with `+`.

    Attributes:
        scores: each `Score`, by the name of its metric.
        main: the name of the locale's main metric if it was asked for, else of the first.
        locale: the locale's tag.
        system, dataset: their names, where they have any.
    """

    __slots__ = ()

    @property
    def utterances(self) -> Utterances:
        """The pairs one by one."""
        return Utterances(self)

    def ladder(self, metric: str | None = None) -> list[Rung]:
        """Returns the rate of the raw text, and then with each step added in turn.

        The last is the score's own. `metric` is by default the main one.
        """
        from polywer.explanation.ladder import ladder

        return ladder(self, metric)

    def _subject(self) -> plain.Report:
        return self.as_report()


class Report(_Exports, plain.Report):
    """The results of a run over several systems or locales. Each item is a `Result`.

    Attributes:
        results: one for each system, data set and locale.
        inputs: how each file was read and paired.
        notes: what a reader of the scores should know.
        reading: the options that were given for reading the files.
    """

    results: Sequence[Result]

    @classmethod
    def of(cls, report: plain.Report) -> Report:
        """Returns the plain data `report` as this class. For polywer's own use."""
        return publish(cls, report, results=[publish(Result, each) for each in report])

    @staticmethod
    def from_dict(content: Mapping[str, Any]) -> Report:
        """Returns the report whose `to_dict` gave `content`. See `polywer.load`."""
        return load(content)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __getitem__(self, index: int) -> Result:
        return self.results[index]

    def _subject(self) -> Report:
        return self


def load(saved: Saved) -> Report:
    """Reads a saved result back.

    Args:
        saved: what `--json` printed or `to_dict` gave: the path of the JSON, or its content.

    Returns:
        The `Report`. It holds totals and recipes, but not the texts.

    Raises:
        RecipeError: if it is not a saved result, was edited, or is in a newer format.
        InputError: if the file cannot be opened.
    """
    from polywer.replay.stored import SavedRun

    return Report.of(SavedRun(saved).required_report())
