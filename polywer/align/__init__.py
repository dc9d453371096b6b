"""The one aligner. docs/alignment.md states its rules and how the kernels fit together."""

from polywer.align.aligner import align, count
from polywer.align.bridges import choose_bridges
from polywer.align.options import Costs, Split

__all__ = ["Costs", "Split", "align", "choose_bridges", "count"]
