"""Model recovery: how the comparison that a report would make turns out."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.models.checks import Floats
from causelab.analysis.scoring import likelihood
from causelab.analysis.scoring.verdict import Verdict

FEWEST_EXPERIMENTS = 100


class Outcomes(NamedTuple):
    """Shares of the simulated experiments, with a value per model."""

    wins: Floats
    """Models that an experiment does not rule out share its win."""
    favoured: Floats
    """How often the verdict names the model."""


def outcomes(
    batches: Iterable[Floats],
    predictions: Floats,
    participants: NDArray[np.intp],
    steps: int,
    error: float = 0,
) -> Outcomes:
    """`predictions` has shape (models, ratings), and each batch of scores (experiments, ratings).

    No more batches are taken once every share has a standard error below `error`. That comes soon where one
    model always wins, or two always tie.

    >>> scores, models = np.array([[0.1, 0.3, 0.6, 0.9]]), np.array([[0, 0.3, 0.6, 1], [1, 1, 0, 0]])
    >>> outcomes([scores], models, participants=np.arange(4), steps=10).wins.tolist()
    [1.0, 0.0]
    """
    found = np.empty((0, 2, len(predictions)))
    for scores in batches:
        fit = likelihood.fit(
            scores, predictions, steps=steps, participants=participants, accuracy=likelihood.QUICK
        )
        verdict = Verdict.of(fit)
        wins = verdict.leading / verdict.leading.sum(axis=1, keepdims=True)
        found = np.concatenate([found, np.stack([wins, verdict.favoured], axis=1)])
        # As if two more experiments had turned out the opposite way, so that a rare outcome is not missed.
        spread = np.column_stack([found[:, 0], found[:, 1], found[:, 1].sum(axis=1)]).var(axis=0).max()
        if len(found) >= FEWEST_EXPERIMENTS and (spread + 2 / len(found)) / len(found) < error**2:
            break
    return Outcomes(*found.mean(axis=0))
