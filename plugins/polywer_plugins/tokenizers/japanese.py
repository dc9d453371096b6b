"""Japanese words, by Sudachi."""

from polywer.plugin import Tokenizer
from polywer_plugins import sudachi
from polywer_plugins.tokenizers.dictionaries import by_dictionary

_SCRIPT = r"[\p{Han}\p{Hiragana}\p{Katakana}ー〆\u3099\u309A]"


def _cut(text: str) -> list[str]:
    # A character that stands for several words, such as ㍿, leaves the later ones empty.
    return [surface for morpheme in sudachi.morphemes(text) if (surface := morpheme.surface())]


SUDACHI = Tokenizer(
    name="sudachi",
    summary="Japanese words",
    libraries=sudachi.LIBRARIES,
    build=lambda _: by_dictionary(_SCRIPT, _cut),
)
