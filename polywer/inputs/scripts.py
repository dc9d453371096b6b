"""The scripts that a text is written in."""

import unicodedata
from collections import Counter
from functools import cache, lru_cache

_FEWEST_LETTERS = 2
_ONE_SYSTEM = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "IDEOGRAPHIC": "CJK"}


def scripts_of(text: str) -> Counter[str]:
    """How many of a sample of its letters are in each script."""
    return _scripts_of_sample(text[:: len(text) // 300 + 1])


# Every system of a run brings the same references.
@lru_cache(maxsize=4096)
def _scripts_of_sample(text: str) -> Counter[str]:
    found = Counter(filter(None, map(_script, text)))
    return found if found.total() >= _FEWEST_LETTERS else Counter()


@cache
def _script(character: str) -> str | None:
    if not character.isalpha():
        return None
    plain = unicodedata.normalize("NFKC", character)[0]
    word = unicodedata.name(plain, "").replace("-", " ").partition(" ")[0]
    word = _ONE_SYSTEM.get(word, word)
    return word if word == "CJK" else word.title() or None


def main_script(scripts: Counter[str]) -> str:
    # Latin words stand inside text of every script, and take more letters than most.
    return max(scripts, key=lambda name: scripts[name] * (1 if name == "Latin" else 3))
