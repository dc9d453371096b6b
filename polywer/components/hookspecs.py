"""The hooks that a plugin implements. They only register parts; locales put the parts in order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from polywer.components.kinds import LocaleFolder, Metric, Normalizer, Tokenizer
    from polywer.components.reader import Reader

hookspec = pluggy.HookspecMarker("polywer")
hookimpl = pluggy.HookimplMarker("polywer")


@hookspec
def polywer_normalizers() -> Iterable[Normalizer]:
    """Steps that a locale's profiles can name."""
    return ()


@hookspec
def polywer_tokenizers() -> Iterable[Tokenizer]:
    """Ways to cut a text into the units that are counted."""
    return ()


@hookspec
def polywer_metrics() -> Iterable[Metric]:
    """Metrics that `-m` can name."""
    return ()


@hookspec
def polywer_readers() -> Iterable[Reader]:
    """File formats."""
    return ()


@hookspec
def polywer_locales() -> Iterable[LocaleFolder]:
    """Locales that `-l` can name."""
    return ()
