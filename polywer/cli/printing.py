"""What commands print beside their results: notes, and how the inputs were read."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from polywer.sources.guesses import KINDS
from polywer.support.groups import grouped_by
from polywer.support.messages import counted
from polywer.support.terminal import printable, printable_lines

_PAIRED = {
    "row": "both sides in each row",
    "document": "scored as one document",
    "file name, document": "paired by file name, each file whole",
}


def print_notes(notes: Iterable[str]) -> None:
    from polywer.output.notes import folded_notes

    for note in folded_notes(notes):
        print(f"note: {printable_lines(note)}", file=sys.stderr)


def describe_inputs(records: Sequence[Mapping[str, Any]]) -> str:
    """How the inputs were read and paired. Those that were read alike share a line."""
    alike = grouped_by(records, lambda record: (record["role"], ", ".join(_facts(record))))
    lines = []
    for (role, facts), own in alike.items():
        given = dict.fromkeys(record["path"] for record in own)
        paths = ["standard input" if path == "-" else path for path in given]
        names = ", ".join(paths) if len(paths) < 3 else f"{paths[0]} and {len(paths) - 1} more"
        lines.append(printable(f"{role} {names}: {facts}"))
    return "\n".join(lines)


def _facts(record: Mapping[str, Any]) -> Iterator[str]:
    if "files" in record:
        yield counted(len(record["files"]), "file")
    yield record["format"]
    if record["encoding"] not in (None, "utf-8"):
        yield record["encoding"]
    columns = record.get("columns", {})
    if texts := [repr(columns[side]) for side in ("reference", "hypothesis") if side in columns]:
        yield f"column {' against '.join(texts)}"
    files = record.get("files", [record])
    guesses = [guess for file in files for guess in file.get("guesses", ())]
    if kinds := dict.fromkeys(KINDS[guess["kind"]] for guess in guesses if not guess["spoken"]):
        yield f"without {' and '.join(kinds)}"
    if column := record.get("paired_by_column"):
        yield f"paired by column {column!r}"
    elif paired := record.get("paired"):
        yield _PAIRED.get(paired, f"paired by {paired}")
    if record.get("locale_from") == ["text"]:
        yield "language identified"
