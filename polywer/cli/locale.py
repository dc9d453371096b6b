"""polywer locale"""

import argparse
import json
from pathlib import Path

from polywer.cli import CHECK_FAILED
from polywer.cli.printing import print_notes
from polywer.components.registry import registry
from polywer.errors import PolywerError
from polywer.locales.coverage import coverage_of, every_tag
from polywer.locales.loading import load_locale
from polywer.locales.locale import DEFAULT_PROFILE, Locale
from polywer.pipeline.pipeline import Pipeline
from polywer.sources.user_files import read_text
from polywer.support.terminal import printable_lines, table

HAS_SUBCOMMANDS = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    actions.add_parser("list", help="list the languages, and how far each is covered").set_defaults(
        action=_list
    )
    show = actions.add_parser("show", help="show a locale's units, steps and profiles")
    show.add_argument("locale", help="a language tag, or a locale folder")
    show.add_argument("-p", "--profile", default=DEFAULT_PROFILE)
    show.set_defaults(action=_show)
    new = actions.add_parser("new", help="write a locale folder that works at once")
    new.add_argument("tag", help="the language's BCP 47 tag, such as sw or en-NG")
    new.add_argument("--package", action="store_true", help="write a package that pip can install")
    new.add_argument("--into", default=".", metavar="FOLDER", help="where to write (default: here)")
    new.set_defaults(action=_new)
    check = actions.add_parser("check", help="run a locale's cases and the conformance checks")
    check.add_argument("locales", nargs="+", metavar="locale", help="a tag, or a locale folder")
    check.add_argument("--texts", metavar="FILE", help="more sentences to try, one a line")
    check.set_defaults(action=_check)


def run(args: argparse.Namespace) -> int | None:
    status: int | None = args.action(args)
    return status


def _list(args: argparse.Namespace) -> None:
    rows = [["locale", "name", "parent", "main", "covers", "sources", "tried on", "package"]]
    notes = list(registry().failures)
    for tag in every_tag():
        try:
            locale = load_locale(tag)
        except PolywerError as error:
            notes.append(str(error))
            continue
        level, sources, tried_on = coverage_of(locale)
        facts = [locale.tag, locale.data["name"], "".join(locale.lineage[1:2]), locale.data["main"]]
        rows.append([*facts, level, ", ".join(sources), tried_on, _package(locale)])
    print(table(rows))
    print_notes(dict.fromkeys(notes))


def _package(locale: Locale) -> str:
    return f"{locale.entry.package} {locale.entry.version}" if locale.entry else "none"


def _show(args: argparse.Namespace) -> None:
    locale = load_locale(args.locale)
    data = locale.data
    facts = [
        ["locale", f"{locale.tag} ({data['name']})"],
        ["inherits", " < ".join(locale.lineage)],
        ["package", _package(locale)],
        ["folder", str(locale.folder)],
        ["main metric", data["main"]],
        ["default metrics", ", ".join(data["default_metrics"])],
        *(
            [f"{unit} tokenizer", name]
            for unit, name in locale.profile(args.profile)["units"].items()
        ),
        *([f"profile {name}", each.get("summary", "")] for name, each in data["profiles"].items()),
    ]
    steps = [[f"steps of {args.profile}", "package", "what it does", "options"]]
    for step in Pipeline(locale, args.profile, {}).steps:
        options = (f"{key}={json.dumps(value)}" for key, value in step.record["options"].items())
        component = step.entry.component
        steps.append([component.name, step.entry.package, component.summary, " ".join(options)])
    print(table(facts), table(steps), sep="\n\n")
    print_notes(filter(None, [locale.note]))


def _new(args: argparse.Namespace) -> None:
    from polywer.scaffold import write_locale

    print(printable_lines(write_locale(args.tag, Path(args.into), package=args.package)))


def _check(args: argparse.Namespace) -> int:
    from polywer import conformance

    texts = read_text(args.texts).split("\n") if args.texts else []
    failed = False
    for locale in args.locales:
        outcomes = conformance.check(locale, texts=texts)
        failures = sum(bool(outcome.problems) for outcome in outcomes)
        verdict = f"fails {failures} of" if failures else "passes all"
        lines = [
            *map(str, outcomes),
            f"{load_locale(locale).tag} {verdict} {len(outcomes)} checks.",
        ]
        print(printable_lines("\n".join(lines)))
        failed = failed or bool(failures)
    return CHECK_FAILED if failed else 0
