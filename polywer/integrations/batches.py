"""A function from a batch of rows to the same batch with each row's scores."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from polywer.errors import InputError, SettingsError, unknown
from polywer.inputs.languages import tag_of_cell
from polywer.integrations.frames import column_names, with_columns
from polywer.integrations.score_columns import ScoreColumns
from polywer.integrations.scorers import Scorers, warn_of_general_rules
from polywer.scoring.workers import checked
from polywer.values.text_lists import as_list, as_lists

Frame = TypeVar("Frame")


class BatchScorer:
    """Adds each metric's rate, counts and signature to a batch, and returns it in the same type.

    Pass it to Ray Data's `map_batches` or to `datasets.map(..., batched=True)`, or call it on an
    Arrow table, a data frame or a dict of columns. Its recipes are fixed when it is made.

    Args:
        locale, profile, metrics, options: as for `polywer.Scorer`.
        reference, hypothesis: the names of the two columns of text.
        locale_column: in place of `locale`, the name of a column with each row's language.
        prefix: goes before the name of each new column.
        workers: the cores for one large batch, or None for all. Ray and datasets share them out.

    Raises:
        SettingsError: if an argument is unknown or wrong.
        InputError: when called, if a column is missing, holds other than text, or would be
            overwritten.
        RecipeError: when called in a worker whose installation would give other recipes.
    """

    def __init__(
        self,
        locale: str | os.PathLike[str] | None = None,
        profile: str = "standard",
        metrics: str | Iterable[str] | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        reference: str = "reference",
        hypothesis: str = "hypothesis",
        locale_column: str | None = None,
        prefix: str = "",
        workers: int | None = 1,
    ) -> None:
        if (locale is None) == (locale_column is None):
            raise SettingsError("give either a locale, such as 'en', or a locale_column.")
        if reference == hypothesis:
            raise SettingsError(f"reference and hypothesis both name the column {reference!r}.")
        self._sides, self._locale_column = (reference, hypothesis), locale_column
        self._workers = checked(workers)
        self._scorers = Scorers(locale, profile, metrics, options)
        self._metrics = [ScoreColumns.of(name, self._scorers) for name in self._scorers.metrics]
        self._types = {
            prefix + name: kind for each in self._metrics for name, kind in each.types().items()
        }

    def __call__(self, batch: Frame) -> Frame:
        import numpy as np

        self._refuse_taken_names(batch)
        references, hypotheses = as_lists(*(_texts(batch, name) for name in self._sides))
        added: dict[str, Any] = {
            name: np.empty(len(references), kind) for name, kind in self._types.items()
        }
        for locale, rows in self._rows_by_locale(batch, len(references)).items():
            sides = [references[row] for row in rows], [hypotheses[row] for row in rows]
            places = np.asarray(rows)
            for column, values in zip(added.values(), self._values(locale, *sides), strict=True):
                column[places] = values
        extended: Frame = with_columns(batch, added)
        return extended

    def _values(self, locale: str, references: list[str], hypotheses: list[str]) -> Iterator[Any]:
        scorer = self._scorers[locale]
        warn_of_general_rules(scorer)
        (scored,) = scorer.score(references, hypotheses, workers=self._workers).kept_batches
        for each in self._metrics:
            measure, columns = scorer.measures[each.metric], scored.columns[each.metric]
            yield from each.values(measure, columns, len(references))

    def _refuse_taken_names(self, batch: Any) -> None:
        if taken := [name for name in column_names(batch) if name in self._types]:
            raise InputError(
                f"the batch has a column {taken[0]!r} already. Drop it, or give the new columns a "
                "prefix, such as prefix='new_'."
            )

    def _rows_by_locale(self, batch: Any, size: int) -> Mapping[str, range | list[int]]:
        name = self._locale_column
        if name is None:
            return {self._scorers.first_locale: range(size)} if size else {}
        languages = _texts(batch, name, "Give every row a language tag, or leave the row out.")
        if len(languages) != size:
            raise InputError(f"batch[{name!r}] has {len(languages)} items for {size} pairs.")
        by_language: dict[str, list[int]] = {}
        for row, language in enumerate(languages):
            by_language.setdefault(language, []).append(row)
        by_locale: dict[str, list[int]] = {}
        for language, rows in by_language.items():
            try:
                by_locale.setdefault(tag_of_cell(language), []).extend(rows)
            except SettingsError:
                raise InputError(
                    f"batch[{name!r}][{rows[0]}] is {language!r:.40}, which is not a language tag. "
                    "Write tags such as en or pt-BR."
                ) from None
        return by_locale


def _texts(batch: Any, name: str, *remedy: str) -> list[str]:
    if name not in (names := column_names(batch)):
        raise InputError(unknown("column", name, map(str, names)))
    column = batch[name]
    if isinstance(column, str):
        raise InputError(
            f"batch[{name!r}] is one text, not a column. Give datasets.map batched=True, or use "
            "Ray's map_batches in place of map."
        )
    return as_list(column, f"batch[{name!r}]", *remedy)
