"""Tables as GitHub-flavoured Markdown."""

import re

from polywer.output.tables import Printout, TableCell, rows
from polywer.support.terminal import printable

# What opens markup, HTML, mathematics, a mention or an emoji, and what makes an address a link.
_ACTIVE = re.compile(r"[\\`*_{}\[\]<>|&~$#@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# Folded where a page of a repository's site would scroll sideways.
ROOM = 125


def as_markdown(printout: Printout) -> str:
    blocks = []
    for table in printout.tables:
        blocks += [f"### {_escaped(table.title)}"] if table.title else []
        for columns in table.panels(ROOM):
            lines = [
                [_escaped(f"{column.group} {column.heading}".strip()) for column in columns],
                ["---:" if column.numeric else ":---" for column in columns],
                *([_cell(cell) for _, cell in row] for row in rows(columns)),
            ]
            blocks.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
        blocks += map(_escaped, printout.below(table))
    blocks += map(_escaped, printout.paragraphs)
    blocks.append("\n".join(f"    {printable(signature)}" for signature in printout.signatures))
    return "\n\n".join(blocks)


def _cell(cell: TableCell) -> str:
    text = _escaped(cell.text)
    return (f"**{text}**" if cell.strong else text) + _escaped(cell.mark)


def _escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", printable(text))
