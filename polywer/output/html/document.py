"""Puts the page together. The template escapes every value."""

from __future__ import annotations

import base64
import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from importlib.resources import files
from pathlib import PurePath
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from polywer.comparison.model import Column, Comparison
from polywer.explanation.aligned import finders_of
from polywer.explanation.ladder import Rung
from polywer.listing.changes import SystemChanges
from polywer.output.comparison.phrases import describe, describe_average
from polywer.output.files import write_output
from polywer.output.formatting import written_rate
from polywer.output.html import answer, charts, details, findings
from polywer.output.html.address import link, transcripts_link
from polywer.output.html.audio import Audio
from polywer.output.html.findings import FindingTable
from polywer.output.html.standings import Standings, standings_of
from polywer.output.html.stats import ResultStats
from polywer.output.html.transcripts import Transcripts
from polywer.output.notes import folded_notes
from polywer.scoring.results import Report, Result
from polywer.sources.options import PathLike
from polywer.support.collector import collector_paused
from polywer.support.groups import grouped_by
from polywer.support.messages import counted
from polywer.support.terminal import printable_lines
from polywer.values.figures import scale
from polywer.version import VERSION

# One script, in this order. Each file uses only what those before it define, but for `draw`.
_SCRIPTS = (
    "text",
    "data",
    "address",
    "search",
    "selection",
    "marks",
    "passage",
    "audio",
    "stepping",
    "transcripts",
    "summary",
    "main",
)
_STYLES = "page", "charts", "transcripts"


class SystemPanel(NamedTuple):
    stats: ResultStats
    steps: list[details.StepRates]
    has_ladder: bool
    distribution: charts.Bars | None
    findings: list[FindingTable]
    changes: SystemChanges | None


class LanguagePanel(NamedTuple):
    """One test set, which the page calls a language.

    key: its name in the address. `tag` is its language tag.
    columns, systems: the main metric first, and the best system first.
    """

    key: str
    tag: str
    name: str
    columns: list[Column]
    breakdowns: dict[str, list[Column]]
    systems: list[SystemPanel]
    recordings: list[details.Recording]
    suspects: FindingTable | None

    @property
    def pairs(self) -> int:
        return max(system.stats.result.primary.utterances for system in self.systems)

    @property
    def one_for_each_recipe(self) -> list[Result]:
        results = (system.stats.result for system in self.systems)
        return list({result.primary.signature: result for result in results}.values())

    def result_with(self, metric: str) -> Result:
        results = (system.stats.result for system in self.systems)
        return next(result for result in results if metric in result.scores)


def to_html(
    subject: Report | Comparison,
    path: PathLike | None = None,
    inputs: Iterable[PathLike] = (),
    audio: PathLike | None = None,
) -> str:
    """The page. With a path it is also written there, but never over an input.

    audio: a folder of sound files, which the page links relative to itself.
    """
    standings = standings_of(subject)
    page = _page(standings, Audio(audio, path))
    if path is not None:
        read = (record["path"] for record in standings.report.inputs)
        write_output(path, page, [*inputs, *read])
    return page


@collector_paused()
def _page(standings: Standings, audio: Audio) -> str:
    report, against = standings.report, standings.method.against
    transcripts = Transcripts(standings.method.by, against, audio)
    groups = [standings.results_of(test_set) for test_set in standings.test_sets]
    languages = [
        _language(standings, transcripts, results, ladders)
        for results, ladders in zip(groups, details.ladders(groups), strict=True)
    ]
    steps = {step for stats in transcripts.all_stats for step in stats.forgiven}
    summaries = {step: details.summary_of(step) for step in sorted(steps)}
    data = {
        "results": list(map(_result_data, transcripts.all_stats)),
        "baseline": against,
        "columns": transcripts.columns,
        "steps": summaries,
        "audio": audio.links,
        "passages": transcripts.passages,
    }
    notes = [*standings.notes, *audio.notes()]
    script = "\n".join(['"use strict";', *(_asset(f"script/{name}.js") for name in _SCRIPTS)])
    return (
        _environment()
        .get_template("page.html")
        .render(
            standings=standings,
            against=against,
            remarks=list(describe(standings)),
            answer=answer.answer(standings),
            languages=languages,
            places=standings.by_test_set({each.key: each.name for each in languages}),
            datasets=standings.by_dataset(),
            steps=summaries,
            has_audio=bool(audio.links),
            profiles=list(dict.fromkeys(result.scorer.profile for result in report)),
            finders=list(dict.fromkeys(name for each in report for name in finders_of(each))),
            inputs=[_shareable(record) for record in report.inputs],
            notes=folded_notes(_without_folders(note, report) for note in notes),
            recipes=_recipes(report),
            data=_as_script(data),
            style=Markup("\n".join(_asset(f"style/{name}.css") for name in _STYLES)),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            version=VERSION,
        )
    )


def _result_data(stats: ResultStats) -> dict[str, Any]:
    result = stats.result
    return {
        "system": result.system,
        "language": result.test_set,
        "tag": result.locale,
        "unit": answer.unit_name(result, result.main),
        "countedBy": result.main if stats.aligns_itself else None,
    }


def _language(
    standings: Standings,
    transcripts: Transcripts,
    results: Sequence[Result],
    ladders: Sequence[list[Rung]],
) -> LanguagePanel:
    all_stats = transcripts.add(results)
    systems = [
        SystemPanel(
            stats,
            details.steps_of(stats, ladder),
            bool(ladder),
            details.distribution(stats),
            findings.findings_of(stats),
            stats.changes.summary(stats.result.main, findings.ROWS) if stats.changes else None,
        )
        for stats, ladder in zip(all_stats, ladders, strict=True)
    ]
    first = results[0]
    key, tag = first.test_set, first.locale
    groups = (column for column in standings.groups if column.test_set == key and column.main)
    breakdowns = grouped_by(groups, lambda column: str(column.by))
    locale = first.scorer.locale
    name = tag if locale.is_fallback else str(locale.data.get("name", tag))
    if tag != locale.tag and name != tag:
        name = f"{name} {tag}"
    if first.dataset:
        name = f"{name} ({first.dataset})"
    columns, recordings = standings.columns_of(key), details.recordings_of(all_stats)
    suspects = findings.suspects_table(transcripts.suspects[key])
    return LanguagePanel(key, tag, name, columns, breakdowns, systems, recordings, suspects)


def _shareable(record: Mapping[str, Any]) -> dict[str, Any]:
    return {**record, "path": PurePath(record["path"]).name or record["path"]}


def _without_folders(note: str, report: Report) -> str:
    paths = {str(record["path"]) for record in report.inputs}
    paths = {path for path in paths if path.rstrip(os.sep) in note}
    for path in sorted(paths, key=len, reverse=True):
        name = PurePath(path).name
        note = note.replace(path.rstrip(os.sep), name) if name else note
    return note


def _recipes(report: Report) -> str:
    """The recipes as JSON that --recipe reads, without the folders of the files that they name."""
    recipes = {digest: recipe.to_publish() for digest, recipe in report.recipes.items()}
    return json.dumps(recipes, indent=1, ensure_ascii=False)


def _as_script(data: Mapping[str, Any]) -> Markup:
    """With no "<", no text can end the script element or open a comment in it."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", "\\u003c"))


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", *name.split("/")).read_text("utf-8")


def _visible(value: object) -> object:
    """A name or a note cannot hide or reorder the text around it."""
    if isinstance(value, str) and not isinstance(value, Markup) and not value.isprintable():
        return printable_lines(value)
    return value


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        optimized=False,  # each template is compiled for one page, so this would cost time
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "written_rate": written_rate,
        "counted": counted,
        "figure": "{:,}".format,
    }
    environment.filters["json"] = partial(json.dumps, ensure_ascii=False)
    environment.globals |= {
        "axis_over": charts.Axis.over,
        "cells_of": charts.cells_of,
        "describe_average": describe_average,
        "rate_axis": charts.rate_axis,
        "spread_axis": charts.spread_axis,
        "verdict": charts.verdict,
        "metric_name": answer.metric_name,
        "figures_of": answer.figures_of,
        "unit_name": answer.unit_name,
        "moved_tables": findings.moved_tables,
        "scale": scale,
        "link": link,
        "transcripts_link": transcripts_link,
    }
    return environment
