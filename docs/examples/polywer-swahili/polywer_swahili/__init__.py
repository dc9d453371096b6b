"""Swahili for polywer: a locale, with a step, a tokenizer and a metric of its own."""

from pathlib import Path

from polywer.plugin import LocaleFolder, hookimpl
from polywer_swahili.doubling import DOUBLING
from polywer_swahili.syllables import SYLLABLE_ERROR_RATE, SYLLABLES


@hookimpl
def polywer_locales():
    yield LocaleFolder(name="sw", path=Path(__file__).parent / "sw")


@hookimpl
def polywer_normalizers():
    yield DOUBLING


@hookimpl
def polywer_tokenizers():
    yield SYLLABLES


@hookimpl
def polywer_metrics():
    yield SYLLABLE_ERROR_RATE
