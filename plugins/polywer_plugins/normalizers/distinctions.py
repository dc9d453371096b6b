"""Counts a difference that other steps erase, where both texts took the trouble to write it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from unicodedata import normalize

from polywer.plugin import Distinct, Normalizer, Rule, Settings, Split, compile_pattern
from polywer_plugins.normalizers.hits import hit_indices
from polywer_plugins.schemas import Word

Edit = tuple[int, int, str]
# Letters with case are a word of their own in a script without spaces.
_WORD = r"\p{LC}[\p{LC}\p{M}]*|[\p{L}\p{M}--\p{LC}]+"
_UNIT = r"(?<=\d ?)\p{LC}{2,4}(?!\p{LC})"


def _edits(
    sides: Sequence[Sequence[str]],
    finished: str,
    bare: Callable[[str], str],
    contrast: Callable[[str, str], str | None],
    as_scored: Callable[[str], str],
) -> Iterator[Edit]:
    """Puts the difference back into each word of the finished hypothesis that has lost one.

    sides: the words of the two texts as they were written.
    contrast: of two words with one `bare` form, the second as it is to be scored, if they differ.
    """
    reference, hypothesis = ([bare(word) for word in side] for side in sides)
    hits = hit_indices(" ".join(reference), " ".join(hypothesis), Split.WORDS)
    marked = {j: contrast(sides[0][i], sides[1][j]) for i, j in hits}
    seen: Counter[str] = Counter()
    places: dict[str, list[tuple[int, int]]] | None = None
    for j, word in enumerate(hypothesis):
        seen[word] += 1
        if text := marked.get(j):
            if places is None:
                places = {}
                for found in compile_pattern(rf"\p{{LC}}[\p{{LC}}\p{{M}}]*|{_WORD}").finditer(
                    finished
                ):
                    places.setdefault(found[0], []).append(found.span())
            # A word's nth occurrence as written is its nth in the normalized hypothesis.
            for start, end in places.get(as_scored(word), [])[seen[word] - 1 : seen[word]]:
                yield start, end, text


def _bearing(marks: str) -> str:
    """The letters that have one of these marks built in, as أ has its hamza."""
    letters = map(chr, range(0xC0, 0x700))
    return "".join(c for c in letters if not set(marks).isdisjoint(normalize("NFD", c)[1:]))


def _marks(settings: Settings) -> Iterator[Rule]:
    groups, stress = [frozenset(group) for group in settings["exclusive"]], settings["stress"]
    marks = "".join(settings["exclusive"]) + stress
    if not marks:
        return
    optional = f"[{marks}{settings['ignored']}]"

    @lru_cache(maxsize=50_000)
    def letters(word: str) -> list[str]:
        """Each letter of a word, with the optional marks that it bears."""
        return compile_pattern(f".{optional}*").findall(word)

    @lru_cache(maxsize=50_000)
    def bare(word: str) -> str:
        return "".join(letter[0] for letter in letters(word)).lower()

    def contrast(one: str, other: str) -> str | None:
        pairs = list(zip(letters(one), letters(other), strict=True))
        stressed = [{at for at, pair in enumerate(pairs) if stress in pair[n]} for n in (0, 1)]
        moved = stress and all(stressed) and stressed[0].isdisjoint(stressed[1])
        scored = ""
        for ours, theirs in pairs:
            scored += theirs[0].lower()
            for group in groups:
                written = group.intersection(ours), group.intersection(theirs)
                if all(written) and written[0].isdisjoint(written[1]):
                    scored += min(written[1])
            if moved and stress in theirs:
                scored += stress
        return normalize("NFC", scored) if len(scored) > len(pairs) else None

    def find(reference: str, hypothesis: str, finished: str) -> Iterator[Edit]:
        words = compile_pattern(_WORD).findall
        sides = words(normalize("NFD", reference)), words(normalize("NFD", hypothesis))
        has_mark = compile_pattern(f"[{marks}]").search
        one, other = (list(filter(has_mark, side)) for side in sides)
        if one != other and not set(map(bare, one)).isdisjoint(map(bare, other)):
            yield from _edits(sides, finished, bare, contrast, settings.normalize)

    yield Distinct(find, holding=f"[{marks}{_bearing(marks)}]")


def _unit_case(settings: Settings) -> Iterator[Rule]:
    pairs = {
        frozenset(pair) for group in settings["units"] for pair in combinations(group.split(), 2)
    }

    def contrast(one: str, other: str) -> str | None:
        if frozenset((one, other)) not in pairs:
            return None
        return "".join(a.lower() if a == b else a.upper() for a, b in zip(one, other, strict=True))

    def find(reference: str, hypothesis: str, finished: str) -> Iterator[Edit]:
        units = [compile_pattern(_UNIT).findall(text) for text in (reference, hypothesis)]
        if all(units) and units[0] != units[1]:
            words = compile_pattern(r"\p{LC}+").findall
            sides = words(reference), words(hypothesis)
            yield from _edits(sides, finished, str.lower, contrast, str)

    if pairs:
        yield Distinct(find, holding="[0-9]")


MARKS = Normalizer(
    name="marks",
    summary="an optional mark counts where both texts write one and they differ",
    data={"exclusive": [], "stress": "", "ignored": ""},
    schema={"exclusive": list[Word]},
    build=_marks,
)
UNIT_CASE = Normalizer(
    name="unit_case",
    summary="case counts where it tells two units apart, as in mW and MW",
    data={"units": []},
    schema={"units": list[Word]},
    build=_unit_case,
)
