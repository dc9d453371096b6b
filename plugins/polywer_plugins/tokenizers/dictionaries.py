"""What the tokenizers that look words up in a dictionary have in common."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from polywer.plugin import compile_pattern

Cut = Callable[[str], list[str]]

# In characters. Libraries cap their input, or take quadratic time on a long one.
WINDOW = 2000
# Words this near a window's end may be cut wrongly, so the next window reads them again.
OVERLAP = 100


def by_dictionary(script: str, cut: Cut) -> Cut:
    """Cuts each run of the class `script` with `cut`, and all other text at white space."""
    runs = compile_pattern(rf"({script}+)|([\S--{script}]+)").findall
    # Every system of a comparison brings the same references.
    remembered = lru_cache(maxsize=4096)(cut)

    def words(text: str) -> list[str]:
        found: list[str] = []
        for run, other in runs(text):
            found.extend(_in_windows(run, remembered) if run else [other])
        return found

    return words


def _in_windows(run: str, cut: Cut) -> Iterator[str]:
    start = 0
    while len(run) - start > WINDOW:
        enough = start + WINDOW - OVERLAP
        for word in cut(run[start : start + WINDOW]):
            yield word
            start += len(word)
            if start >= enough:
                break
    yield from cut(run[start:])
