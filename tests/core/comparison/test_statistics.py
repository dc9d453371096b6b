import math
from itertools import product

import numpy as np
import pytest

import polywer
from polywer.comparison.draws import bootstrap_sums, signed_sums
from polywer.comparison.intervals import bootstrap, student_quantile
from polywer.comparison.rates import RateFunction
from polywer.comparison.significance import flip_signs, run_tests
from polywer.comparison.tails import tail_exponents
from polywer.components.registry import registry
from tests.benchmarks.simulation import RATE, Scenario, document, speakers, texts, utterances

LANGUAGES = ["de", "en", "es", "fr", "id", "it", "nl", "pl", "pt", "ru", "tr", "vi"]
RATIO = RateFunction(["errors", "length"], lambda sums: sums["errors"] / (sums["length"] or 1))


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
    np.testing.assert_allclose(RateFunction(names, rate)(np.array(rows, dtype=float)), expected)


def test_the_p_value_is_that_of_trying_every_swap():
    errors = np.array([[3, 1], [4, 4], [5, 1], [0, 1], [2, 0], [7, 3], [1, 2], [4, 2]])
    gaps = errors[:, 0] - errors[:, 1]
    exact = np.mean([abs(gaps @ signs) >= gaps.sum() for signs in product([1, -1], repeat=8)])
    sums = np.stack([errors, np.full_like(errors, 10)], axis=2).astype(float)
    [(alone, corrected, _, _)] = run_tests([(flip_signs(sums, RATIO, 50_000, 0), 0, 1)])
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


def _tested(best, other, languages=12):
    """The test of `other`, in a table whose other languages and systems are all alike."""
    random = np.random.default_rng(1)
    count = len(best)
    errors = random.poisson(3, (6, count * languages))
    errors[:, :count] = np.array(best) + (random.random((6, count)) < 0.1)
    errors[0, :count], errors[1, :count] = best, other
    references, systems = texts([20] * errors.shape[1], errors)
    columns = {"language": np.repeat(LANGUAGES[:languages], count)}
    comparison = polywer.compare(
        references, systems, columns=columns, profile="none", metrics="wer"
    )
    return comparison, comparison.column(LANGUAGES[0])["s1"]


@pytest.mark.parametrize(
    ("best", "other"),
    [
        ([3] * 110, [2500] + [6] * 105 + [2] * 4),
        ([3] * 109 + [400], [2500] + [6] * 105 + [2] * 4),
        ([3] * 110, [2500, 900] + [5] * 60 + [3] * 33 + [2] * 15),
    ],
    ids=["its own runaway", "the best's runaway too", "worse in most"],
)
def test_runaways_do_not_hide_a_steady_difference(best, other):
    _, cell = _tested(best, other)
    assert cell.test.verdict == "worse"
    assert cell.test.worse_in == sum(np.array(other) > best)


def test_one_runaway_alone_is_no_evidence_and_is_shown_apart():
    comparison, cell = _tested([3] * 110, [2500] + [3] * 109, languages=2)
    assert cell.test.verdict == "not different"
    assert (cell.runaways.count, cell.runaways.rate_without, cell.runaways.ids) == (1, 0.15, ["1"])
    other = comparison.column(LANGUAGES[1])["s1"].rate
    assert comparison.average["s1"].runaways.rate_without == pytest.approx((0.15 + other) / 2)
    assert "runaways  without" in comparison.to_text()


def test_a_system_that_is_better_but_for_a_runaway_is_not_called_worse():
    comparison, cell = _tested([3] * 110, [2500] + [1] * 109, languages=2)
    assert (cell.rank, cell.test.verdict) == (6, "not different")
    assert any("s1 is better than s0 in 109 of 110" in note for note in comparison.notes)


@pytest.mark.parametrize("gaps", [[1] * 200, [900] + [1] * 60 + [3] * 20, [5, 4, 1, 1, 1, 2]])
def test_tail_exponents_are_those_of_chernoffs_bound(gaps):
    gaps = np.array(gaps, dtype=float)
    totals = gaps.sum() - np.linspace(0.8, 0.6, 5) * gaps[1:].sum()
    slopes = np.geomspace(1e-4, 20, 4000)[:, None]
    cumulants = (np.logaddexp(slopes * gaps, -slopes * gaps) - math.log(2)).sum(axis=1)
    exact = (slopes * totals - cumulants[:, None]).max(axis=0)
    assert tail_exponents(gaps, -totals) == pytest.approx(exact, rel=0.06)
