"""Seeded pairs of the kinds that stress an aligner."""

from itertools import chain

from polywer.align import Costs, count

LETTERS = [chr(code) for code in (*range(0x61, 0x7B), *range(0x4E00, 0x4F00))]


def misheard(rng, tokens, alphabet, rate):
    heard = []
    for token in tokens:
        if rng.random() >= rate:
            heard.append(token)
        else:
            heard += rng.choice([[], [rng.choice(alphabet)], [token, rng.choice(alphabet)]])
    return heard


def random_pair(rng, length):
    """The reference has exactly this length, and the ends differ so that none is trimmed."""
    alphabet = LETTERS[: rng.choice([2, 3, 8, 26, len(LETTERS)])]
    reference = rng.choices(alphabet, k=length)
    if rng.random() < 0.2:
        reference = (reference[: rng.randint(1, 7)] * length)[:length]
    hypothesis = misheard(rng, reference, alphabet, rng.choice([0.02, 0.15, 0.4, 1]))
    for _ in range(rng.choice([0, 0, 1, 2])):
        start, size = rng.randint(0, len(hypothesis)), rng.randint(0, length // 2)
        skipped, loop = rng.choice([(size, []), (0, rng.choices(alphabet, k=3) * (size // 3))])
        hypothesis[start : start + skipped] = loop
    if length > 1 and rng.random() < 0.8:
        reference[0] = reference[-1] = "#"
    return "".join(reference), "".join(hypothesis)


def pair_with_decoys(rng, passages):
    """Passages come again, move or are left out, so the nearest match is often not the best."""
    alphabet = LETTERS[: rng.choice([2, 8, 26, len(LETTERS)])]
    said = [rng.choices(alphabet, k=rng.randint(30, 700)) for _ in range(passages)]
    said = rng.choice([said, said, rng.choices(said[:3], k=passages)])
    order = list(range(passages))
    for _ in range(rng.randint(0, 3)):
        start, place = rng.randrange(passages), rng.randint(0, len(order))
        copied = range(start, min(start + rng.randint(0, 4), passages))
        order[place : place + rng.randint(0, 2)] = copied
    rates = rng.sample([0, 0.01, 0.05, 0.15, 0.3], 2)
    heard = [misheard(rng, said[index], alphabet, rng.choice(rates)) for index in order]
    return ["".join(chain(["#"], *said, ["#"])), "".join(chain(*heard))]


def counts(references, hypotheses, split=None, costs=Costs.UNIT):
    """(hits, substitutions, deletions, insertions) for each pair."""
    found = count(references, hypotheses, split, costs)
    names = ("hits", "substitutions", "deletions", "insertions")
    return list(zip(*(found[name] for name in names), strict=True))
