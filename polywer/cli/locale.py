"""polywer locale"""

import argparse
import json

from polywer.cli.settings import print_notes
from polywer.errors import PolywerError
from polywer.locales import load_locale
from polywer.pipeline import Pipeline
from polywer.registry import registry
from polywer.terminal import table

HAS_SUBCOMMANDS = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    actions.add_parser("list", help="list the installed locales").set_defaults(action=_list)
    show = actions.add_parser("show", help="show a locale's units, steps and profiles")
    show.add_argument("locale", help="a language tag, or a locale folder")
    show.add_argument("-p", "--profile", default="standard")
    show.set_defaults(action=_show)


def run(args: argparse.Namespace) -> int | None:
    status: int | None = args.action(args)
    return status


def _list(args: argparse.Namespace) -> None:
    rows = [["locale", "name", "parent", "main", "package"]]
    notes = list(registry().failures)
    for entry in registry().all("locale"):
        try:
            locale = load_locale(entry.component.name)
        except PolywerError as error:
            notes.append(str(error))
            continue
        parent = "".join(locale.lineage[1:2])
        package = f"{entry.package} {entry.version}"
        rows.append([locale.tag, locale.data["name"], parent, locale.data["main"], package])
    print(table(rows))
    print_notes(dict.fromkeys(notes))


def _show(args: argparse.Namespace) -> None:
    locale = load_locale(args.locale)
    data, entry = locale.data, locale.entry
    facts = [
        ["locale", f"{locale.tag} ({data['name']})"],
        ["inherits", " < ".join(locale.lineage)],
        ["package", f"{entry.package} {entry.version}" if entry else "none"],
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
