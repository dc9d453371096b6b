"""The one aligner. docs/internals/alignment.md states its rules and describes its kernels."""

from polywer.align.aligner import align, count
from polywer.align.alternatives import choose_alternatives
from polywer.align.bridges import choose_bridges
from polywer.align.options import Costs, Split
from polywer.align.streams import assign_segments
from polywer.align.timed import align_timed

__all__ = [
    "Costs",
    "Split",
    "align",
    "align_timed",
    "assign_segments",
    "choose_alternatives",
    "choose_bridges",
    "count",
]
