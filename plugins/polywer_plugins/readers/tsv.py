"""Tables with tabs between their cells."""

from polywer.plugin import Fit, Source
from polywer_plugins.readers import whisper_tsv
from polywer_plugins.readers.common.delimited import fit, read, separator

__all__ = ["read", "recognize"]


def recognize(source: Source) -> Fit:
    is_other = separator(source) != "\t" or whisper_tsv.recognize(source)
    return Fit.NO if is_other else fit(source)
