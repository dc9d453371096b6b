"""Japanese words, by Sudachi."""

from polywer.plugin import Tokenizer
from polywer_plugins import sudachi
from polywer_plugins.tokenizers.dictionaries import by_dictionary

SUDACHI = Tokenizer(
    name="sudachi",
    summary="Japanese words",
    libraries=sudachi.LIBRARIES,
    build=lambda _: by_dictionary(sudachi.SCRIPT, sudachi.cut),
)
