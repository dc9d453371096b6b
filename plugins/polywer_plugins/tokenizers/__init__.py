"""The built-in tokenizers."""

from polywer.plugin import Tokenizer, hookimpl
from polywer_plugins.tokenizers import chinese, generic, japanese, newmm, subword


@hookimpl
def polywer_tokenizers() -> list[Tokenizer]:
    return [
        chinese.JIEBA,
        *generic.TOKENIZERS,
        japanese.SUDACHI,
        newmm.NEWMM,
        subword.SUBWORD,
    ]
