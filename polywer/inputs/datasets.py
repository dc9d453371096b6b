"""Keeps test sets apart: data sets, and varieties of a language that share one locale's rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from polywer.inputs.languages import Languages, tag_of_cell, variety_of
from polywer.scoring.results import Result
from polywer.values.segments import Pair

# A data set, and a language as the rows write it.
Labels: TypeAlias = tuple[str | None, str | None]


class Totals:
    """Adds up results by system and test set.

    languages: if a locale was given, it stands for all the languages that rows have.
    in_paths: the languages that paths name for this data set. They are always kept apart.
    """

    def __init__(self, languages: Languages, in_paths: Sequence[str] = ()) -> None:
        self._is_given = languages.given is not None
        self._in_paths = in_paths
        self._results: dict[tuple[str | None, str, Labels], Result] = {}

    def split(self, pairs: list[Pair]) -> Iterable[list[Pair]]:
        """Pairs of one locale, in parts that may each be added."""
        if not any(pair.dataset or pair.language for pair in pairs):
            return [pairs] if pairs else []
        found: dict[Labels, list[Pair]] = {}
        for pair in pairs:
            found.setdefault(self._labels(pair), []).append(pair)
        return found.values()

    def add(self, result: Result, first: Pair) -> None:
        """Adds the result of one such part, whose first pair is given."""
        key = result.system, result.locale, self._labels(first)
        self._results[key] = self._results[key] + result if key in self._results else result

    def results(self) -> list[Result]:
        """The results, each labelled with its locale.

        If several varieties in one data set share a locale, each is labelled with its own tag.
        """
        spellings: dict[tuple[str, str | None], set[str]] = {}
        for _, locale, (dataset, language) in self._results:
            if (locale, dataset) not in spellings:
                sharing = (each for each in self._in_paths if tag_of_cell(each) == locale)
                spellings[locale, dataset] = set(sharing)
            spellings[locale, dataset].add(language or locale)
        merged: dict[tuple[str | None, str | None, str], Result] = {}
        for (system, locale, (dataset, language)), result in self._results.items():
            rivals = spellings[locale, dataset]
            has_rivals = len(rivals) > 1 and len(set(map(variety_of, rivals))) > 1
            tag = variety_of(language) if language and (has_rivals or self._is_given) else locale
            key, own = (system, dataset, tag), replace(result, locale=tag, dataset=dataset)
            merged[key] = merged[key] + own if key in merged else own
        return list(merged.values())

    def _labels(self, pair: Pair) -> Labels:
        is_pooled = self._is_given and not self._in_paths
        return pair.dataset, None if is_pooled else pair.language
