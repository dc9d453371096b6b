"""A page as GitHub-flavoured Markdown."""

import re

from polywer.output.page import Entry, Page, rows
from polywer.support.terminal import printable

# What opens markup, HTML, mathematics, a mention or an emoji, and what makes an address a link.
_ACTIVE = re.compile(r"[\\`*_{}\[\]<>|&~$#@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# Folded where a page of a repository's site would scroll sideways.
ROOM = 125


def as_markdown(page: Page) -> str:
    blocks = []
    for table in page.tables:
        blocks += [f"### {_escaped(table.title)}"] if table.title else []
        for fields in table.panels(ROOM):
            lines = [
                [_escaped(f"{field.group} {field.heading}".strip()) for field in fields],
                ["---:" if field.numeric else ":---" for field in fields],
                *([_entry(entry) for _, entry in row] for row in rows(fields)),
            ]
            blocks.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
        blocks += map(_escaped, page.below(table))
    blocks += map(_escaped, page.paragraphs)
    blocks.append("\n".join(f"    {printable(signature)}" for signature in page.signatures))
    return "\n\n".join(blocks)


def _entry(entry: Entry) -> str:
    text = _escaped(entry.text)
    return (f"**{text}**" if entry.strong else text) + _escaped(entry.mark)


def _escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", printable(text))
