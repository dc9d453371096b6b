"""What a `Result` and a `Report` can be turned into. The work is imported on first use."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polywer.results import Report


class Presentable:
    __slots__ = ()

    def _as_report(self) -> Report:
        raise NotImplementedError

    def rows(self) -> list[dict[str, Any]]:
        """A row for each utterance: its texts, rates and counts, and its input's other columns."""
        from polywer.reports.export import utterance_rows

        return utterance_rows(self._as_report())

    def export(self, path: str | os.PathLike[str]) -> None:
        """Writes `rows` to a .csv, .jsonl or .parquet file."""
        from polywer.reports.export import export

        export(self._as_report(), path)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """The page that `--html` writes. With a path, it is also written there."""
        from polywer.reports.html.document import to_html

        return to_html(self._as_report(), path)

    def to_pandas(self) -> Any:
        from polywer.reports.export import frame

        return frame("pandas", self.rows())

    def to_polars(self) -> Any:
        from polywer.reports.export import frame

        return frame("polars", self.rows())

    def _repr_html_(self) -> str:
        from polywer.reports.score_table import score_html

        return score_html(self._as_report())
