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
    """One of polywer's metrics, by default the locale's main one, pooled over every process.

    As everywhere in torchmetrics, predictions come first and references second. Other keyword
    arguments go to `torchmetrics.Metric`.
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
        scorer = self._empty.scorer
        return scorer.recipes[scorer.main].signature

    @property
    def higher_is_better(self) -> bool:
        scorer = self._empty.scorer
        return scorer.measures[scorer.main].metric.higher_is_better

    def update(self, preds: TextOrTexts, target: TextOrTexts) -> None:
        total = self._merged(self.totals)
        total.update(target, preds)
        self._keep(total)

    def compute(self) -> torch.Tensor:
        """The rate, which is NaN if no process has had a pair."""
        total = self._merged(self.totals)
        return torch.tensor(total.compute().primary.rate if total else math.nan, device=self.device)

    def result(self) -> Result:
        """The exact counts and the recipe. Like `compute`, every process must call it."""
        with self.sync_context(self.dist_sync_fn, should_sync=self.sync_on_compute):
            totals = self.totals
        return self._merged(totals).compute()

    def reset(self) -> None:
        super().reset()
        self._keep(self._empty)

    def forward(self, preds: TextOrTexts, target: TextOrTexts) -> Any:
        # torchmetrics resets the metric to score the batch alone, and an error would leave it so.
        target, preds = as_lists(target, preds)
        rate = super().forward(preds, target)
        self._keep(self._merged(self.totals))
        return rate

    def merge_state(self, incoming_state: Metric | Mapping[str, Any]) -> None:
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
