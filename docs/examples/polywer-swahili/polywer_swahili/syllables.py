"""Counts errors by syllable, since one wrong prefix spoils a whole Swahili word."""

import re

from polywer.plugin import Metric, Tokenizer

# A nasal that is a syllable itself (m-tu), consonants with their vowel, or whatever is left.
SYLLABLE = re.compile(r"m(?=[cdfghjklmnprstz])|[^\saeiou]*[aeiou]|\S+")


def rate(sums):
    errors = sums["substitutions"] + sums["deletions"] + sums["insertions"]
    return errors / (sums["hits"] + sums["substitutions"] + sums["deletions"] or 1)


SYLLABLES = Tokenizer(
    name="swahili-syllables",
    summary="Swahili syllables",
    build=lambda settings: SYLLABLE.findall,
)
SYLLABLE_ERROR_RATE = Metric(
    name="syllable", summary="syllable error rate", unit="swahili-syllables", rate=rate
)
