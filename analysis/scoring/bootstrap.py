"""Resample participants, as weights, so that a statistic of sums is one matrix product."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from causelab.analysis.models.checks import Floats
from causelab.analysis.scoring.rows import Codes

_BATCH = 1 << 20


def groups(participants: Codes, conditions: Codes) -> Codes:
    """Each participant's between-participant group: those who are linked by shared conditions."""
    people = int(participants.max()) + 1
    group = np.empty(people, dtype=np.intp)
    group[participants] = conditions
    if (group[participants] == conditions).all():
        return group

    from scipy.sparse.csgraph import connected_components  # Slow to load, and only repeated measures need it.

    nodes = people + int(conditions.max()) + 1
    links = sparse.coo_array(
        (np.ones(participants.size), (participants, people + conditions)), (nodes, nodes)
    )
    return connected_components(links, directed=False)[1][:people].astype(np.intp)


def weights(group: Codes, resamples: int, seed: int, width: int) -> Iterator[Floats]:
    """How often each participant (column) is drawn in each resample (row). Groups keep their size.

    Batches are small enough for the caller to hold `width` numbers per resample.
    """
    rng = np.random.default_rng(seed)
    members = np.argsort(group, kind="stable")
    sizes = np.bincount(group)
    first, size = np.repeat(np.cumsum(sizes) - sizes, sizes), np.repeat(sizes, sizes)
    step = max(1, _BATCH // max(group.size, width))
    for start in range(0, resamples, step):
        batch = min(step, resamples - start)
        drawn = members[first + (rng.random((batch, group.size)) * size).astype(np.intp)]
        drawn += np.arange(batch)[:, None] * group.size
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.float64)


def widening(group: Codes, resamples: int, seed: int) -> Floats:
    """A factor for each resample's departure from the estimate, which makes up for a small sample.

    Resamples vary less than samples do, and the sample's own variance is uncertain, as in Student's t.
    """
    df = group.size - np.unique(group).size
    return np.sqrt(group.size / np.random.default_rng([seed, 1]).chisquare(df, resamples))
