"""Tells the language of a set of references, whatever their order and number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from polywer.errors import InputError
from polywer.inputs.scripts import main_script, scripts_of
from polywer.locales.identify import identify, nearest_language

_PIECES = 200
_PIECE_LENGTH = 300
# The share of the text in other languages that makes a mixture. Less is taken for stray rows.
_MIXED = 0.05
_KNOWN = 0.7
_SHORT = 40


def language_of(references: Iterable[str], option: str) -> str | None:
    """The language's tag, or None if the text is too short to tell, or is one mixed document.

    Hypotheses have no say, so that every system is scored by the same rules. Raises `InputError`
    if the references are in several languages. `option` is how the user gives a locale.
    """
    sample, count = _sample(references)
    strays = _strays(sample, option) if count > 1 and len(sample) > 1 else set()
    return identify([piece for piece in sample if piece not in strays])


def _sample(texts: Iterable[str]) -> tuple[Counter[str], int]:
    """The pieces with the lowest checksums, each with its count, and the number of texts."""
    kept: Counter[tuple[int, str]] = Counter()
    limit, count = 1 << 32, 0
    for count, text in enumerate(texts, 1):  # noqa: B007
        for piece in _pieces(text) if len(text) > _PIECE_LENGTH or "\n" in text else (text,):
            if piece and (checksum := crc32(piece.encode(errors="surrogatepass"))) <= limit:
                kept[checksum, piece] += 1
        if len(kept) > 2 * _PIECES:
            kept = Counter(dict(sorted(kept.items())[:_PIECES]))
            limit = max(kept)[0]
    return Counter({piece: times for (_, piece), times in sorted(kept.items())[:_PIECES]}), count


def _pieces(text: str) -> Iterator[str]:
    for line in text.split("\n"):
        yield from (line[at : at + _PIECE_LENGTH] for at in range(0, len(line), _PIECE_LENGTH))


def _strays(sample: Counter[str], option: str) -> set[str]:
    """The few pieces in other languages than the main one. More than a few are refused."""
    groups, known = _by_language(sample)
    if len(groups) < 2:
        return set()
    sizes = Counter({tag: _size(sample, groups[tag]) for tag in groups})
    main, *rest = (tag for tag, _ in sizes.most_common())
    foreign = [tag for tag in rest if _script(groups[tag]) != _script(groups[main])]
    # A language that the identifier does not know is scattered over several that it does.
    if known >= _KNOWN * len(sample):
        fewest = 1 if len(sample) <= 3 else 2
        alike = (tag for tag in rest if tag not in foreign and len(groups[tag]) >= fewest)
        foreign += [tag for tag in alike if _is_foreign(groups[tag], groups[main])]
    if sum(sizes[tag] for tag in foreign) >= _MIXED * _size(sample, sample):
        shown = " and ".join(f"{tag} ({groups[tag][0][:30]!r})" for tag in (main, foreign[0]))
        raise InputError(
            f"the references are in several languages, such as {shown}. Give each its language in "
            f"a column named language, or give {option} to score them all by one language's rules."
        )
    return {piece for tag in foreign for piece in groups[tag]}


def _by_language(pieces: Iterable[str]) -> tuple[dict[str, list[str]], int]:
    """The pieces by their language's tag, and how many showed it on their own."""
    groups: dict[str, list[str]] = {}
    unknown: dict[str | None, list[str]] = {}
    for piece in pieces:
        # A short piece is doubled so that it can be identified. One is too little to choose a
        # locale by, but many of them show a mixture.
        if tag := nearest_language(f"{piece} {piece}" if len(piece) < _SHORT else piece):
            groups.setdefault(tag, []).append(piece)
        else:
            unknown.setdefault(_script([piece]), []).append(piece)
    known = sum(map(len, groups.values()))
    scripts = {_script(own) for own in groups.values()}
    for script, alike in unknown.items():
        if script not in scripts and (tag := nearest_language(" ".join(alike))):
            groups.setdefault(tag, []).extend(alike)
    return groups, known


def _size(sample: Counter[str], pieces: Iterable[str]) -> int:
    """The size in UTF-8 bytes, so that an ideograph weighs more than a letter."""
    return sum(sample[piece] * len(piece.encode(errors="surrogatepass")) for piece in pieces)


def _script(pieces: Sequence[str]) -> str | None:
    scripts = scripts_of(" ".join(pieces))
    return main_script(scripts) if scripts else None


def _is_foreign(pieces: Sequence[str], main: Sequence[str]) -> bool:
    """Whether pieces have much less in common with the main language than its own pieces do.

    The identifier takes some sentences of one language for those of its neighbours.
    """
    size = 4 if sum(piece.count(" ") for piece in main) > len(main) else 2
    times = Counter(gram for piece in main for gram in _grams(piece, size))
    usual = sum(count for count in times.values() if count > 1) / times.total()
    theirs = [gram for piece in pieces for gram in _grams(piece, size)]
    return sum(gram in times for gram in theirs) / len(theirs) <= 0.75 * usual or usual < 0.1


def _grams(piece: str, size: int) -> set[str]:
    text = piece.casefold()
    return {text[at : at + size] for at in range(max(1, len(text) - size))}
