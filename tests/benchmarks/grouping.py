"""The pairing of wrong words against error-align, in quality and in speed.

Quality is error-align's own measure, GLE: the letter edits between the two whole sentences, over
the edits that the pairs imply. It pairs each reference word alone, so where several share a group,
the group's hypothesis is cut among them.

python -m tests.benchmarks.grouping
"""

import re
import unicodedata
from functools import cache, partial

from error_align import error_align
from rapidfuzz.distance import Indel

from polywer.align import align
from polywer.measuring.grouping import group_errors
from tests import shared_data
from tests.benchmarks.timing import best_times, duration, machine, print_table


def letters(text):
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFD", text))


def edits(reference, hypothesis):
    uneven = abs(len(reference) - len(hypothesis)) if reference and hypothesis else 0
    return Indel.distance(reference, hypothesis) + uneven


@cache
def edits_by_word(words, heard):
    if len(words) < 2:
        return edits("".join(words), heard)
    return min(
        edits(words[0], heard[:cut]) + edits_by_word(words[1:], heard[cut:])
        for cut in range(len(heard) + 1)
    )


def grouped(pairs):
    found = []
    for reference, hypothesis in pairs:
        left, right = reference.split(), hypothesis.split()
        found.append((left, right, group_errors(align(left, right), left, right)))
    return found


def error_aligned(pairs):
    return [error_align(*pair) for pair in pairs]


def corpora():
    votes = shared_data.rows(shared_data.DATA / "judgements/votes-fr.jsonl")
    clinical = shared_data.rows(shared_data.DATA / "judgements/clinical-en.jsonl")
    yield "LibriSpeech", "en", shared_data.librispeech()[::5]
    yield "HATS", "fr", [(row["text"], row["a"]) for row in votes]
    yield "Clinical", "en", [(row["text"], row["pred_text"]) for row in clinical]
    for language in "en", "de", "es", "fr":
        yield f"FLEURS {language}", language, shared_data.fleurs(language)[::2]


def wrong_pairs(language, pairs):
    """The scored words of the pairs that have errors, cut up as error-align would cut them."""
    import polywer

    texts = polywer.score(*map(list, zip(*pairs, strict=True)), language).kept_batches[0].texts
    sides = (
        [" ".join(re.findall(r"\w+(?:'\w+)*", text)) for text in side]
        for side in (texts.references, texts.hypotheses)
    )
    return [pair for pair in zip(*sides, strict=True) if all(pair) and pair[0] != pair[1]]


def main():
    rows = []
    for name, language, given in corpora():
        pairs = wrong_pairs(language, given)
        fewest = sum(Indel.distance(*map(letters, pair)) for pair in pairs)
        ours = sum(
            edits_by_word(
                tuple(letters(left[at]) for at in group.reference),
                letters("".join(right[at] for at in group.hypothesis)),
            )
            for left, right, groups in grouped(pairs)
            for group in groups
        )
        theirs = sum(
            edits(letters(each.ref or ""), letters(each.hyp or ""))
            for found in error_aligned(pairs)
            for each in found
        )
        works = {"ours": partial(grouped, pairs), "theirs": partial(error_aligned, pairs)}
        times = best_times(works, rounds=2, runs=1)
        quality = (f"{fewest / total:.1%}" for total in (ours, theirs))
        speed = f"{times['theirs'] / times['ours']:.0f}x"
        rows.append([name, len(pairs), *quality, *map(duration, times.values()), speed])
    print(machine(), "\n")
    print_table(["Data", "Pairs", "GLE", "error-align", "Time", "error-align", "Speed"], rows)


if __name__ == "__main__":
    main()
