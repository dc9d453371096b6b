"""Tables as LaTeX, for a document that loads booktabs."""

from collections.abc import Iterator, Sequence

from polywer.output.tables import Printout, TableCell, TableColumn, groups, rows
from polywer.support.terminal import printable

_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"$\sim$",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        # At the start of a row, these would be read as arguments of the command before.
        **{sign: f"{{{sign}}}" for sign in "[]*("},
        "–": "--",
    }
)
# What a page holds in small type.
ROOM = 88
_ROWS = 45


def as_latex(printout: Printout) -> str:
    blocks = [r"% Needs \usepackage{booktabs}"]
    for table in printout.tables:
        for columns in table.panels(ROOM):
            body = [_row([_cell(*each) for each in row]) for row in rows(columns)]
            for first in range(0, len(body), _ROWS):
                lines = _tabular(table.title, columns, body[first : first + _ROWS])
                blocks.append("\n".join(lines))
        blocks += [_small_print([_escaped(text)]) for text in printout.below(table)]
    signatures = [rf"\texttt{{{_escaped(signature)}}}" for signature in printout.signatures]
    return "\n\n".join([*blocks, _small_print([*map(_escaped, printout.paragraphs), *signatures])])


def _small_print(paragraphs: Sequence[str]) -> str:
    lines = [rf"{paragraph}\par" for paragraph in paragraphs]
    return "\n".join([r"\begin{flushleft}\footnotesize", *lines, r"\end{flushleft}"])


def _tabular(title: str, columns: Sequence[TableColumn], body: Sequence[str]) -> Iterator[str]:
    yield r"\begin{center}\small"
    if title:
        yield rf"{_escaped(title)}\par\nopagebreak\smallskip"
    yield rf"\begin{{tabular}}{{{''.join('r' if column.numeric else 'l' for column in columns)}}}"
    yield r"\toprule"
    if any(column.group for column in columns):
        spans, rules, first = [], "", 1
        for name, own in groups(columns):
            spans.append(rf"\multicolumn{{{len(own)}}}{{c}}{{{_escaped(name)}}}")
            rules += rf"\cmidrule(lr){{{first}-{first + len(own) - 1}}}" if name else ""
            first += len(own)
        yield from (_row(spans), rules)
    yield from (_row([_escaped(column.heading) for column in columns]), r"\midrule", *body)
    yield from (r"\bottomrule", r"\end{tabular}", r"\end{center}")


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(column: TableColumn, cell: TableCell) -> str:
    text = _escaped(cell.text)
    if column.numeric and cell.text.startswith("-"):
        text = f"$-${text[1:]}"
    text = rf"\textbf{{{text}}}" if cell.strong else text
    # The mark takes no room, so that the digits stay in line.
    mark = cell.mark.replace("~", r"\sim")
    return rf"{text}\rlap{{$^{{{mark}}}$}}" if cell.mark else text


def _escaped(text: str) -> str:
    # Two hyphens would print as a dash.
    pieces = [piece.translate(_ESCAPES) for piece in printable(text).split("-")]
    return "-".join(piece or "{}" for piece in pieces) if "--" in text else "-".join(pieces)
