"""Arguments that may be files or the texts themselves, for `normalize` and `explain`."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from polywer.cli import inputs, settings
from polywer.components.registry import registry
from polywer.errors import InputError
from polywer.inputs.folder import Side, first_file, holds_both_sides, open_alone
from polywer.inputs.languages import Languages
from polywer.inputs.patterns import is_pattern
from polywer.inputs.transcript import Transcript
from polywer.locales.loading import ROOT
from polywer.locales.locale import DEFAULT_PROFILE
from polywer.markup.alternations import first_alternatives
from polywer.markup.parser import parse
from polywer.scoring.results import Report
from polywer.scoring.scorer import Scorer
from polywer.sources.storage import STANDARD_INPUT
from polywer.values.joined import join
from polywer.values.segments import Pair, Segment

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
# A letter, and a slash or an underscore, among nothing but the usual characters of a path.
_PATH = re.compile(r"(?=.*[A-Za-z])(?=.*[/\\_])[\w./\\~:-]+", re.ASCII)
_BARE_NAME = re.compile(r"[\w-]+", re.ASCII)


class GivenTexts(NamedTuple):
    """Either texts of one side, each with its scorer, or scored pairs."""

    texts: Sequence[tuple[Segment, Scorer]]
    report: Report | None
    notes: Sequence[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="TEXT|PATH",
        help="a text, or a reference and a hypothesis, in quotes; or one file, or files as for "
        "`polywer score` (default: standard input)",
    )
    parser.add_argument(
        "-t", "--text", action="store_true", help="take the arguments as texts, never as files"
    )
    inputs.add_options(parser)
    settings.add_arguments(parser)


def read(args: argparse.Namespace) -> GivenTexts:
    if not args.paths:
        if args.text or sys.stdin is None or sys.stdin.isatty():
            raise InputError("give a text in quotes, a reference and a hypothesis, or files.")
        args.paths = [STANDARD_INPUT]
    if args.text or not any(map(_exists, args.paths)):
        return _literal(args)
    if len(args.paths) == 1 and not is_pattern(args.paths[0]):
        side = open_alone(args.paths[0], inputs.options_of(args))
        if not holds_both_sides(first_file(side)):
            return _texts(args, list(side.segments()), side.notes)
        _offer_pipe_again(args, side)
    report = settings.score(args, utterances=True)
    return GivenTexts([], report, report.notes)


def _exists(argument: str) -> bool:
    return argument == STANDARD_INPUT or os.path.lexists(argument) or is_pattern(argument)


def _literal(args: argparse.Namespace) -> GivenTexts:
    texts, notes = args.paths, []
    for text in () if args.text else texts:
        if _looks_like_a_file(text):
            raise InputError(f"{text}: no such file or folder. If it is a text, add --text.")
        if _BARE_NAME.fullmatch(text) and not text.lstrip("-").isdigit():
            notes.append(f"no file is named {text}, so it was taken as a text.")
    if len(texts) > 2:
        raise InputError(
            f"{len(texts)} texts were given. Give one, or a reference and a hypothesis, and put "
            "each in quotes."
        )
    if len(texts) == 1:
        return _texts(args, [Segment(texts[0])], notes)
    pair, languages = Pair(*texts), _languages(args)
    scorer = settings.scorer_maker(args)(languages.locales_of([pair])[0])
    return GivenTexts([], Report([scorer.score(*texts)]), notes + _notes(languages))


def _looks_like_a_file(text: str) -> bool:
    """Says yes when in doubt: scoring a file's name as text gives a plausible wrong answer."""
    folder, name = os.path.split(text)
    if folder.strip("/") and os.path.isdir(folder):  # noqa: PTH112 (Path raises on long names)
        return True
    extension = _EXTENSION.search(text)
    if text.split() == [text] and (extension or _PATH.fullmatch(text)):
        return True
    readers = (entry.component for entry in registry().all("reader"))
    suffixes = [".gz", *(suffix for reader in readers for suffix in reader.suffixes)]
    if extension and get_close_matches(extension[0].lower(), suffixes, cutoff=0.75):
        return True
    nearby = [each.lower() for each in os.listdir()]  # noqa: PTH208
    nearby += [each.rpartition(".")[0] for each in nearby]
    nearby = [each for each in nearby if " " in each or " " not in name]
    return not folder and bool(name and get_close_matches(name.lower(), nearby, cutoff=0.75))


def _offer_pipe_again(args: argparse.Namespace, side: Side) -> None:
    """Detecting the format consumed the pipe, so its bytes become the new standard input."""
    path = args.paths[0]
    if isinstance(side, Transcript) and (path == STANDARD_INPUT or not Path(path).is_file()):
        with side.source.open() as stream:
            sys.stdin = io.TextIOWrapper(io.BytesIO(stream.read()))
        args.paths = [STANDARD_INPUT]


def _texts(args: argparse.Namespace, segments: list[Segment], notes: list[str]) -> GivenTexts:
    scorer_for, languages = settings.scorer_maker(args), _languages(args)
    pairs = [join(None, [segment], []) for segment in segments]
    scorers = [scorer_for(tag) for tag in languages.locales_of(pairs)]
    return GivenTexts(list(zip(segments, scorers, strict=True)), None, notes + _notes(languages))


def _languages(args: argparse.Namespace) -> Languages:
    if replay := settings.replay_of(args):
        return Languages(replay.locale(args.locale), replay.profile)
    return Languages(args.locale, args.profile or DEFAULT_PROFILE)


def _notes(languages: Languages) -> list[str]:
    if languages.identified in (None, ROOT):
        return languages.notes
    return [f"the language was identified as {languages.identified}.", *languages.notes]


def plain_text(segment: Segment, scorer: Scorer) -> str:
    """With no other text to choose by, each alternation is read as its first alternative."""
    if segment.alternations and scorer.pipeline.steps:
        return first_alternatives(segment.text, parse(segment.text)).text
    return segment.text
