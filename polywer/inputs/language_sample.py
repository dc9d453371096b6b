"""Tells the language of a set of references, whatever their order and number."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import log, sqrt
from zlib import crc32

from polywer.errors import InputError
from polywer.inputs.scripts import main_script, scripts_of
from polywer.locales.identify import FEWEST_BYTES, identify, language_probabilities

_PIECES = 200
_PIECE_LENGTH = 300
# The share of the text in other languages that makes a mixture. Less is taken for stray rows.
_MIXED = 0.05
# The model is not trusted to tell smaller probabilities apart.
_LEAST_PROBABILITY = 1e-4
# A piece of this many bytes has the weight 1. The model is too sure of shorter ones.
_USUAL_BYTES = 50
# The log-likelihood ratios that a second language needs: in all, and for each of its pieces.
_LEAST_EVIDENCE, _LEAST_EVIDENCE_EACH = 4.5, 4.0
# A language that the model lacks is scattered over several others, with low probabilities.
# So the product of two groups' mean probabilities must reach this.
_LEAST_CONFIDENCE = 0.4
# A language with this mean probability is well known, and its sentences never have the lower one.
_WELL_KNOWN, _NEVER = 0.85, 0.1


@dataclass
class _Group:
    """The pieces for which one language is the most probable.

    size: in bytes of UTF-8, so that an ideograph weighs more than a letter.
    probabilities: those of the languages, for each piece.
    likelihoods: for each language, the weighted log-likelihood of the pieces above the least.
    """

    tag: str
    pieces: list[str] = field(default_factory=list)
    size: int = 0
    probabilities: list[dict[str, float]] = field(default_factory=list)
    likelihoods: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    @cached_property
    def scripts(self) -> set[str]:
        """The main script of each piece. Serbian has two."""
        return {main_script(found) for piece in self.pieces if (found := scripts_of(piece))}

    def mean_probability(self, tag: str) -> float:
        return sum(each.get(tag, 0) for each in self.probabilities) / len(self.pieces)

    def rules_out(self, other: _Group) -> bool:
        """Whether the model knows this language too well to miss it in the other's sentences."""
        are_sentences = all(
            sum(map(len, group.pieces)) >= _USUAL_BYTES * max(len(group.pieces), 2)
            for group in (self, other)
        )
        is_well_known = self.mean_probability(self.tag) >= _WELL_KNOWN
        return are_sentences and is_well_known and other.mean_probability(self.tag) < _NEVER


def language_of(references: Iterable[str], option: str) -> str | None:
    """The language's tag, or None if the text is too short to tell, or is one mixed document.

    Hypotheses have no say, so that every system is scored by the same rules. Raises `InputError`
    if the references are in several languages. `option` is how the user gives a locale.
    """
    sample, count = _sample(references)
    groups, is_mixture = _main_and_foreign(sample) if count > 1 else ([], False)
    if is_mixture:
        shown = " and ".join(f"{group.tag} ({group.pieces[0][:30]!r})" for group in groups[:2])
        raise InputError(
            f"the references are in several languages, such as {shown}. Give each its language in "
            f"a column named language, or give {option} to score them all by one language's rules."
        )
    strays = {piece for group in groups[1:] for piece in group.pieces}
    return identify([piece for piece in sample if piece not in strays])


def languages_mixed_in(references: Iterable[str]) -> list[str]:
    """The tags of the languages, commonest first, if the references are a mixture."""
    groups, is_mixture = _main_and_foreign(_sample(references)[0])
    return [group.tag for group in groups] if is_mixture else []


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


def _main_and_foreign(sample: Counter[str]) -> tuple[list[_Group], bool]:
    """The main language's group and those of others, and whether they are more than stray rows."""
    groups = sorted(_by_language(sample), key=lambda group: -group.size)
    foreign = [group for group in groups[1:] if _are_apart(groups[0], group, len(sample))]
    share = sum(group.size for group in foreign) / max(sum(group.size for group in groups), 1)
    return [*groups[:1], *foreign], share >= _MIXED


def _by_language(sample: Counter[str]) -> Iterable[_Group]:
    groups: dict[str, _Group] = {}
    found = {piece: language_probabilities(piece) for piece in sample}
    clear = {tag for each, _ in found.values() if len(each) == 1 for tag in each}
    for piece, times in sample.items():
        probabilities, size = found[piece]
        if not probabilities:
            continue
        # A piece that fits two languages equally goes with the one that other pieces are in.
        best = max(probabilities, key=lambda tag: (probabilities[tag], tag in clear))
        group = groups.setdefault(best, _Group(best))
        weight = sqrt(min(size / _USUAL_BYTES, 2))
        group.pieces.append(piece)
        group.size += times * size
        group.probabilities.append(probabilities)
        for tag, probability in probabilities.items():
            group.likelihoods[tag] += weight * log(max(probability / _LEAST_PROBABILITY, 1))
    return groups.values()


def _are_apart(main: _Group, other: _Group, pieces: int) -> bool:
    """Whether two languages explain the groups far better than any single language does.

    The model takes some sentences for those of a neighbouring language, but then it finds the
    right one fairly probable too. Among more `pieces`, it is wrong by more now and then.
    """
    if other.size >= FEWEST_BYTES and other.scripts.isdisjoint(main.scripts):
        return True
    if main.rules_out(other) or other.rules_out(main):
        return True
    if main.mean_probability(main.tag) * other.mean_probability(other.tag) < _LEAST_CONFIDENCE:
        return False
    ones, others = main.likelihoods, other.likelihoods
    as_one = max(ones.get(tag, 0) + others.get(tag, 0) for tag in {*ones, *others})
    evidence = max(ones.values()) + max(others.values()) - as_one
    least = max(_LEAST_EVIDENCE + log(pieces / 2), _LEAST_EVIDENCE_EACH * len(other.pieces))
    return evidence >= least
