"""The options that say what to read, which every scoring command shares."""

import argparse
from dataclasses import fields

from polywer.sources.guesses import KINDS
from polywer.sources.options import MISSING, PAIRINGS, InputOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a reference and one or more hypotheses (files or folders), or tables that hold "
        "both; - is standard input; in quotes, a path may hold {system}, {dataset}, {lang}, {id}",
    )
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("how to read").add_argument
    add(
        "--input-format",
        metavar="FORMAT",
        help="the files' format (default: told from content and name); see `polywer plugins`",
    )
    add("--ref-format", metavar="FORMAT", help="the format of the reference alone")
    add("--hyp-format", metavar="FORMAT", help="the format of the hypotheses alone")
    add("--encoding", help="such as utf-8, cp1252 or gbk (default: detected)")
    add(
        "--ref-column",
        metavar="NAME",
        action="append",
        help="a table's reference column, by name or number; repeat it for several references",
    )
    add(
        "--also-reference",
        metavar="FILE",
        action="append",
        help="a further reference, which the hypothesis may follow at any place; may be repeated",
    )
    add(
        "--hyp-column",
        metavar="NAME",
        action="append",
        help="a table's hypothesis column; repeat it for several systems",
    )
    add("--id-column", metavar="NAME", help="a table's column of utterance ids")
    add("--language-column", metavar="NAME", help="a table's column of language tags")
    add(
        "--dataset-column",
        metavar="NAME",
        help="a table's column of data sets, which are scored apart; none pools them",
    )
    add("--sheet", metavar="NAME", help="the sheet of a workbook that holds the table")
    add("--tiers", metavar="A,B", help="the tiers of a TextGrid or ELAN file that hold the speech")
    add("--pair", choices=PAIRINGS, help="how texts answer to each other (default: by the files)")
    add(
        "--missing",
        choices=MISSING,
        default="error",
        help="for a text that one side lacks: stop (default), score it as empty, or skip it",
    )
    add(
        "--spoken",
        metavar="KINDS",
        help=f"score as speech what only resembles these: {','.join(KINDS)} "
        "(default: told from both sides)",
    )
    add("--unspoken", metavar="KINDS", help="leave these out, where the files leave it open")


def options_of(args: argparse.Namespace) -> InputOptions:
    return InputOptions(**{field.name: getattr(args, field.name) for field in fields(InputOptions)})
