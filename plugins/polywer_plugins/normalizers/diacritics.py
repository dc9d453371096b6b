"""A score that is blind to accents and tone marks, as papers on Yoruba and Vietnamese report."""

from collections.abc import Iterator
from unicodedata import normalize

from polywer.plugin import Characters, Normalizer, Option, Rule, Settings

# Accents that any alphabet may use, Hebrew and Arabic points, and the nukta. The vowel signs of
# Indic and Southeast Asian scripts are letters, and stay.
_MARKS = (
    r"[\u0300-\u036F\u1AB0-\u1AFF\u1DC0-\u1DFF\u0591-\u05C7\u0610-\u061A\u064B-\u065F\u0670"
    r"\p{Canonical_Combining_Class=Nukta}&&\p{M}--\p{Myanmar}]"
)
_LETTERS = r"[\p{Latin}\p{Greek}\p{Cyrillic}--\p{ASCII}]"
# Strokes and hooks, which Unicode does not decompose.
_PLAIN = str.maketrans("øłđħŧıɓɗɖƙƴØŁĐĦŦƁƊƉƘƳ", "oldhtibddkyOLDHTBDDKY")


def _bare(letter: str) -> str:
    return normalize("NFD", letter)[0].translate(_PLAIN)


def _rules(settings: Settings) -> Iterator[Rule]:
    if settings["ignore"]:
        yield Characters(lambda _: "", _MARKS)
        yield Characters(_bare, _LETTERS)


DIACRITICS = Normalizer(
    name="diacritics",
    summary="on request, accents and tone marks do not count",
    options={"ignore": Option(False, "whether to drop every accent and tone mark")},
    on_request=True,
    build=_rules,
)
