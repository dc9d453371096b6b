"""The metrics that place items in the text, against WER: from texts to a score, on a new scorer.

python -m tests.benchmarks.metrics
"""

from collections import Counter
from functools import partial

import polywer
from tests import shared_data
from tests.benchmarks.timing import best_times, duration, machine, print_table

METRICS = ["weighted", "punctuation", "case", "terms", "numbers", "negations", "names"]


def corpora():
    yield "FLEURS en", "en", shared_data.fleurs("en")
    yield "FLEURS de", "de", shared_data.fleurs("de")
    yield "LibriSpeech", "en", shared_data.librispeech("deepgram-nova-3")
    yield "Earnings-21", "en", shared_data.earnings("google")[:4]


def terms_in(references):
    """Two hundred of the rarer long words."""
    words = Counter(word for text in references for word in text.lower().split() if word.isalpha())
    return [word for word, _ in words.most_common() if len(word) > 6][-200:]


def score(locale, metric, references, hypotheses, terms):
    options = {"terms.entries": terms} if metric == "terms" else {}
    polywer.Scorer(locale, metrics=metric, options=options).score(references, hypotheses, workers=1)


def main():
    rows = []
    for name, locale, pairs in corpora():
        references, hypotheses = map(list, zip(*pairs, strict=True))
        given = references, hypotheses, terms_in(references)
        works = {metric: partial(score, locale, metric, *given) for metric in ["wer", *METRICS]}
        times = best_times(works, rounds=2, runs=1)
        ratios = (f"{times[metric] / times['wer']:.1f}x" for metric in METRICS)
        rows.append([name, duration(times["wer"]), *ratios])
    print(machine(), "\n")
    print_table(["Data", "wer", *METRICS], rows)


if __name__ == "__main__":
    main()
