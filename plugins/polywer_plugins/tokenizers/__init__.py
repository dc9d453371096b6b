"""The built-in tokenizers."""

from polywer.plugin import Tokenizer, hookimpl
from polywer_plugins.tokenizers import generic, newmm, subword


@hookimpl
def polywer_tokenizers() -> list[Tokenizer]:
    return [
        *generic.TOKENIZERS,
        newmm.NEWMM,
        subword.SUBWORD,
    ]
