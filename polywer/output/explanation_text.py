"""Explanations as text for a terminal."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import isnan, nan
from textwrap import indent
from typing import TYPE_CHECKING

from polywer.output.formatting import clipped
from polywer.support.terminal import printable, table
from polywer.values.datasets import label_of
from polywer.values.figures import scale, written

if TYPE_CHECKING:
    from polywer.explanation.contrast import Contrast
    from polywer.explanation.corpus import Explanation, SystemExplanation
    from polywer.explanation.pair import PairExplanation, SpanReadings, TextExplanation
    from polywer.explanation.ranking import Ranking

_LONGEST_CELL = 32
_NOTHING = "(nothing)"
_SWAPS_SHOWN = 3


def text_lines(text: TextExplanation, title: str = "text") -> Iterator[str]:
    rows = [["as given", text.text]]
    rows += [[step.step, step.text or _NOTHING] for step in text.steps if step.changed]
    if text.scored != text.normalized:
        rows.append(["as matched", text.scored])
    yield from _section(title, rows)
    readings = [row for each in text.readings for row in _reading_rows(each)]
    if readings:
        yield ""
        yield from _section(f"readings of the {title}", readings)


def _reading_rows(readings: SpanReadings) -> Iterator[list[str]]:
    text = "  in part" if readings.part else readings.span.text
    yield [text, f"({readings.step})", "default", readings.default]
    lists = [
        (label, each)
        for label, each in (("also", readings.others), ("loosely", readings.loose))
        if each
    ]
    longest = max(len(each) for _, each in lists)
    for label, wordings in lists:
        more = ["..."] if readings.more and len(wordings) == longest else []
        yield ["", "", label, " | ".join([*(each or _NOTHING for each in wordings), *more])]
    if readings.taken is not None:
        yield ["", "", "taken", readings.taken or _NOTHING]


def pair_lines(pair: PairExplanation) -> Iterator[str]:
    for side, title in (pair.reference, "reference"), (pair.hypothesis, "hypothesis"):
        yield from text_lines(side, title)
        yield ""
    if pair.forgiven:
        rows = [["step", "reference", "hypothesis"]]
        rows += [
            [step, left.text or _NOTHING, right.text or _NOTHING]
            for step, left, right in pair.forgiven
        ]
        yield from _section("forgiven", rows)
        yield ""
    scored = [["reference", pair.reference.scored], ["hypothesis", pair.hypothesis.scored]]
    yield from _section("as scored", scored)
    yield ""
    if pair.contrast:
        yield from _contrast_lines(pair.contrast, "")
    yield from (printable(repr(score)[1:-1]) for score in pair.scores.values())


def corpus_lines(explanation: Explanation) -> Iterator[str]:
    for system in explanation.systems:
        yield from _system_lines(system)
    for ranking in explanation.rankings:
        yield from _ranking_lines(ranking)
    yield from map(printable, dict.fromkeys(each.score.signature for each in explanation.systems))
    yield from (f"note: {printable(' '.join(note.split()))}" for note in explanation.notes)


def _system_lines(system: SystemExplanation) -> Iterator[str]:
    name = ", ".join(filter(None, [system.system, label_of(system.dataset, system.locale)]))
    metric, unit = system.score.metric.upper(), system.score.rate_unit
    rows = [["step", metric, "change", "errors", "N"]]
    idle = []
    for before, rung in zip([None, *system.ladder], system.ladder, strict=False):
        if before and before[1:] == rung[1:]:
            idle.append(rung.step or "")
            continue
        gap = scale(unit) * (rung.rate - before.rate) if before else nan
        change = "" if isnan(gap) else f"{gap:+.2f}"
        counts = ("" if count is None else str(count) for count in (rung.errors, rung.length))
        rows.append(
            [f"+ {rung.step}" if before else "raw text", written(rung.rate, unit), change, *counts]
        )
    yield from _section(f"{name}: {metric} as the steps are added", rows, range(1, 5))
    if idle:
        yield printable(f"  no change from: {', '.join(dict.fromkeys(idle))}")
    yield ""
    rows = [["step", "times", "reference", "hypothesis", "for example"]]
    for by_step in system.forgiven:
        rows.append([by_step.step, str(by_step.total), "", "", ""])
        for left, right, times, example in by_step.frequent:
            place = example.id or f"pair {example.position + 1}"
            shown = f"{place}: {example.reference} / {example.hypothesis}"
            rows.append(["", str(times), _short(left), _short(right), shown])
    if system.forgiven:
        yield from _section(f"{name}: the differences most often forgiven", rows, [1])
        yield ""
    if system.contrast:
        yield from _contrast_lines(system.contrast, f"{name}: ")


def _contrast_lines(contrast: Contrast, whose: str) -> Iterator[str]:
    score = contrast.score
    title = f"{whose}against {contrast.profile}, which gives {score.metric.upper()} {score.written}"
    rows = [["your normalizer", "times", "reference", "hypothesis"]]
    for verb, total, most in (
        ("hides", contrast.hidden, contrast.most_hidden),
        ("charges", contrast.charged, contrast.most_charged),
    ):
        rows.append([verb, str(total), "", ""])
        rows += [["", str(times), _short(left), _short(right)] for left, right, times in most]
    yield from _section(title, rows, [1])
    yield ""


def _short(text: str) -> str:
    return clipped(" ".join(text.split()) or _NOTHING, _LONGEST_CELL)


def _ranking_lines(ranking: Ranking) -> Iterator[str]:
    rows, unit = [["system", *ranking.rates]], ranking.rate_unit
    for system in ranking.rates[ranking.profile]:
        cells = (
            f"{written(rates[system], unit)} ({list(rates.values()).index(rates[system]) + 1})"
            for rates in ranking.rates.values()
        )
        rows.append([system, *cells])
    title = f"{ranking.locale}: {ranking.metric.upper()} and rank under each profile"
    yield from _section(title, rows, range(1, len(rows[0])))
    yield f"The ranking {'holds' if ranking.holds else 'does not hold'} under the other profiles."
    for profile, swaps in ranking.swaps.items():
        if swaps:
            shown = ", ".join(f"{b} passes {a}" for a, b in swaps[:_SWAPS_SHOWN])
            more = f", and {len(swaps) - _SWAPS_SHOWN} more" if len(swaps) > _SWAPS_SHOWN else ""
            yield printable(f"  {profile}: {shown}{more}")
    yield from (printable(f"  {name} was not run: {why}") for name, why in ranking.skipped.items())
    yield ""


def _section(
    title: str, rows: Sequence[Sequence[str]], right: Collection[int] = ()
) -> Iterator[str]:
    yield printable(title)
    yield indent(table(rows, right), "  ")
