"""Scoring in training loops and on clusters.

The metric for torchmetrics is in `polywer.integrations.torchmetrics`, as it imports torch.
"""

from polywer.integrations.accumulator import Accumulator
from polywer.integrations.batches import BatchScorer

__all__ = ["Accumulator", "BatchScorer"]
