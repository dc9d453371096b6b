"""Raw text in and a rate out, against Whisper's normalizer followed by jiwer.

    python -m tests.benchmarks.normalization

A cold run uses a new Scorer, which has seen no character, word or number. On both sides, libraries
are imported and the normalizer is built before the clock starts.
"""

import jiwer
from whisper_normalization import BasicTextNormalizer, EnglishTextNormalizer

from polywer import Scorer
from polywer.registry import registry
from tests.benchmarks.timing import best_time, duration, machine, print_table, verdict
from tests.shared_data import earnings, fleurs, librispeech, thai_commonvoice


def polywer_times(locale, metric, pairs):
    """(cold, warm) seconds."""
    references, hypotheses = map(list, zip(*pairs, strict=True))
    scorer = Scorer(locale, metrics=metric)
    scorer.score(references, hypotheses)
    unused = [Scorer(locale, metrics=metric) for _ in range(5)]
    return (
        best_time(lambda: unused.pop().score(references, hypotheses, workers=1), runs=5),
        best_time(lambda: scorer.score(references, hypotheses, workers=1)),
    )


def peer_time(locale, metric, pairs):
    normalize = EnglishTextNormalizer() if locale == "en" else BasicTextNormalizer()
    rate = getattr(jiwer, metric)
    sides = list(zip(*pairs, strict=True))
    return best_time(lambda: rate(*(list(map(normalize, side)) for side in sides)), runs=3)


def against_whisper():
    calls = earnings("amazon", "google", "microsoft", "rev-kaldi")
    rows = []
    for name, locale, metric, pairs, target in [
        ("English utterances", "en", "wer", librispeech() + fleurs("en"), 20),
        ("hour-long calls", "en", "wer", calls, 10),
        ("Chinese", "zh", "cer", fleurs("zh"), 3),
        ("Japanese", "ja", "cer", fleurs("ja"), 3),
        ("Korean", "ko", "cer", fleurs("ko"), 3),
        ("Thai", "th", "cer", fleurs("th") + thai_commonvoice(), 3),
    ]:
        cold, warm = polywer_times(locale, metric, pairs)
        peer = peer_time(locale, metric, pairs)
        ratio = f"{peer / cold:.1f}x", f"{target}x", verdict(peer / cold >= target)
        rows.append([name, metric.upper(), len(pairs), *map(duration, (cold, warm, peer)), *ratio])
    header = ["Work", "Metric", "Pairs", "Cold", "Warm", "Whisper + jiwer", "Cold ratio", "Target"]
    print_table([*header, ""], rows)


def by_locale():
    speeds = {}
    for locale in sorted(registry().names("locale"), key=lambda tag: tag != "en"):
        if pairs := fleurs(locale):
            main = Scorer(locale, metrics="cer").locale.data["main"]
            characters = sum(len(text) for pair in pairs for text in pair)
            speeds[locale] = [characters / each for each in polywer_times(locale, main, pairs)]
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
