"""Computes the columns `expected_*` of the tables beside this file, by quadrature and without causelab.

To add a case, add a row with its inputs, and run `python -m tests.analysis.models.reference.make`.
"""

import csv
from functools import cache
from pathlib import Path

import mpmath as mp

FOLDER = Path(__file__).parent
PREFIX = "expected_"


def race(w_c, w_a, shape_c, scale_c, shape_a, scale_a, onset_gap):
    alpha, effect = _alpha(shape_c, scale_c, shape_a, scale_a, onset_gap), w_c + w_a - w_c * w_a
    return {
        "alpha": alpha,
        "generalized": w_c * (1 - w_a * alpha) / effect,
        "standard": w_c / effect,
        "alone": w_c * (1 - w_a) / effect,
    }


@cache
def _alpha(shape_c, scale_c, shape_a, scale_a, gap):
    """The density of A's latency t, times the probability that C's is longer than t + gap."""

    def integrand(t):
        x = t / scale_a
        density = x ** (shape_a - 1) * mp.exp(-x) / mp.gamma(shape_a) / scale_a
        return density * mp.gammainc(shape_c, max(t + gap, 0) / scale_c, mp.inf, regularized=True)

    turns = {0, max(-gap, 0), shape_a * scale_a, max(shape_c * scale_c - gap, 0)}
    return mp.quad(integrand, [*sorted(turns), mp.inf])


def contingency(treated_with, treated_without, control_with, control_without, alpha):
    """With uniform priors, over the background's strength a and the treated group's rate d = P(e|c).

    The cause's strength is (d - a) / (1 - a). So d runs from a to 1, where its density is 1 / (1 - a). The
    standard equation is then (1 - a / d) / (1 - a), and the one for the cause alone 1 - a / d.
    """
    # Quadrature aims at an absolute error, so the likelihood is scaled to about 1.
    unit = mp.beta(treated_with + 1, treated_without + 1) * mp.beta(control_with + 1, control_without + 1)

    @cache
    def treated(a, power):
        """The integral of d^power (1 - d)^treated_without from a to 1."""
        return mp.betainc(treated_without + 1, power + 1, 0, 1 - a)

    def integral(inner):
        def integrand(a):
            return inner(a) * a**control_with * (1 - a) ** (control_without - 1) / unit

        panels = 1 + int(treated_with + treated_without + control_with + control_without) // 200
        return mp.quad(integrand, mp.linspace(0, 1, panels + 1), method="gauss-legendre")

    def only_the_cause(a):
        return treated(a, treated_with) - a * treated(a, treated_with - 1)

    link = integral(lambda a: treated(a, treated_with))
    none = mp.beta(treated_with + control_with + 1, treated_without + control_without + 1) / unit
    alone, standard = integral(only_the_cause) / link, integral(lambda a: only_the_cause(a) / (1 - a)) / link
    p_link = link / (link + none)
    return {
        "support": mp.log(link / none),
        "p_link": p_link,
        "sisc": p_link * (alpha * alone + (1 - alpha) * standard),
        "sisc_standard": p_link * standard,
        "bayesian_standard": standard,
    }


TABLES = {"race.csv": race, "contingency.csv": contingency}


def computed(name):
    """A table's text, with its inputs as they stand and the expected values to 12 digits."""
    rows = []
    with mp.workdps(20):
        for row in csv.DictReader((FOLDER / name).read_text().splitlines()):
            inputs = {column: text for column, text in row.items() if not column.startswith(PREFIX)}
            values = TABLES[name](**{column: mp.mpf(text) for column, text in inputs.items()})
            rows.append(inputs | {PREFIX + model: f"{float(value):.12g}" for model, value in values.items()})
    return "".join(",".join(line) + "\n" for line in [rows[0], *(row.values() for row in rows)])


if __name__ == "__main__":
    for table in TABLES:
        (FOLDER / table).write_text(computed(table))
