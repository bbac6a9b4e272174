"""Exact models against the papers' sampling, and the time that scoring takes.

Run with `python benchmarks/models.py`. Every input is simulated from a fixed seed.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from causelab.analysis import scoring
from causelab.analysis.models import alpha, causes, contingency
from causelab.analysis.models.checks import Floats
from causelab.analysis.scoring import likelihood

CASES = 10_000
SAMPLED_CASES = 100

rng = np.random.default_rng(1)


def seconds(work: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def sample_table(t_with: float, t_without: float, c_with: float, c_without: float) -> float:
    """`sisc` from 100,000 draws from the prior, weighted by their likelihood."""
    w_c, w_a = rng.random((2, 100_000))
    treated = w_c + w_a - w_c * w_a
    control = w_a**c_with * (1 - w_a) ** c_without
    link = control * treated**t_with * (1 - treated) ** t_without
    no_link = control * w_a**t_with * (1 - w_a) ** t_without
    return float((link * w_c * (1 - w_a) / treated).sum() / (link.sum() + no_link.sum()))


def sample_alpha(shape_c: float, scale_c: float, shape_a: float, scale_a: float, gap: float) -> float:
    """Alpha from 10,000 races."""
    return float(np.mean(rng.gamma(shape_a, scale_a, 10_000) + gap < rng.gamma(shape_c, scale_c, 10_000)))


def sample_causes(*shapes: float) -> float:
    """The first cause's share of 10,000 races among causes that never fail."""
    return float(np.mean(rng.gamma(shapes, 100, (10_000, len(shapes))).argmin(axis=1) == 0))


def exact_causes(*shapes: Floats) -> Floats:
    return causes.predict(1, np.stack(shapes, axis=-1), 100)["generalized"]


def tables(largest: int) -> Floats:
    return rng.integers(0, largest + 1, (4, CASES)).astype(float)


def races(smallest: float, largest: float) -> Floats:
    """Mean latencies of 0.5 to 3 s, and gaps that keep every race close, so that none is trivial."""
    shapes = np.exp(rng.uniform(np.log(smallest), np.log(largest), (2, CASES)))
    means = rng.uniform(500, 3000, (2, CASES))
    gaps = rng.normal(means[0] - means[1], np.sqrt((means**2 / shapes).sum(axis=0)))
    return np.stack([shapes[0], means[0] / shapes[0], shapes[1], means[1] / shapes[1], gaps])


def against_sampling(
    label: str, cases: Floats, exact: Callable[..., Floats], sample: Callable[..., float]
) -> None:
    few = cases[:, :SAMPLED_CASES]
    ours = seconds(lambda: exact(*cases)) / CASES
    theirs = seconds(lambda: [sample(*case) for case in few.T]) / SAMPLED_CASES
    apart = np.median(np.abs(exact(*few) - [sample(*case) for case in few.T]))
    print(f"{label:<36}{ours * 1e6:>10.1f}{theirs * 1e6:>13.0f}{theirs / ours:>9.0f}{apart:>13.4f}")


def study(participants: int, conditions: int, within: bool) -> pd.DataFrame:
    rows = np.arange(participants * (conditions if within else 1))
    data = pd.DataFrame(
        {"participant": rows // conditions if within else rows, "condition": rows % conditions}
    )
    for model in "abcde":
        data[model] = rng.random(conditions)[data["condition"]]
    return data.assign(score=(0.2 + 0.6 * data["a"] + rng.normal(0, 0.2, rows.size)).clip(0, 1).round(2))


def main() -> None:
    def sisc(*cells: Floats) -> Floats:
        return contingency.predict(*cells)["sisc"]

    print(f"{f'{CASES:,} cases':<36}{'exact, us':>10}{'sampled, us':>13}{'ratio':>9}{'median gap':>13}")
    for largest in (24, 200):
        against_sampling(f"tables, cells 0 to {largest}", tables(largest), sisc, sample_table)
    for low, high in ((5, 50), (0.5, 2000), (0.5, 2)):
        against_sampling(
            f"alphas with gaps, shapes {low} to {high}", races(low, high), alpha.gamma, sample_alpha
        )
    against_sampling(
        "four causes, shapes 15 to 25", rng.uniform(15, 25, (4, CASES)), exact_causes, sample_causes
    )

    print(f"\n{'Scoring 5 models, ms':<36}{'fits':>10}{'likelihood':>13}{'per person':>13}")
    for people in (400, 10_000):
        for conditions, within in ((4, False), (14, True)):
            data = study(people, conditions, within)
            steps = (scoring.fit_table, scoring.compare, scoring.best_per_participant)
            fits, compared, each = (1000 * seconds(partial(step, data, list("abcde"))) for step in steps)
            label = f"{people:,} people, {conditions} {'within' if within else 'between'}"
            print(f"{label:<36}{fits:>10.0f}{compared:>13.0f}{each:>13.0f}")
    recovery = seconds(
        partial(likelihood.fit, rng.random((2000, 384)).round(1), np.tile(rng.random((5, 4)), 96))
    )
    print(f"\nLikelihoods of 2,000 experiments of 384 people: {1000 * recovery:.0f} ms")


if __name__ == "__main__":
    main()
