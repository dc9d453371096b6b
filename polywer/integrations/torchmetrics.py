"""A metric for torchmetrics and Lightning."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Mapping
from copy import copy
from typing import Any

from polywer.api.results import Result
from polywer.errors import PluginError, SettingsError
from polywer.integrations.accumulator import Accumulator
from polywer.locales.loading import load_locale
from polywer.values.text_lists import TextOrTexts, as_lists

try:
    import torch
    from torchmetrics import Metric
except ModuleNotFoundError as error:
    raise PluginError(
        f"this needs {error.name}. In polywer's checkout, run: pip install '.[torchmetrics]'"
    ) from None


class ErrorRate(Metric):  # type: ignore[misc]
    """One of polywer's metrics, pooled over every process.

    Args:
        locale, profile, options: as for `polywer.Scorer`.
        metric: one name. The default is the locale's main metric.
        **kwargs: passed to `torchmetrics.Metric`.

    Raises:
        SettingsError: if a locale, profile, metric or option is unknown or wrong.
    """

    is_differentiable = False
    full_state_update = False

    # Accumulators' states as the bytes of their JSON, which carry the digest and any metric's
    # sums. Between calls there is exactly one, since each process must send as many as the others.
    totals: list[torch.Tensor]

    def __init__(
        self,
        locale: str | os.PathLike[str],
        profile: str = "standard",
        metric: str | None = None,
        options: Mapping[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        # A process whose shard brought no new batch would answer from its cache, while the others
        # wait for it.
        super().__init__(**{"compute_with_cache": False, **kwargs})
        if not (metric is None or isinstance(metric, str)):
            raise SettingsError("metric takes one name. For several, use a MetricCollection.")
        metric = metric or load_locale(locale).data["main"]
        self._empty = Accumulator(locale, profile, metric, options)
        self.add_state("totals", [], dist_reduce_fx=None)
        self._keep(self._empty)

    @property
    def signature(self) -> str:
        """One line that identifies the recipe, to log beside the rate."""
        scorer = self._empty.scorer
        return scorer.recipes[scorer.main].signature

    @property
    def higher_is_better(self) -> bool:
        """Whether a higher rate is a better one."""
        scorer = self._empty.scorer
        return scorer.measures[scorer.main].metric.higher_is_better

    def update(self, preds: TextOrTexts, target: TextOrTexts) -> None:
        """Adds a batch. As everywhere in torchmetrics, predictions come first.

        Args:
            preds, target: the hypotheses and the references: a str each, or two sequences.

        Raises:
            InputError: if they differ in length or are not text. The total then stays as it was.
        """
        total = self._merged(self.totals)
        total.update(target, preds)
        self._keep(total)

    def compute(self) -> torch.Tensor:
        """Returns the rate, which is NaN if no process has had a pair."""
        total = self._merged(self.totals)
        return torch.tensor(total.compute().primary.rate if total else math.nan, device=self.device)

    def result(self) -> Result:
        """Returns the exact counts and the recipe. As with `compute`, every process must call it.

        Raises `InputError` if no process has had a pair.
        """
        with self.sync_context(self.dist_sync_fn, should_sync=self.sync_on_compute):
            totals = self.totals
        return self._merged(totals).compute()

    def reset(self) -> None:
        """Forgets every pair so far."""
        super().reset()
        self._keep(self._empty)

    def forward(self, preds: TextOrTexts, target: TextOrTexts) -> Any:
        """Adds `preds` and `target` as `update` does. Returns the rate of this batch alone."""
        # torchmetrics resets the metric to score the batch alone, and an error would leave it so.
        target, preds = as_lists(target, preds)
        rate = super().forward(preds, target)
        self._keep(self._merged(self.totals))
        return rate

    def merge_state(self, incoming_state: Metric | Mapping[str, Any]) -> None:
        """Adds the total of `incoming_state`. Raises `RecipeError` if it has another recipe."""
        state = getattr(incoming_state, "metric_state", incoming_state)
        self._keep(self._merged([*self.totals, *state["totals"]]))

    def _merged(self, totals: list[torch.Tensor]) -> Accumulator:
        merged = copy(self._empty)
        for total in totals:
            merged.merge(json.loads(bytes(total.tolist())))
        return merged

    def _keep(self, total: Accumulator) -> None:
        data = bytearray(json.dumps(total.state()).encode())
        self.totals = [torch.frombuffer(data, dtype=torch.uint8).to(self.device, copy=True)]
