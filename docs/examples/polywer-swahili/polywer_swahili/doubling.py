"""A doubled word is written as one word or as two: polepole, pole pole."""

from polywer.plugin import Normalizer, Readings, Words


def build(settings):
    single = set(settings["single"])

    def apart(word):
        half = word[: len(word) // 2]
        # Shorter halves are mere syllables, as in baba.
        if len(half) < 3 or word != half * 2 or word in single:
            return None
        return Readings(word, f"{half} {half}")

    yield Words(apart)


DOUBLING = Normalizer(
    name="doubling",
    summary="a doubled word matches its halves written apart",
    data={"single": []},
    build=build,
)
