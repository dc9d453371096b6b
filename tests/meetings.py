"""Generated meetings, and meeteval's totals for them."""

import random
from itertools import accumulate


def generate(seed, *, seconds, speakers, heard_speakers=None, vocabulary=2000, decimals=2):
    """A reference and a hypothesis as (speaker, start, end, words). Turns may overlap."""
    rng = random.Random(seed)
    letters = "abcdefghijklmnopqrstuvwxyz"
    words = ["".join(rng.choices(letters, k=rng.randint(1, 9))) for _ in range(vocabulary)]
    weights = list(accumulate(1 / rank for rank in range(1, vocabulary + 1)))
    labels = [f"spk{number}" for number in range(heard_speakers or speakers)]
    rng.shuffle(labels)

    def say(count):
        return rng.choices(words, cum_weights=weights, k=count)

    def turn(speaker, start, length, said):
        start = max(start, 0)
        return speaker, round(start, decimals), round(start + length, decimals), " ".join(said)

    reference, hypothesis, clock = [], [], 0.0
    while clock < seconds:
        speaker, said = rng.randrange(speakers), say(rng.randint(1, 30))
        length = len(said) * rng.uniform(0.25, 0.45)
        heard = [
            each
            for word in said
            for each in rng.choices([[word], [], say(1), [word, *say(1)]], [82, 6, 8, 4])[0]
        ]
        label = labels[speaker % len(labels)] if rng.random() < 0.9 else rng.choice(labels)
        reference.append(turn(f"person{speaker}", clock, length, said))
        hypothesis.append(turn(label, clock + rng.gauss(0, 0.6), length, heard))
        clock += length * rng.uniform(0.8, 1.2)
    return reference, hypothesis


def write_stm(path, recordings):
    """`recordings` has each recording's turns, by its name."""
    lines = (
        f"{name} 1 {speaker} {start} {end} {words}\n"
        for name, turns in recordings.items()
        for speaker, start, end, words in turns
    )
    path.write_text("".join(lines), "utf-8")
    return path


def meeteval_totals(reference, hypothesis, collar=None, metric="cpwer"):
    """Errors and N for two files, by cpwer or dicpwer, or with a collar by tcpwer."""
    import meeteval.wer.api

    paths = str(reference), str(hypothesis)
    if metric == "dicpwer":
        rates = meeteval.wer.api.greedy_dicpwer(*paths)
    elif collar is None:
        rates = meeteval.wer.cpwer(*paths)
    else:
        rates = meeteval.wer.tcpwer(*paths, collar=collar)
    total = meeteval.wer.combine_error_rates(rates)
    return total.errors, total.length
