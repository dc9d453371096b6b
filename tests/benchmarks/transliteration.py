"""How many real loanwords match their transliteration, and how many other words do.

Run it as `python -m tests.benchmarks.transliteration`. The letter tables were adjusted on the words
whose CRC-32 is even, so this reports on the others.
"""

import random
import re
from zlib import crc32

import polywer
from tests.shared_data import DATA, rows

# Each word is put in a sentence, between these two words.
AROUND = {
    "ar": ("قال", "اليوم"),
    "he": ("אמר", "היום"),
    "ja": ("昨日", "を見た"),
    "ko": ("어제", "봤다"),
    "ru": ("вчера", "пришёл"),
    "th": ("พูดถึง", "วันนี้"),
}


def near_miss(word, words):
    """The closest other word whose consonants differ by two edits."""
    from rapidfuzz import process
    from rapidfuzz.distance import Levenshtein

    def consonants(text):
        return re.sub("[aeiouy]", "", text)

    for other, _, _ in process.extract(word, words, scorer=Levenshtein.distance, limit=60):
        if Levenshtein.distance(consonants(word), consonants(other)) == 2:
            return other
    return None


def shares(locale, most=None, near_misses=True):
    own = [row for row in rows(DATA / "loanwords.jsonl") if row["locale"] == locale]
    words = sorted({row["latin"] for row in own})
    held_back = [(row["latin"], row["native"]) for row in own if crc32(row["latin"].encode()) % 2]
    chance = random.Random(0)
    pairs = chance.sample(held_back, most) if most else held_back
    drawn = ((chance.choice(words), *pair) for pair in pairs * (1 if most else 10))
    kinds = {
        "loanwords": pairs,
        "random pairs": [(word, native) for word, latin, native in drawn if word != latin],
    }
    if near_misses:
        nearest = ((near_miss(latin, words), native) for latin, native in pairs)
        kinds["near misses"] = [pair for pair in nearest if pair[0]]
    scorer = polywer.Scorer(locale, metrics="ser")
    before, after = AROUND[locale]

    def matched(kind):
        sides = ([f"{before} {word} {after}" for word in side] for side in zip(*kind, strict=True))
        return 1 - scorer.score(*sides).primary.rate

    return {name: matched(kind) for name, kind in kinds.items()}


if __name__ == "__main__":
    for locale in AROUND:
        print(locale, *(f"{name} {share:.2%}" for name, share in shares(locale).items()), sep="  ")
