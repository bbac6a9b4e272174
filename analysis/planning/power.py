"""Statistical power by simulation, and the smallest sample that has enough of it."""

import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from causelab.analysis.models.checks import Floats


def power(
    batches: Iterable[Floats], tests: Callable[[Floats], Mapping[str, Floats]], alpha: float
) -> dict[str, float]:
    """The share of experiments in which each effect is significant.

    `tests` turns a batch of scores into each effect's p values. A missing p value is not significant.

    >>> import numpy as np
    >>> power([np.array([[0.01], [0.2]])], lambda scores: {"dose": scores[:, 0]}, alpha=0.05)
    {'dose': 0.5}
    """
    significant: Counter[str] = Counter()
    total = 0
    for scores in batches:
        total += len(scores)
        significant.update({effect: int((p < alpha).sum()) for effect, p in tests(scores).items()})
    return {effect: count / total for effect, count in significant.items()}


def smallest_sample(power_at: Callable[[int], float], wanted: float, step: int, most: int) -> int | None:
    """The smallest multiple of `step`, up to `most`, at which a rising power reaches `wanted`.

    It doubles and then bisects, so that small samples, which are quick to simulate, are tried first.

    >>> smallest_sample(lambda n: n / 100, wanted=0.8, step=32, most=1000)
    96
    """
    last, too_few, enough = most // step, 0, 1
    while too_few < last and power_at(enough * step) < wanted:
        too_few, enough = enough, min(2 * enough, last)
    if too_few >= last:
        return None
    between = range(too_few + 1, enough)
    return step * (
        between.start + bisect.bisect_left(between, True, key=lambda k: power_at(k * step) >= wanted)
    )
