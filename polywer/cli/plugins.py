"""polywer plugins"""

import argparse

from polywer.cli.printing import print_notes
from polywer.components.registry import KINDS, registry
from polywer.locales.tags import tag_of
from polywer.support.terminal import table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", choices=KINDS, help="list only this kind")


def run(args: argparse.Namespace) -> None:
    rows = [["kind", "name", "package", "what it does"]]
    for kind in [args.kind] if args.kind else KINDS:
        for entry in registry().all(kind):
            component = entry.component
            summary = getattr(component, "summary", "")
            selected_by = tag_of(entry) if kind == "locale" else component.name
            rows.append([kind, selected_by, f"{entry.package} {entry.version}", summary])
            for name, option in getattr(component, "options", {}).items():
                switch = ["true", "false"] if isinstance(option.default, bool) else []
                values = "|".join([*switch, *option.choices]) or "VALUE"
                usage = f"--set {component.name}.{name}={values}"
                rows.append(["", "", "", f"  {usage}: {option.help} (default {option.default!r})"])
    print(table(rows))
    print_notes(registry().failures)
