"""Raw text in and a rate out, against Whisper's normalizer followed by jiwer.

    python -m tests.benchmarks.normalization

On both sides, libraries are imported and the normalizer is built before the clock starts.

- first: the first call in a new process, which also compiles the patterns that the texts need.
- cold: a new Scorer, which has seen no character, word or number.
- unique: the same, where no reference comes twice, as it does when several systems are scored.
- warm: the same Scorer and texts again.
"""

import random
from collections import Counter

import jiwer
from whisper_normalization import BasicTextNormalizer, EnglishTextNormalizer

from polywer import Scorer
from polywer.components.registry import registry
from tests.benchmarks.timing import (
    best_time,
    best_times,
    duration,
    in_new_process,
    machine,
    print_table,
    verdict,
)
from tests.shared_data import earnings, fleurs, librispeech, thai_commonvoice


def sides(pairs):
    return [list(side) for side in zip(*pairs, strict=True)]


def with_unique_references(pairs):
    """A reference that has come before gets more of its own start, and so does its hypothesis."""
    times = Counter()
    for reference, hypothesis in pairs:
        extra = " " + reference[: times[reference]] if times[reference] else ""
        times[reference] += 1
        yield reference + extra, hypothesis + extra


def mostly_numbers():
    """Every other word is a random number, and every fifth pair has an error."""
    rng, shapes = random.Random(1), ["{}", "${}", "{}%", "{}.5", "{}th"]
    words = ["the", "of", "million", "km", "in", "to", "percent", "years", "for", "and"]
    for row in range(3000):
        numbers = [rng.choice(shapes).format(rng.randrange(10**digits)) for digits in (2, 4, 6)]
        text = " ".join(f"{number} {rng.choice(words)}" for number in numbers)
        yield text, text if row % 5 else f"{text} a"


def first_call(locale, metric, texts):
    scorer = Scorer(locale, metrics=metric)
    return best_time(lambda: scorer.score(*texts, workers=1), runs=1)


def with_new_scorers(locale, metric, texts, count):
    unused = [Scorer(locale, metrics=metric) for _ in range(count)]
    return lambda: unused.pop().score(*texts, workers=1)


def with_one_scorer(locale, metric, texts):
    scorer = Scorer(locale, metrics=metric)
    scorer.score(*texts, workers=1)
    return lambda: scorer.score(*texts, workers=1)


def with_whisper(locale, metric, texts):
    normalize = EnglishTextNormalizer() if locale == "en" else BasicTextNormalizer()
    return lambda: getattr(jiwer, metric)(*(list(map(normalize, side)) for side in texts))


def race(name, locale, metric, pairs, target):
    texts, unique = sides(pairs), sides(with_unique_references(pairs))
    works = {
        "warm": with_one_scorer(locale, metric, texts),
        "cold": with_new_scorers(locale, metric, texts, 9),
        "unique": with_new_scorers(locale, metric, unique, 9),
        "peer": with_whisper(locale, metric, texts),
    }
    times = best_times(works, rounds=3, runs=3, patience=1)
    times["first"] = min(in_new_process(first_call, locale, metric, texts) for _ in range(3))
    peer = times["peer"]
    ratios = [f"{peer / times[run]:.1f}x" for run in ("first", "cold", "unique", "warm")]
    met = verdict(peer / times["cold"] >= target)
    return [name, f"{len(pairs):,}", duration(peer), *ratios, f"{target}x", met]


def against_whisper():
    calls = earnings("amazon", "google", "microsoft", "rev-kaldi")
    races = [
        ("English utterances, WER", "en", "wer", librispeech() + fleurs("en"), 20),
        ("hour-long calls, WER", "en", "wer", calls, 10),
        ("mostly numbers, WER", "en", "wer", list(mostly_numbers()), 2),
        ("Chinese, CER", "zh", "cer", fleurs("zh"), 3),
        ("Japanese, CER", "ja", "cer", fleurs("ja"), 3),
        ("Korean, CER", "ko", "cer", fleurs("ko"), 3),
        ("Thai, CER", "th", "cer", fleurs("th") + thai_commonvoice(), 3),
    ]
    header = ["Work", "Pairs", "Whisper + jiwer", "First", "Cold", "Unique", "Warm", "Target, cold"]
    print_table([*header, ""], [race(*each) for each in races])


def by_locale():
    speeds = {}
    for locale in sorted(registry().names("locale"), key=lambda tag: tag != "en"):
        if pairs := fleurs(locale):
            main, texts = Scorer(locale, metrics="cer").locale.data["main"], sides(pairs)
            characters = sum(len(text) for pair in pairs for text in pair)
            warm = best_time(with_one_scorer(locale, main, texts))
            cold = best_time(with_new_scorers(locale, main, texts, 5))
            speeds[locale] = characters / cold, characters / warm
    rows = [
        [locale, f"{cold / 1e6:.1f}", f"{warm / 1e6:.1f}", f"{share:.2f}", verdict(share >= 1 / 3)]
        for locale, (cold, warm) in speeds.items()
        for share in [cold / speeds["en"][0]]
    ]
    print_table(["Locale", "Cold, M chars/s", "Warm, M chars/s", "Share of English", ""], rows)


if __name__ == "__main__":
    print(machine(), end="\n\n")
    against_whisper()
    by_locale()
