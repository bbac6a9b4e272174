import mpmath
import numpy as np
import pytest
from scipy import stats

from causelab.analysis.models import alpha, latency


def alpha_by_mpmath(shape_c, scale_c, shape_a, scale_a, gap):
    """The integral over A's latency, which the library never takes, split where either factor turns."""

    def integrand(t):
        x = t / scale_a
        density = mpmath.exp((shape_a - 1) * mpmath.log(x) - x - mpmath.loggamma(shape_a)) / scale_a
        return density * mpmath.gammainc(shape_c, max(t + gap, 0) / scale_c, mpmath.inf, regularized=True)

    levels = [1e-14, 0.02, 0.98, 1 - 1e-14]
    own, other = stats.gamma.ppf(levels, shape_a) * scale_a, stats.gamma.ppf(levels, shape_c) * scale_c - gap
    points = sorted({t for t in (*own, *other, -gap) if own[0] <= t <= own[-1]})
    with mpmath.workdps(15):
        return float(mpmath.quad(integrand, points, maxdegree=4))


@pytest.mark.parametrize(
    "case",
    [
        (0.5, 1000, 0.5, 700, 1e-3),
        (0.5, 1000, 0.5, 700, -300),
        (0.5, 4000, 2000, 1, -1990),
        (0.5, 4000, 2000, 1, 500),
        (2000, 1, 0.5, 50, 1980),
        (2000, 1, 0.5, 5000, -700),
        (2000, 1, 2000, 1.1, -180),
        (2000, 0.001, 1, 1e4, 1),
        (1.3, 1e-3, 7.7, 1e-4, 2e-4),
        (150, 20, 3.5, 300, 2000),
    ],
)
def test_alpha_with_a_gap_is_exact_far_from_the_papers_cases(case):
    assert alpha.gamma(*case) == pytest.approx(alpha_by_mpmath(*case), abs=1e-10)


def random_races(n):
    rng = np.random.default_rng(3)
    shapes, means = np.exp(rng.uniform(np.log(0.5), np.log(2000), (2, n))), np.exp(rng.uniform(4, 9, (2, n)))
    gap = rng.normal(means[0] - means[1], np.sqrt((means**2 / shapes).sum(axis=0)))
    return shapes[0], means[0] / shapes[0], shapes[1], means[1] / shapes[1], gap


def test_a_vanishing_gap_gives_the_closed_form():
    *latencies, _ = random_races(3000)
    for gap in (1e-18, -1e-18):
        assert alpha.gamma(*latencies, gap) == pytest.approx(alpha.gamma(*latencies), abs=1e-10)


def test_an_exponential_target_has_the_closed_form_of_a_memoryless_wait():
    _, scale_c, shape_a, scale_a, gap = random_races(3000)
    expected = np.exp(-abs(gap) / scale_c - shape_a * np.log1p(scale_a / scale_c))
    assert alpha.gamma(1, scale_c, shape_a, scale_a, abs(gap)) == pytest.approx(expected, abs=1e-10)


def test_the_papers_sampling_agrees():
    rng = np.random.default_rng(4)
    shape_c, scale_c, shape_a, scale_a, gap = races = random_races(40)
    size = (10_000, 40)
    sampled = (rng.gamma(shape_a, scale_a, size) + gap < rng.gamma(shape_c, scale_c, size)).mean(axis=0)
    assert alpha.gamma(*races) == pytest.approx(sampled, abs=0.02)


def test_a_huge_gap_decides_the_race_and_a_missing_one_leaves_it_open():
    found = alpha.gamma(10, 100, 30, 100, [1e12, -1e12, np.nan])
    assert found == pytest.approx([0, 1, np.nan], nan_ok=True)


def test_fixed_latencies_tie_despite_rounding():
    assert alpha.fixed(latency_c=0.1 + 0.2, latency_a=0.3) == 0
    assert alpha.fixed(latency_c=0.3001, latency_a=0.3) == 1


def test_experienced_alpha_counts_all_pairs_and_ties_half():
    rng = np.random.default_rng(5)
    c, a = rng.integers(0, 9, 13), rng.integers(0, 9, 20)
    pairs = [1 if y + 2 < x else 0.5 if y + 2 == x else 0 for x in c for y in a]
    assert alpha.experienced(c, a, onset_gap=2) == pytest.approx(np.mean(pairs))


def test_experienced_alpha_leaves_out_effects_that_never_came():
    assert alpha.experienced([2, np.nan], [1, 3, None]) == 0.5
    assert np.isnan(alpha.experienced([], [1]))


@pytest.mark.parametrize(("rule", "expected"), [("midpoint", 0.249), ("plotting", 0.213)])
def test_thirteen_flights_give_the_designed_alpha(rule, expected):
    flights = latency.quantiles([17.77, 22], 100, 13, rule)
    assert alpha.experienced(*flights) == pytest.approx(expected, abs=5e-4)


def test_latencies_follow_scipys_gamma():
    t, shapes = np.array([-5, 1, 700, 3000.0]), np.array([[0.5], [1], [10]])
    assert latency.density(t, shapes, 100) == pytest.approx(stats.gamma.pdf(t, shapes, scale=100))
    assert latency.distribution(t, shapes, 100) == pytest.approx(stats.gamma.cdf(t, shapes, scale=100))
    assert stats.gamma.cdf(latency.quantiles(10, 100, 3), 10, scale=100) == pytest.approx([1 / 6, 0.5, 5 / 6])
