"""The built-in normalizers."""

from polywer.plugin import Deferred, hookimpl

# Each module, with the names of the normalizers that it defines.
_MODULES = {
    "abbreviations": "abbreviations",
    "acronyms": "acronyms",
    "addresses": "addresses",
    "apostrophes": "apostrophes",
    "brackets": "brackets",
    "characters": "case digit_gaps digits spacing unicode",
    "compounds": "compounds",
    "contractions": "contractions",
    "custom": "custom",
    "dashes": "dashes",
    "diacritics": "diacritics",
    "distinctions": "marks unit_case",
    "equivalents": "equivalents",
    "ethiopic_numerals": "ethiopic_numerals",
    "fillers": "fillers",
    "foreign_letters": "foreign_letters",
    "kana": "kana",
    "keystrokes": "keystrokes",
    "letter_names": "letter_names",
    "lookalikes": "lookalikes",
    "mojibake": "mojibake",
    "numbers": "numbers",
    "orthography": "alphabet orthography",
    "punctuation": "punctuation",
    "repetition": "repetition",
    "sandhi": "sandhi",
    "sclite": "sclite",
    "signs": "signs",
    "simplified": "simplified",
    "spelling": "spelling",
    "symbols": "symbols",
    "tags": "special_tokens tags",
    "transliteration": "transliteration",
    "variants": "variants",
    "whisper": "whisper",
    "zawgyi": "zawgyi",
}


@hookimpl
def polywer_normalizers() -> list[Deferred]:
    return [
        Deferred(name, f"{__name__}.{module}")
        for module, names in _MODULES.items()
        for name in names.split()
    ]
