"""The public comparison, which prints and exports itself."""

from __future__ import annotations

import os
from typing import Any

from polywer.api.publish import publish
from polywer.api.results import Report
from polywer.comparison import model
from polywer.comparison.records import as_dict, as_rows
from polywer.output.comparison.tables import page
from polywer.output.export import csv_text, frame
from polywer.output.notes import grouped
from polywer.output.page import latex, markdown
from polywer.output.page.notebook import as_html
from polywer.output.page.text import as_text, terminal_width
from polywer.support.terminal import printable


class Comparison(model.Comparison):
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
        return csv_text(self.rows())

    def to_pandas(self) -> Any:
        """Returns `rows` as a pandas data frame. Raises `PluginError` without pandas."""
        return frame("pandas", self.rows())

    def to_polars(self) -> Any:
        """Returns `rows` as a Polars data frame. Raises `PluginError` without Polars."""
        return frame("polars", self.rows())

    def to_text(self, width: int | None = None, detail: str | None = None) -> str:
        """Returns the tables for a terminal.

        Args:
            width: in columns. The default is the terminal's.
            detail: how much to show, as with `--detail`. The default is what fits.
        """
        width = width or terminal_width()
        return as_text(page(self, detail, width), width)

    def to_markdown(self, detail: str | None = None) -> str:
        """Returns the tables in Markdown. `detail` is as for `to_text`."""
        return markdown.as_markdown(page(self, detail, markdown.ROOM))

    def to_latex(self, detail: str | None = None) -> str:
        """Returns tables for a document that loads booktabs. `detail` is as for `to_text`."""
        return latex.as_latex(page(self, detail, latex.ROOM))

    def to_html(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        audio: str | os.PathLike[str] | None = None,
    ) -> str:
        """Returns the self-contained page that `--html` writes.

        Args:
            path: a file to write it to as well.
            audio: a folder of sound files for the page to play, as with `--audio`.

        Raises:
            InputError: if the file cannot be written, or is one of the inputs.
        """
        from polywer.output.html.document import to_html

        return to_html(self, path, audio=audio)

    def __repr__(self) -> str:
        notes = (f"\nnote: {printable(note)}" for note in grouped(self.notes))
        return self.to_text() + "".join(notes)

    def _repr_html_(self) -> str:
        return as_html(page(self, None))
