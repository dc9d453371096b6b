"""The public comparison, which prints and exports itself."""

from __future__ import annotations

import os
from typing import Any

from polywer.api.publish import publish
from polywer.api.results import Report
from polywer.comparison import model
from polywer.comparison.records import as_dict, as_rows
from polywer.output.comparison_page import page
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
        return publish(cls, plain, report=Report.of(plain.report))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_dict(self)

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each cell, as in the CSV."""
        return as_rows(self)

    def to_csv(self) -> str:
        return csv_text(self.rows())

    def to_pandas(self) -> Any:
        return frame("pandas", self.rows())

    def to_polars(self) -> Any:
        return frame("polars", self.rows())

    def to_text(self, width: int | None = None, detail: str | None = None) -> str:
        """For a terminal `width` columns wide. `detail` is as `--detail`."""
        width = width or terminal_width()
        return as_text(page(self, detail, width), width)

    def to_markdown(self, detail: str | None = None) -> str:
        return markdown.as_markdown(page(self, detail, markdown.ROOM))

    def to_latex(self, detail: str | None = None) -> str:
        """Tables for a document that loads booktabs."""
        return latex.as_latex(page(self, detail, latex.ROOM))

    def to_html(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        audio: str | os.PathLike[str] | None = None,
    ) -> str:
        """The page that `--html` writes. With a path, it is also written there.

        audio: a folder of sound files for the page to play, as with `--audio`.
        """
        from polywer.output.html.document import to_html

        return to_html(self, path, audio=audio)

    def __repr__(self) -> str:
        notes = (f"\nnote: {printable(note)}" for note in grouped(self.notes))
        return self.to_text() + "".join(notes)

    def _repr_html_(self) -> str:
        return as_html(page(self, None))
