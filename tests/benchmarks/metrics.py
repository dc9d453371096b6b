"""The metrics that place items in the text, against WER, from texts to a score.

A scorer that has seen half of a corpus scores the other half: first as new texts, and then again,
when it remembers the references.

python -m tests.benchmarks.metrics
"""

from collections import Counter
from time import process_time

import polywer
from tests import shared_data
from tests.benchmarks.timing import duration, machine, print_table

METRICS = ["weighted", "punctuation", "case", "terms", "numbers", "negations", "names"]
ROUNDS = 3


def corpora():
    yield "FLEURS en", "en", shared_data.fleurs("en")
    yield "FLEURS de", "de", shared_data.fleurs("de")
    yield "LibriSpeech", "en", shared_data.librispeech()
    yield "Earnings-21", "en", shared_data.earnings("google")[:4]


def terms_in(references):
    """Two hundred of the rarer long words."""
    words = Counter(word for text in references for word in text.lower().split() if word.isalpha())
    return [word for word, _ in words.most_common() if len(word) > 6][-200:]


def times(locale, metric, pairs, terms):
    """Seconds for new texts, and for the same texts again."""
    options = {"terms.entries": terms} if metric == "terms" else {}
    scorer = polywer.Scorer(locale, metrics=metric, options=options)
    seen = set(sorted({reference for reference, _ in pairs})[::2])
    found = []
    for known in True, False, False:
        own = [pair for pair in pairs if (pair[0] in seen) == known]
        sides = list(map(list, zip(*own, strict=True)))
        start = process_time()
        scorer.score(*sides, workers=1)
        found.append(process_time() - start)
    return found[1:]


def main():
    rows = []
    for name, locale, pairs in corpora():
        terms = terms_in(reference for reference, _ in pairs)
        rounds = [
            {metric: times(locale, metric, pairs, terms) for metric in ["wer", *METRICS]}
            for _ in range(ROUNDS)
        ]
        for at, texts in enumerate(["new", "again"]):
            best = {metric: min(each[metric][at] for each in rounds) for metric in rounds[0]}
            ratios = (f"{best[metric] / best['wer']:.1f}x" for metric in METRICS)
            rows.append([name, texts, duration(best["wer"]), *ratios])
    print(machine(), "\n")
    print_table(["Data", "Texts", "wer", *METRICS], rows)


if __name__ == "__main__":
    main()
