"""Converts Burmese from Zawgyi, a font that gives Unicode's code points other meanings."""

import re

from polywer.plugin import Normalizer, Text

# What one encoding has in nearly every sentence, and the other cannot have.
_ONLY_ZAWGYI = (
    r"[\u1033\u1034\u105A\u1060-\u1097]|\u1039(?![က-အ])|(?<![က-အ၀\u103A-\u103F])[\u1031\u103B]"
)
_ONLY_UNICODE = r"\u103E|\u103A\u1038|[ငစညတ\u102B\u102C]\u103A"

# Kinzi, which is drawn over the next syllable, keeps its Zawgyi code until it has been moved.
_KINZI = "\u1064"
_STACKED = {
    "\u1060": "က", "\u1061": "ခ", "\u1062": "ဂ", "\u1063": "ဃ", "\u1065": "စ", "\u1066\u1067": "ဆ",
    "\u1068": "ဇ", "\u1069": "ဈ", "\u106C": "ဋ", "\u106D": "ဌ", "\u1070": "ဏ", "\u1071\u1072": "တ",
    "\u1073\u1074": "ထ", "\u1075": "ဒ", "\u1076": "ဓ", "\u1077": "န", "\u1078": "ပ", "\u1079": "ဖ",
    "\u107A": "ဗ", "\u107B\u1093": "ဘ", "\u107C": "မ", "\u1085": "လ", "\u1096": "တွ",
}  # fmt: skip
# Each key holds the codes of one glyph's shapes.
_GLYPHS = {
    **{codes: f"\u1039{letter}" for codes, letter in _STACKED.items()},
    "\u1033": "\u102F", "\u1034": "\u1030", "\u1039": "\u103A", "\u103A\u107D": "\u103B",
    "\u103B\u107E\u107F\u1080\u1081\u1082\u1083\u1084": "\u103C", "\u103C": "\u103D",
    "\u103D\u1087": "\u103E", "\u1088": "\u103E\u102F", "\u1089": "\u103E\u1030",
    "\u108A": "\u103D\u103E", "\u105A": "\u102B\u103A", "\u108E": "\u102D\u1036",
    "\u1094\u1095": "\u1037", "\u108B": f"{_KINZI}\u102D", "\u108C": f"{_KINZI}\u102E",
    "\u108D": f"{_KINZI}\u1036", "\u106A": "ဉ", "\u106B": "ည", "\u1086": "ဿ", "\u108F": "န",
    "\u1090": "ရ", "\u106E": "ဍ္ဍ", "\u106F": "ဍ္ဎ", "\u1091": "ဏ္ဍ", "\u1092": "ဋ္ဌ", "\u1097": "ဋ္ဋ",
}  # fmt: skip
_TO_UNICODE = {ord(code): text for codes, text in _GLYPHS.items() for code in codes}

# Zawgyi is typed as it is drawn, so two signs come before their consonant.
_SYLLABLE = (
    r"([\u1031\u103C]{0,4})([က-\u102A\u103F၀၇])"
    r"((?:\u1039[က-အ]|[\u102B-\u1030\u1032\u1036-\u1038\u103A\u103B\u103D\u103E\u1064]){0,12})"
)
_SIGN_ORDER = (
    "\u103b\u103c\u103d\u103e"  # medials
    "\u1031\u102d\u102e\u1032\u102f\u1030\u102b\u102c"  # vowels
    "\u1036\u1037\u103a\u1038"  # anusvara, tones and asat
)


def _in_order(syllable: re.Match[str]) -> str:
    before, consonant, after = syllable.groups()
    kinzi = "င\u103a\u1039" if _KINZI in after else ""
    # A killed consonant that also starts the next syllable, as in ယောက်ျား, keeps its asat first.
    attached = "".join(re.findall(r"\u1039.|^\u103A(?=[\u103B\u102F])", after))
    signs = (sign for sign in _SIGN_ORDER if sign in before + after and sign not in attached)
    return kinzi + consonant + attached + "".join(signs)


def _converted(text: str) -> str:
    if len(re.findall(_ONLY_ZAWGYI, text)) <= len(re.findall(_ONLY_UNICODE, text)):
        return text
    text = re.sub(_SYLLABLE, _in_order, text.translate(_TO_UNICODE))
    # Zawgyi draws the whole word for this one sign.
    return re.sub("၎(?!င)", "၎င်း", text)


ZAWGYI = Normalizer(
    name="zawgyi",
    summary="Burmese in the Zawgyi encoding as Unicode",
    build=lambda _: [Text(_converted, holding=r"\p{Myanmar}")],
)
