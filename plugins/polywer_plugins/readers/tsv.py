"""Tables with tabs between their cells."""

from polywer.plugin import Fit, Source
from polywer_plugins.readers.common.delimited import fit, read, separator

__all__ = ["read", "recognize"]


def recognize(source: Source) -> Fit:
    return fit(source) if separator(source) == "\t" else Fit.NO
