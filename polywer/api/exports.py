"""What several of the public classes can be turned into. The writers are imported on first use."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polywer.comparison.model import Comparison
    from polywer.scoring.results import Report


class HasRows:
    """Makes data frames of a class's `rows`."""

    __slots__ = ()

    def _data(self) -> dict[str, list[Any]]:
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """Returns `rows` as a pandas data frame. Raises `PluginError` without pandas."""
        from polywer.output.export import data_frame

        return data_frame("pandas", self._data())

    def to_polars(self) -> Any:
        """Returns `rows` as a Polars data frame. Raises `PluginError` without Polars."""
        from polywer.output.export import data_frame

        return data_frame("polars", self._data())


class HasPage:
    """Writes the HTML report."""

    __slots__ = ()

    def _subject(self) -> Report | Comparison:
        raise NotImplementedError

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

        return to_html(self._subject(), path, audio=audio)
