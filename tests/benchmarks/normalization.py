"""Raw text in and a rate out, against Whisper's normalizer followed by jiwer.

    python -m tests.benchmarks.normalization [calls] [numbers] [characters] [different] [each]

Every time is that of the first call in a new process, on one thread, and no reference comes twice.
The libraries are imported before the clock starts. "First call" includes building the scorer or the
normalizer, with all that this loads. "Built" starts the clock once that is done, and still includes
compiling the patterns that the texts need.
"""

import random
import re
import sys
import time
from collections import Counter

from tests.benchmarks.timing import duration, in_new_process, machine, print_table, verdict
from tests.shared_data import DATA, earnings, fleurs, thai_commonvoice

RUNS = 3
NEWS = {"zh": "zho-CN", "ja": "jpn", "ko": "kor", "th": "tha"}


def distinct(pairs):
    """A reference that has come before gets a short word of its own letters, on both sides."""
    times = Counter()
    for reference, hypothesis in pairs:
        letters = sorted({*filter(str.isalpha, reference.lower())} - set("aeiouhm"))
        letters = letters if len(letters) > 1 else "xz"
        extra, number = "", times[reference]
        times[reference] += 1
        while number:
            number, digit = divmod(number, len(letters))
            extra += letters[digit]
        yield f"{reference.strip()} {extra}".strip(), f"{hypothesis.strip()} {extra}".strip()


def calls():
    return list(distinct(earnings("amazon", "google", "microsoft")))


def sentences():
    """The calls, cut where a sentence of the reference ends."""
    from polywer.align import align

    def plain(words):
        return [re.sub(r"\W", "", word.lower()) for word in words]

    pairs = []
    for reference, hypothesis in earnings("amazon", "google", "microsoft"):
        said, heard = reference.split(), hypothesis.split()
        i = j = i0 = j0 = 0
        for step in align(plain(said), plain(heard)):
            i, j = i + (step != "I"), j + (step != "D")
            if step != "I" and said[i - 1][-1] in ".?!":
                pairs.append((" ".join(said[i0:i]), " ".join(heard[j0:j])))
                i0, j0 = i, j
    return list(distinct(pairs))


def half_numbers():
    """Every other word is a random number, and every fifth pair has an error."""
    rng, shapes = random.Random(1), ["{}", "${}", "{}%", "{}.5", "{}th"]
    words = ["the", "of", "million", "km", "in", "to", "percent", "years", "for", "and"]
    pairs = []
    for row in range(10_000):
        numbers = [rng.choice(shapes).format(rng.randrange(10**digits)) for digits in (3, 4, 6)]
        text = " ".join(f"{number} {rng.choice(words)}" for number in numbers)
        pairs.append((text, text if row % 5 else f"{text} a"))
    return pairs


def by_character(locale):
    pairs = fleurs(locale) + (thai_commonvoice() if locale == "th" else [])
    return list(distinct(pairs * -(-5000 // len(pairs))))


def all_different(locale):
    """Halves of two real sentences, with made errors in 3% of the letters. No error comes again."""
    rng = random.Random(1)
    news = (DATA / "news" / f"{NEWS[locale]}.txt").read_text(encoding="utf-8").splitlines()
    texts = sorted({*news, *(reference for reference, _ in fleurs(locale))})
    letters = list(filter(str.isalpha, "".join(texts)))

    def misheard(letter):
        if not letter.isalpha() or rng.random() > 0.03:
            return letter
        other = rng.choice(letters)
        return rng.choice([other, other, "", letter + other])

    halves = ((rng.choice(texts), rng.choice(texts)) for _ in range(5000))
    references = (one[: len(one) // 2] + other[len(other) // 2 :] for one, other in halves)
    return list(distinct((text, "".join(map(misheard, text))) for text in references))


def timed(build, use):
    """The seconds in all, and those after `build`."""
    start = time.process_time()
    built = build()
    middle = time.process_time()
    use(built)
    end = time.process_time()
    return end - start, end - middle


def polywer_at_once(locale, metric, references, hypotheses):
    from polywer import Scorer

    return timed(
        lambda: Scorer(locale, metrics=metric),
        lambda scorer: scorer.score(references, hypotheses, workers=1),
    )


def peer_at_once(locale, metric, references, hypotheses):
    import jiwer
    from whisper_normalization import BasicTextNormalizer, EnglishTextNormalizer

    def score(normalize):
        sides = [[normalize(text) for text in side] for side in (references, hypotheses)]
        getattr(jiwer, metric)(*sides)

    return timed(EnglishTextNormalizer if locale == "en" else BasicTextNormalizer, score)


def polywer_one_by_one(locale, metric, references, hypotheses):
    from polywer import wer

    return timed(
        lambda: wer("a", "a", locale),
        lambda _: [wer(*pair, locale) for pair in zip(references, hypotheses, strict=True)],
    )


def peer_one_by_one(locale, metric, references, hypotheses):
    from jiwer import wer

    return timed(
        lambda: wer("a", "a"),
        lambda _: [wer(*pair) for pair in zip(references, hypotheses, strict=True)],
    )


def race(name, locale, metric, pairs, target, runners=(polywer_at_once, peer_at_once)):
    texts = [list(side) for side in zip(*pairs, strict=True)]
    runs = [
        [in_new_process(runner, locale, metric, *texts) for runner in runners] for _ in range(RUNS)
    ]
    ours, peer = (min(times) for times in zip(*runs, strict=True))
    first, built = peer[0] / ours[0], peer[1] / ours[1]
    times = [duration(peer[0]), duration(ours[0]), f"{first:.1f}x", f"{built:.1f}x"]
    return [name, f"{len(pairs):,}", *times, f"{target}x", verdict(first >= target)]


def races(wanted):
    if "calls" in wanted:
        yield race("Earnings calls", "en", "wer", calls(), 25)
        yield race("The same, cut into sentences", "en", "wer", sentences(), 25)
    if "numbers" in wanted:
        yield race("Half distinct numbers", "en", "wer", half_numbers(), 5)
    if "characters" in wanted:
        for locale in "zh", "ja", "ko", "th":
            yield race(f"By character, {locale}", locale, "cer", by_character(locale), 3)
    if "different" in wanted:
        for locale in NEWS:
            yield race(f"No pair repeated, {locale}", locale, "cer", all_different(locale), 3)
    if "each" in wanted:
        runners = polywer_one_by_one, peer_one_by_one
        yield race("A call a sentence, against jiwer alone", "en", "wer", sentences(), 1, runners)


if __name__ == "__main__":
    print(machine(), end="\n\n")
    header = ["Work", "Pairs", "Peer", "polywer", "First call", "Built", "Target", ""]
    everything = ["calls", "numbers", "characters", "different", "each"]
    print_table(header, list(races(sys.argv[1:] or everything)))
