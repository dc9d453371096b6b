"""The public comparison, which prints and exports itself."""

from __future__ import annotations

from typing import Any

from polywer.api.exports import HasPage, HasRows
from polywer.api.publish import publish
from polywer.api.results import Report
from polywer.comparison import model
from polywer.output.comparison.data import as_dict, as_rows
from polywer.output.comparison.tables import printout
from polywer.output.export import Data, columns_of, csv_text
from polywer.output.notes import folded_notes
from polywer.output.tables import latex, markdown
from polywer.output.tables.notebook import as_html
from polywer.output.tables.text import as_text, terminal_width
from polywer.support.terminal import printable


class Comparison(HasRows, HasPage, model.Comparison):
    """Systems compared in one or more locales: `comparison.column("en", "wer")["system"]`."""

    report: Report

    @classmethod
    def of(cls, plain: model.Comparison) -> Comparison:
        """Returns the `plain` data as this class. For polywer's own use."""
        return publish(cls, plain, report=Report.of(plain.report))

    def to_dict(self) -> dict[str, Any]:
        """Returns what `--json` prints."""
        return as_dict(self)

    def rows(self) -> list[dict[str, Any]]:
        """Returns a flat row for each cell, as in the CSV."""
        return as_rows(self)

    def to_csv(self) -> str:
        """Returns `rows` as the text of a CSV file."""
        return csv_text(self._data())

    def to_text(self, width: int | None = None, detail: str | None = None) -> str:
        """Returns the tables for a terminal.

        Args:
            width: in columns. The default is the terminal's.
            detail: how much to show, as with `--detail`. The default is what fits.
        """
        width = width or terminal_width()
        return as_text(printout(self, detail, width), width)

    def to_markdown(self, detail: str | None = None) -> str:
        """Returns the tables in Markdown. `detail` is as for `to_text`."""
        return markdown.as_markdown(printout(self, detail, markdown.ROOM))

    def to_latex(self, detail: str | None = None) -> str:
        """Returns tables for a document that loads booktabs. `detail` is as for `to_text`."""
        return latex.as_latex(printout(self, detail, latex.ROOM))

    def _data(self) -> Data:
        return columns_of(self.rows())

    def _subject(self) -> Comparison:
        return self

    def __repr__(self) -> str:
        notes = (f"\nnote: {printable(note)}" for note in folded_notes(self.notes))
        return self.to_text() + "".join(notes)

    def _repr_html_(self) -> str:
        return as_html(printout(self, None))
