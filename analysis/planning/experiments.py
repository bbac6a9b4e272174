"""Many simulated experiments at once, in batches that fit the processor's cache."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.models.checks import Floats
from causelab.analysis.response import ResponseModel

BATCH = 400_000
"""Scores in a batch."""
SMALLEST_BATCH = 20
"""Experiments in a batch, so that arranging a large sample is not repeated for every one."""


@dataclass(frozen=True)
class Ratings:
    """One question's ratings in an experiment: who gives each (numbered from 0), and what is predicted."""

    participants: NDArray[np.intp]
    predictions: Floats
    response: ResponseModel
    steps: int


def simulate(
    questions: Sequence[Ratings], experiments: int, rng: np.random.Generator, most: int | None = None
) -> Iterator[Floats]:
    """Batches of scores, of shape (experiments, ratings), with the questions' ratings one after another.

    A person's offset is the same in all their ratings, whatever the question. A batch holds at `most` so
    many experiments.
    """
    people = 1 + max(int(each.participants.max(initial=0)) for each in questions)
    size = max(SMALLEST_BATCH, BATCH // max(1, sum(each.predictions.size for each in questions)))
    size = min(size, most or size)
    for start in range(0, experiments, size):
        count = min(size, experiments - start)
        offsets = rng.standard_normal((count, people))
        yield np.hstack(
            [
                each.response.scores(
                    each.predictions,
                    offsets[:, each.participants],
                    rng.standard_normal((count, each.predictions.size)),
                    each.steps,
                )
                for each in questions
            ]
        )
