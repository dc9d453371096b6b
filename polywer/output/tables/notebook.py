"""Tables as a piece of HTML that takes its colours and type from the notebook around it.

A cell's text is escaped unless it is `Markup`.
"""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup, escape

from polywer.output.tables import Printout, Table, TableCell, TableColumn, groups, rows
from polywer.support.terminal import printable

# A figure or a name stays on one line.
_LONGEST_UNWRAPPED = 32


def as_html(printout: Printout) -> str:
    parts = []
    for table in printout.tables:
        parts.append(table_html(table))
        parts += [f"<p><small>{_escaped(text)}</small></p>" for text in printout.below(table)]
    small_print = [*map(_escaped, printout.paragraphs)]
    small_print += [f"<code>{_escaped(signature)}</code>" for signature in printout.signatures]
    return for_notebook([*parts, f"<p><small>{'<br>'.join(small_print)}</small></p>"])


def for_notebook(parts: Iterable[str]) -> str:
    # The classes keep MathJax from reading users' dollar signs as mathematics.
    return "\n".join(['<div class="polywer tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def title_html(text: str) -> str:
    return f"<p><b>{_escaped(text)}</b></p>" if text else ""


def table_html(table: Table) -> str:
    (columns,) = table.panels()
    lines = "\n".join(_lines(columns))
    return f'<div style="overflow-x:auto">{title_html(table.title)}<table>{lines}</table></div>'


def _lines(columns: Sequence[TableColumn]) -> Iterator[str]:
    yield "<thead>"
    if any(column.group for column in columns):
        spans = (
            f'<th colspan="{len(own)}" style="text-align:center">{_escaped(name)}</th>'
            for name, own in groups(columns)
        )
        yield f"<tr>{''.join(spans)}</tr>"
    if any(column.heading for column in columns):
        yield f"<tr>{''.join(_cell('th', each, TableCell(each.heading)) for each in columns)}</tr>"
    yield "</thead><tbody>"
    for row in rows(columns):
        yield f"<tr>{''.join(_cell('td', *each) for each in row)}</tr>"
    yield "</tbody>"


def _cell(tag: str, column: TableColumn, cell: TableCell) -> str:
    text = f"<b>{_escaped(cell.text)}</b>" if cell.strong else _escaped(cell.text)
    if column.has_marks:
        text += f'<span style="display:inline-block;width:1ch">{_escaped(cell.mark)}</span>'
    wrapping = "nowrap" if len(cell.text) <= _LONGEST_UNWRAPPED else "normal"
    direction, side = ("ltr", "right") if column.numeric else ("auto", "start")
    style = f"text-align:{side};white-space:{wrapping}"
    return f'<{tag} dir="{direction}" style="{style}">{text}</{tag}>'


def _escaped(text: str) -> str:
    return str(text if isinstance(text, Markup) else escape(printable(text)))
