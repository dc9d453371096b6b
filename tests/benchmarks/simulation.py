"""How often intervals hold the true rate, and how often equal systems are called different.

    python -m tests.benchmarks.simulation [--trials 1000]

Each trial draws a test set from a known population, writes it out as texts, and gives those to
`polywer.compare`. Unless a scenario says otherwise, its systems are equally good.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

import polywer
from tests import shared_data

RATE = 0.1


def _varying(random, spread, shape):
    """Factors with a mean of 1, and a long upper tail."""
    return random.lognormal(-(spread**2) / 2, spread, shape)


def texts(lengths, errors):
    """References, and each system's hypotheses with exactly these numbers of errors."""
    references = ["w " * length for length in lengths]
    systems = {
        f"s{number}": ["x " * e + "w " * (n - e) for n, e in zip(lengths, own, strict=True)]
        for number, own in enumerate(errors)
    }
    return references, systems


def utterances(count, rates=(RATE, RATE), languages=("en",)):
    """Some utterances are hard for every system, and some for one."""

    def draw(random):
        total = count * len(languages)
        lengths = random.integers(3, 40, total)
        hardness = _varying(random, 0.6, total) * _varying(random, 0.4, (len(rates), total))
        errors = random.poisson(np.array(rates)[:, None] * lengths * hardness)
        return *texts(lengths, errors), {"language": np.repeat(languages, count)}

    return draw


def speakers(count):
    """Ten utterances a speaker. Each system has its own trouble with each speaker."""

    def draw(random):
        who = np.repeat(np.arange(count), 10)
        lengths = random.integers(3, 40, len(who))
        hardness = _varying(random, 0.4, count) * _varying(random, 0.3, (2, count))
        errors = random.poisson(RATE * lengths * hardness[:, who])
        return *texts(lengths, errors), {"speaker": who}

    return draw


def document(words):
    """One text, whose errors come in stretches of about 50 words."""

    def draw(random):
        stretch = np.cumsum(random.random(words) < 1 / 50)
        hardness = random.uniform(0, 2, (2, stretch[-1] + 1))[:, stretch]
        tokens = np.array([f"w{number}" for number in range(words)])
        heard = np.where(random.random((2, words)) < RATE * hardness, "x", tokens)
        return " ".join(tokens), {f"s{n}": " ".join(own) for n, own in enumerate(heard)}, None

    return draw


def failures(count):
    """Equal rates from unlike errors: one system errs evenly, the other fails on 1 in 20."""

    def draw(random):
        lengths = random.integers(3, 40, count)
        rates = np.full((2, count), RATE)
        rates[0] = RATE / 2 + (random.random(count) < RATE / 2)
        return *texts(lengths, random.poisson(rates * lengths)), None

    return draw


def runaways(count, systems, languages):
    """Each system loops on one utterance in a hundred, for a hundred words or so."""

    def draw(random):
        shape = systems, count * len(languages)
        lengths = random.integers(3, 40, shape[1])
        errors = random.poisson(RATE / 2 * lengths, shape)
        errors += random.geometric(1 / (100 * 21 * RATE / 2), shape) * (random.random(shape) < 0.01)
        return *texts(lengths, errors), {"language": np.repeat(languages, count)}

    return draw


@cache
def _real_counts(language):
    """Lengths, and errors by system and utterance, of the FLEURS systems that have all twelve."""
    files = [shared_data.rows(path) for path in sorted(shared_data.DATA.glob("fleurs/*.jsonl"))]
    tables = [
        [row for row in rows if row["lang"] == language] for rows in files if len(rows) == 1200
    ]
    scorer = polywer.Scorer("und", "basic", "wer")
    results = [scorer.score([r["text"] for r in t], [r["pred_text"] for r in t]) for t in tables]
    errors = np.array([[each.primary.errors for each in r.utterances] for r in results])
    return np.array([each.primary.length for each in results[0].utterances]), errors


def real(language):
    """100 real utterances, with replacement. For each, a system is one of the real ones."""
    lengths, errors = _real_counts(language)

    def draw(random):
        rows = random.integers(len(lengths), size=100)
        chosen = errors[random.integers(len(errors), size=(2, len(rows))), rows]
        return *texts(lengths[rows], chosen), None

    return Scenario(draw, errors.mean(axis=0).sum() / lengths.sum())


@dataclass
class Scenario:
    draw: Callable
    truth: float = RATE
    settings: dict = field(default_factory=dict)

    def run(self, trials):
        """The share of intervals that hold the truth, and of tables that show any difference."""
        random = np.random.default_rng(0)
        covered = different = 0
        for seed in range(trials):
            references, systems, columns = self.draw(random)
            comparison = polywer.compare(
                references,
                systems,
                columns=columns,
                profile="none",
                metrics="wer",
                seed=seed,
                **self.settings,
            )
            interval = (comparison.average or comparison.column())["s0"].interval
            covered += interval is not None and interval.low <= self.truth <= interval.high
            tests = [cell.test for cell in comparison.cells() if cell.test]
            different += any(test.verdict != "not different" for test in tests)
        return covered / trials, different / trials


def scenarios():
    yield "20 utterances", Scenario(utterances(20))
    yield "100 utterances", Scenario(utterances(100))
    yield "500 utterances", Scenario(utterances(500))
    yield "8 systems, 100 utterances", Scenario(utterances(100, [RATE] * 8))
    languages = ("en", "de", "fr", "es")
    yield "4 systems, 4 languages of 50", Scenario(utterances(50, [RATE] * 4, languages))
    yield "4 systems, 4 languages of 100, with runaways", Scenario(runaways(100, 4, languages))
    for count in (5, 10, 40):
        yield f"{count} speakers", Scenario(speakers(count))
    ignoring = {"resample": "utterance"}
    yield "10 speakers, `--resample utterance`", Scenario(speakers(10), settings=ignoring)
    for words in (2000, 5000):
        yield f"one document of {words:,} words", Scenario(document(words))
    yield "100 utterances, one system fails on 1 in 20", Scenario(failures(100))
    if shared_data.DATA.is_dir():
        yield "100 FLEURS utterances, English", real("en")
        yield "100 FLEURS utterances, Russian", real("ru")
    yield "unequal: 10% and 12%, 500 utterances", Scenario(utterances(500, (RATE, 0.12)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=1000)
    trials = parser.parse_args().trials
    print("| Test set | Interval holds the true rate | Any difference called |\n|---|---:|---:|")
    for name, scenario in scenarios():
        covered, different = scenario.run(trials)
        print(f"| {name} | {covered:.1%} | {different:.1%} |", flush=True)


if __name__ == "__main__":
    main()
