import math
from itertools import product

import numpy as np
import pytest

from polywer.comparison.draws import bootstrap_sums, signed_sums
from polywer.comparison.intervals import bootstrap, student_quantile
from polywer.comparison.rates import Rater
from polywer.comparison.significance import flip, p_values
from polywer.components.registry import registry
from tests.benchmarks.simulation import RATE, Scenario, document, speakers, utterances

RATIO = Rater(["errors", "length"], lambda sums: sums["errors"] / (sums["length"] or 1))


@pytest.mark.parametrize("rows", [1, 5, 16, 101, 700])
@pytest.mark.parametrize("scale", [1, 0.25, 2**31])
def test_each_resample_draws_n_rows_uniformly_with_replacement(rows, scale):
    counts = bootstrap_sums(np.eye(rows) * scale, 3001, 7) / scale
    assert counts.shape == (3001, rows)
    assert (counts.sum(axis=1) == rows).all()
    assert counts.mean(axis=0) == pytest.approx(1, abs=0.1)
    assert counts.var() == pytest.approx(1 - 1 / rows, abs=0.03)


def test_neighbouring_resamples_are_uncorrelated_even_for_sorted_rows():
    sums = bootstrap_sums(np.arange(2000.0)[:, None], 20_000, 1)[:, 0]
    assert abs(np.corrcoef(sums[:-1], sums[1:])[0, 1]) < 0.08


def test_signs_are_fair_and_independent():
    signs = signed_sums(np.eye(70), 4000, 3)
    assert set(signs.flat) == {-1, 1}
    assert signs @ signs.T / 4000 == pytest.approx(np.eye(70), abs=0.08)


@pytest.mark.parametrize(("freedom", "point"), [(4, 2.7764), (10, 2.2281), (100, 1.9840)])
def test_students_t_matches_the_tables(freedom, point):
    assert student_quantile(freedom) == pytest.approx(point, abs=0.002)


@pytest.mark.parametrize("least", [0, 1])
@pytest.mark.parametrize(
    "rate",
    [
        *(registry().get("metric", name).component.rate for name in ("wer", "mer", "wil", "wip")),
        lambda sums: math.sqrt(sums["hits"]),
        lambda sums: min(sums["hits"], sums["deletions"]),
        lambda sums: 1 / sums["hits"] if sums["hits"] else None,
    ],
)
def test_rates_of_many_sums_equal_those_of_each(rate, least):
    names = ["hits", "substitutions", "deletions", "insertions"]
    rows = list(product(range(least, 3), repeat=4))
    expected = np.array([rate(dict(zip(names, row, strict=True))) for row in rows], dtype=float)
    np.testing.assert_allclose(Rater(names, rate)(np.array(rows, dtype=float)), expected)


def test_the_p_value_is_that_of_trying_every_swap():
    errors = np.array([[3, 1], [4, 4], [5, 1], [0, 1], [2, 0], [7, 3], [1, 2], [4, 2]])
    gaps = errors[:, 0] - errors[:, 1]
    exact = np.mean([abs(gaps @ signs) >= gaps.sum() for signs in product([1, -1], repeat=8)])
    sums = np.stack([errors, np.full_like(errors, 10)], axis=2).astype(float)
    [(alone, corrected)] = p_values([(flip(sums, RATIO, 50_000, 0), 0, 1)])
    assert alone == corrected == pytest.approx(exact, abs=0.005)


def test_a_large_sample_gets_the_textbook_interval():
    errors = np.random.default_rng(0).poisson(2, 5000)
    sums = np.stack([errors, np.full(5000, 20)], axis=1)[:, None].astype(float)
    low, high = bootstrap(sums, RATIO, 20_000, 0)[0].interval()
    margin = 1.96 * errors.std() / 20 / 5000**0.5
    assert (errors.mean() / 20 - low, high - errors.mean() / 20) == pytest.approx(
        (margin, margin), rel=0.05
    )


@pytest.mark.parametrize(
    "draw",
    [utterances(60), utterances(30, [RATE] * 5, ("en", "de")), speakers(12), document(3000)],
    ids=["utterances", "systems and languages", "speakers", "document"],
)
def test_intervals_cover_and_equal_systems_seldom_differ(draw):
    covered, different = Scenario(draw).run(200)
    assert 0.91 <= covered <= 0.99
    assert 0.01 <= different <= 0.09


def test_ignoring_speakers_would_mislead():
    covered, different = Scenario(speakers(12), settings={"resample": "utterance"}).run(100)
    assert covered < 0.85
    assert different > 0.1


def test_a_real_difference_is_found():
    assert Scenario(utterances(200, (RATE, 0.15))).run(20)[1] == 1
