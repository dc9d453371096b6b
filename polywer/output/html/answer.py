"""The page's first lines: the result, and what it means."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import isclose
from typing import NamedTuple

from polywer.comparison.model import Cell, Column
from polywer.explanation.aligned import counts_characters
from polywer.output.formatting import written_rate
from polywer.output.html.standings import Standings
from polywer.scoring.results import Result
from polywer.scoring.scores import Score
from polywer.support.messages import counted, with_and
from polywer.values.figures import Figure
from polywer.values.sums import UNMEASURED

_MOST_NAMES = 4
_PLAIN_NAMES = {
    "hits": "correct",
    "substitutions": "misheard",
    "deletions": "left out",
    "insertions": "added",
}


class Answer(NamedTuple):
    headline: str
    sentences: list[str]


def answer(standings: Standings) -> Answer:
    column, test_sets, systems = standings.leading, standings.test_sets, standings.systems
    if column is None or (not standings.is_ranked and len(systems) > 1):
        headline = f"{counted(len(systems), 'system')} in {standings.extent}"
        return Answer(headline, ["They have no common ranking. The notes beneath say why."])
    best = next(iter(column.cells.values()))
    if len(test_sets) == 1:
        result = standings.results_of(test_sets[0])[0]
        what = metric_name(result, column.metric)
        sentences = list(meaning(result, column.metric))
    else:
        own = [result for result in standings.report if result.system == best.system]
        errors = all(_is_error_rate(result, result.primary) for result in own)
        what = f"mean {'error rate' if errors else 'rate'} across {standings.extent}"
        units = sorted({f"{unit_name(result, result.main)}s" for result in own}, reverse=True)
        plain = errors and best.rate and f"That is {_how_often(best.rate, ' or '.join(units))}."
        sentences = [plain] if plain else []
    if best.rate is None:
        return Answer(f"The {what} is undefined", sentences)
    if best.interval:
        low, high = (written_rate(end, column.rate_unit) for end in best.interval)
        sentences.append(f"Its 95% interval runs from {low} to {high}.")
    if len(column.cells) == 1:
        whose = f" of {best.system}" if len(systems) > 1 else ""
        return Answer(
            f"The {what}{whose} is {written_rate(best.rate, column.rate_unit)}", sentences
        )
    firsts = [cell for cell in column.cells.values() if cell.rank == 1]
    verb = "has" if len(firsts) == 1 else "share"
    end = "highest" if column.higher_is_better else "lowest"
    headline = (
        f"{_names(firsts)} {verb} the {end} {what}: {written_rate(best.rate, column.rate_unit)}"
    )
    return Answer(headline, [*sentences, *_verdicts(column, firsts)])


def metric_name(result: Result, metric: str) -> str:
    """Such as "word error rate"."""
    name, _, _ = result.scorer.measures[metric].metric.summary.partition(":")
    return name or metric


def unit_name(result: Result, metric: str) -> str:
    unit = result.scorer.measures[metric].unit
    if counts_characters(unit):
        return "character"
    return "word" if unit is result.scorer.pipeline.unit("word") else "token"


def meaning(result: Result, metric: str) -> Iterator[str]:
    score = result[metric]
    if not _is_error_rate(result, score):
        _, _, gloss = result.scorer.measures[metric].metric.summary.partition(": ")
        for text in filter(None, [score.undefined or gloss]):
            yield f"{text[0].upper()}{text[1:].removesuffix('.')}."
        return
    unit = unit_name(result, metric)
    reference = f"{counted(score.length, unit)} of reference"
    if not score.errors:
        yield f"No error was found in {reference}."
        return
    detail = f"{counted(score.errors, 'error')} in {reference}"
    if not score.length:
        yield f"The reference is empty, so each {unit} counts in full: {detail}."
    else:
        yield f"That is {_how_often(score.rate, f'{unit}s')}: {detail}."


def _how_often(rate: float, units: str) -> str:
    if rate < 0.2:
        return f"about one error in every {round(1 / rate):,} {units}"
    return f"about {round(100 * rate):,} errors for every 100 {units}"


def _is_error_rate(result: Result, score: Score) -> bool:
    metric = result.scorer.measures[score.metric].metric
    if metric.build or metric.observe or metric.higher_is_better or score.undefined:
        return False
    return isclose(score.rate, score.errors / (score.length or 1))


def figures_of(score: Score) -> dict[str, str]:
    """What stands beside a rate: its metric's own figures, else the sums that it comes from."""
    whole = [each for each in score.described if not (each.of or each.is_list)]
    plain = {name: value for name, value in score.sums.items() if ":" not in name}
    sums = [Figure(name, value, "") for name, value in plain.items() if name != UNMEASURED]
    shown = [*sums, *whole] if score.has_counts or not whole else whole
    return {
        _PLAIN_NAMES.get(each.name, each.name.replace("_", " ")): each.written() for each in shown
    }


def _verdicts(column: Column, firsts: Sequence[Cell]) -> Iterator[str]:
    is_headline = [cell.system for cell in firsts] == [column.baseline]
    baseline = "the best" if is_headline else column.baseline
    tested = [(cell, cell.test.verdict) for cell in column.cells.values() if cell.test]
    if not tested:
        yield "There is too little data to test whether the systems really differ."
    phrases = {
        "better": "clearly better than",
        "not different": "not shown to differ from",
        "worse": "clearly worse than",
    }
    for verdict, phrase in phrases.items():
        if cells := [cell for cell, found in tested if found == verdict]:
            verb = "is" if len(cells) == 1 else "are"
            yield f"{_names(cells, 'other system')} {verb} {phrase} {baseline}."


def _names(cells: Sequence[Cell], noun: str = "system") -> str:
    if len(cells) > _MOST_NAMES:
        return counted(len(cells), noun)
    return with_and(cell.system for cell in cells)
