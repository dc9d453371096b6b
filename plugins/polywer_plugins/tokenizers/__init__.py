"""The built-in tokenizers."""

from polywer.plugin import Deferred, hookimpl

# Each module, with the names of the tokenizers that it defines.
_MODULES = {
    "chinese": "jieba",
    "generic": "words characters characters-unspaced graphemes graphemes-unspaced mixed",
    "japanese": "sudachi",
    "newmm": "newmm",
    "subword": "subword",
}


@hookimpl
def polywer_tokenizers() -> list[Deferred]:
    return [
        Deferred(name, f"{__name__}.{module}")
        for module, names in _MODULES.items()
        for name in names.split()
    ]
