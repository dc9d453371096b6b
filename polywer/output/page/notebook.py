"""A page as a piece of HTML that takes its colours and type from the notebook around it."""

import html
from collections.abc import Iterator, Sequence

from polywer.output.page import Entry, Field, Page, groups, rows
from polywer.support.terminal import printable

# The classes keep MathJax from reading users' dollar signs as mathematics.
OPENING = '<div class="polywer tex2jax_ignore mathjax_ignore">'


def as_html(page: Page) -> str:
    parts = [OPENING]
    for table in page.tables:
        parts += [f"<p><b>{_escaped(table.title)}</b></p>"] if table.title else []
        for fields in table.panels():
            parts += ['<div style="overflow-x:auto"><table>', *_table(fields), "</table></div>"]
        parts += [f"<p><small>{_escaped(text)}</small></p>" for text in page.below(table)]
    small_print = [*map(_escaped, page.paragraphs)]
    small_print += [f"<code>{_escaped(signature)}</code>" for signature in page.signatures]
    return "\n".join([*parts, f"<p><small>{'<br>'.join(small_print)}</small></p></div>"])


def _table(fields: Sequence[Field]) -> Iterator[str]:
    yield "<thead>"
    if any(field.group for field in fields):
        spans = (
            f'<th colspan="{len(own)}" style="text-align:center">{_escaped(name)}</th>'
            for name, own in groups(fields)
        )
        yield f"<tr>{''.join(spans)}</tr>"
    yield f"<tr>{''.join(_cell('th', field, Entry(field.heading)) for field in fields)}</tr>"
    yield "</thead><tbody>"
    for row in rows(fields):
        yield f"<tr>{''.join(_cell('td', *each) for each in row)}</tr>"
    yield "</tbody>"


def _cell(tag: str, field: Field, entry: Entry) -> str:
    text = f"<b>{_escaped(entry.text)}</b>" if entry.strong else _escaped(entry.text)
    if field.marked:
        text += f'<span style="display:inline-block;width:1ch">{_escaped(entry.mark)}</span>'
    side = "right" if field.numeric else "left"
    return f'<{tag} style="text-align:{side};white-space:nowrap">{text}</{tag}>'


def _escaped(text: str) -> str:
    return html.escape(printable(text))
