"""How often the fits' 95% intervals hold the truth, in simulated experiments."""

import numpy as np
import pandas as pd
import pytest

from causelab.analysis.response import TYPICAL
from causelab.analysis.scoring import fit_table
from causelab.analysis.scoring.fits import MEASURES

EXPERIMENTS = 200
FIVE = [0, 0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize(
    ("truth", "each", "within"),
    [(FIVE, 40, False), (FIVE, 8, False), ([0.96, 0.62, 0.45], 30, False), (np.linspace(0, 1, 14), 20, True)],
)
def test_intervals_hold_the_true_fit_and_their_own_estimate(truth, each, within):
    rng, truth = np.random.default_rng(0), np.array(truth)
    means, sds = TYPICAL.moments(truth, 10)
    models = {"perfect": means, "good": truth, "fair": truth.round(), "poor": rng.permutation(truth)}
    x = np.array(list(models.values()))
    r, squares = np.corrcoef(x, means)[-1, :-1], ((x - means) ** 2).mean(axis=1)
    noise = (sds**2).mean()
    true = np.column_stack(
        [r, r**2, squares**0.5, r * (means.var() / (means.var() + noise)) ** 0.5, (squares + noise) ** 0.5]
    )
    condition = np.tile(np.arange(truth.size), each)
    who = np.arange(condition.size) // (truth.size if within else 1)
    data = pd.DataFrame(
        {"participant": who, "condition": condition, **{m: v[condition] for m, v in models.items()}}
    )
    held = []
    for seed in range(EXPERIMENTS):
        offsets, noises = rng.standard_normal((2, who.size))
        data["score"] = TYPICAL.scores(truth[condition], offsets[who], noises, 10)
        table = fit_table(data, list(models), resamples=400, seed=seed)
        low, estimate, high = (table[[m + end for m in MEASURES]].to_numpy() for end in ("_low", "", "_high"))
        assert ((low <= estimate) & (estimate <= high)).all()
        held.append((low - 1e-9 <= true) & (true <= high + 1e-9))
    coverage = np.mean(held, axis=0)
    assert coverage.min() >= 0.87
    # Wide intervals would pass the line above too.
    assert 0.93 < np.median(coverage) < 0.975
