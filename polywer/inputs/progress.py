"""A progress bar on standard error, once a run has taken long enough to want one."""

import sys
import time
from typing import Any

QUIET_SECONDS = 0.5


class Progress:
    def __init__(self, expected: int | None, *, wanted: bool) -> None:
        self._expected = expected
        self._wanted = wanted and sys.stderr is not None and sys.stderr.isatty()
        self._started = time.monotonic()
        self._done = 0
        self._bar: Any = None

    def advance(self, pairs: int) -> None:
        self._done += pairs
        if self._bar is not None:
            self._bar.update(pairs)
        elif self._wanted and time.monotonic() - self._started >= QUIET_SECONDS:
            from tqdm import tqdm

            self._bar = tqdm(
                total=self._expected,
                initial=self._done,
                unit=" pairs",
                unit_scale=True,
                leave=False,
            )

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
