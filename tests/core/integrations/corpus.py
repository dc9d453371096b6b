"""Seeded pairs in several languages."""

import random

WORDS = {
    "en": "we paid $25 twenty five dollars for it not on May 1st first colour color um",
    "de": "wir zahlen 25 € fünfundzwanzig Euro nicht für die Straße Strasse äh",
    "ko": "사과 3개 세 개 를 샀어요 안 오늘",
    "pjt": "wai palya nyuntu kutju 25 Uwa",
}


def rows(count, languages=("en",)):
    chance = random.Random(count)
    columns = {"id": [], "language": [], "reference": [], "hypothesis": []}
    for number in range(count):
        language = chance.choice(languages)
        words = WORDS[language].split()
        said = chance.choices(words, k=chance.randrange(9))
        heard = [word if chance.random() < 0.8 else chance.choice([*words, ""]) for word in said]
        heard += chance.choices(words, k=chance.random() < 0.2)
        values = number, language, " ".join(said), " ".join(heard)
        for column, value in zip(columns.values(), values, strict=True):
            column.append(value)
    return columns


def pairs(count):
    columns = rows(count)
    return columns["reference"], columns["hypothesis"]
