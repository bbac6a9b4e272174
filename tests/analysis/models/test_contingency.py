import mpmath
import numpy as np
import pytest
from scipy import stats

from causelab.analysis.models import contingency


def by_mpmath(t_with, t_without, c_with, c_without):
    """Uniform priors and 30 digits. Integrating over D = P(e|c) from w_a to 1 gives another finite sum."""
    with mpmath.workdps(30):

        def integral(d_power, extra_a, extra_not_a):
            """Of the likelihood with D^d_power, times w_a^extra_a (1 - w_a)^extra_not_a."""
            n = d_power + t_without + 1
            a, b = c_with + extra_a + 1, c_without + extra_not_a
            term, total = mpmath.beta(a, b + n), 0
            for i in range(d_power + 1):
                total += term
                term = term * (n - i) * (a + i) / ((i + 1) * (b + n - i - 1)) if i < d_power else 0
            return total * mpmath.beta(d_power + 1, t_without + 1)

        link = integral(t_with, 0, 0)
        support = mpmath.log(link / mpmath.beta(t_with + c_with + 1, t_without + c_without + 1))
        # w_c (1 - w_a) / D = 1 - w_a / D.
        alone = 1 - integral(t_with - 1, 1, 0) / link if t_with else mpmath.nan
        return float(support), float(alone / (1 + mpmath.exp(-support)))


@pytest.mark.parametrize(
    "table",
    [
        (10_000, 10_000, 10_000, 10_000),
        (10_000, 0, 0, 10_000),
        (10_000, 0, 10_000, 0),
        (5100, 4900, 4950, 5050),
        (1, 10_000, 10_000, 1),
        (3, 9000, 0, 10_000),
        (7, 2, 0, 0),
    ],
)
def test_large_and_lopsided_tables_are_exact(table):
    found = contingency.predict(*table)
    assert (found["support"], found["sisc"]) == pytest.approx(by_mpmath(*table), abs=1e-9)


@pytest.mark.parametrize("table", [(0, 0, 0, 0), (0, 8, 0, 8), (0, 10_000, 0, 10_000), (0, 3, 10_000, 0)])
def test_a_table_without_treated_effects_is_exact(table):
    _, t_without, c_with, c_without = table
    # Given w_a, the mean of w_c / D over w_c ~ Beta(1, m) is a hypergeometric function.
    m, a, b = t_without + 1, c_with + 1, c_without + t_without + 1

    def given(w_a):
        return mpmath.hyp2f1(1, m, m + 2, 1 - w_a) / (m + 1)

    def integrand(w_a):
        return given(w_a) * w_a ** (a - 1) * (1 - w_a) ** (b - 1) / mpmath.beta(a, b)

    found = contingency.predict(*table)
    assert found["support"] == pytest.approx(by_mpmath(*table)[0], abs=1e-9)
    if m < 100:
        points = [0, *stats.beta.ppf([1e-12, 0.01, 0.99], a, b), 1]
        expected = float(mpmath.quad(integrand, points, maxdegree=3))
        assert found["bayesian_standard"] == pytest.approx(expected, abs=1e-9)
    else:
        # The series of 1 / D in (1 - w_a)(1 - w_c), whose moments are rational here.
        with mpmath.workdps(25):
            series = mpmath.sumem(lambda k: m / ((m + k) * (m + k + 1)) * b / (b + k), [0, mpmath.inf])
        assert found["bayesian_standard"] == pytest.approx(float(series), abs=1e-9)


@pytest.mark.parametrize("table", [(6, 2, 2, 6), (0, 4, 1, 3), (2, 6, 5, 3)])
def test_the_papers_sampling_agrees_under_other_priors(table):
    rng = np.random.default_rng(2)
    w_c, w_a = rng.beta(2, 0.7, 200_000), rng.beta(1.5, 3, 200_000)

    def likelihood(p):
        return p ** table[0] * (1 - p) ** table[1] * w_a ** table[2] * (1 - w_a) ** table[3]

    d = w_c + w_a - w_c * w_a
    link, none, preventive = likelihood(d), likelihood(w_a), likelihood(w_a * (1 - w_c))
    p_link = 0.3 * link.sum() / (0.3 * link.sum() + 0.7 * none.sum())
    found = contingency.predict(*table, alpha=0.4, prior_link=0.3, prior_c=(2, 0.7), prior_a=(1.5, 3))
    sampled = {
        "p_link": p_link,
        "sisc": p_link * np.average(w_c * (1 - 0.4 * w_a) / d, weights=link),
        "sisc_standard": p_link * np.average(w_c / d, weights=link),
        "bayesian_standard": np.average(w_c / d, weights=link),
    }
    assert {name: float(found[name]) for name in sampled} == pytest.approx(sampled, abs=0.005)
    assert found["preventive_support"] == pytest.approx(np.log(preventive.sum() / none.sum()), abs=0.03)


def test_posterior_densities_are_the_marginals_of_the_likelihood():
    nodes, weights = np.polynomial.legendre.leggauss(30)
    w, weights = (nodes + 1) / 2, weights / 2
    d = w[:, None] + w - w[:, None] * w
    joint = d**6 * (1 - d) ** 2 * w**2 * (1 - w) ** 6
    joint /= weights @ joint @ weights
    found = contingency.posterior_density(w, 6, 2, 2, 6)
    assert found["w_c"] == pytest.approx(joint @ weights)
    assert found["w_a"] == pytest.approx(weights @ joint)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ((24, 0, 8, 16), (2 / 3, 1, 1, 2 / 3)),
        ((20, 4, 12, 12), (1 / 3, 2 / 3, 0.8, 0.4)),
        ((4, 4, 4, 4), (0, 0, 0, 0)),
        ((2, 6, 6, 2), (-0.5, -2 / 3, np.nan, np.nan)),
        ((8, 0, 8, 0), (0, np.nan, np.nan, np.nan)),
        ((3, 1, 0, 0), (np.nan,) * 4),
    ],
)
def test_point_estimates_are_missing_where_undefined(table, expected):
    found = contingency.predict(*table)
    values = [float(found[name]) for name in ("delta_p", "power", "standard", "generalized")]
    assert values == pytest.approx(expected, nan_ok=True)


def test_many_tables_at_once_equal_each_alone():
    tables = np.random.default_rng(6).integers(0, 5, (4, 6, 10)).astype(float)
    tables[2, 0, 0] = np.nan
    together = contingency.predict(*tables)
    assert all(np.isnan(column[0, 0]) for column in together.values())
    for index in np.ndindex(6, 10):
        for name, value in contingency.predict(*tables[:, *index]).items():
            assert together[name][index] == pytest.approx(value, nan_ok=True)
    assert contingency.predict([], [], [], [])["sisc"].shape == (0,)


def test_a_certain_prior_ignores_the_data():
    assert contingency.predict(8, 0, 0, 8, prior_link=[0, 1])["p_link"].tolist() == [0, 1]


@pytest.mark.parametrize(
    "wrong",
    [
        {"control_with": -1},
        {"treated_with": 2.5},
        {"treated_with": 1e12},
        {"alpha": 2},
        {"prior_c": (0, 1)},
        {"prior_a": 1},
    ],
)
def test_an_impossible_input_is_named(wrong):
    table = {"treated_with": 1, "treated_without": 1, "control_with": 1, "control_without": 1}
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))} must"):
        contingency.predict(**table | wrong)
