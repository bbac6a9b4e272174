"""What the user asked of the scoring."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from causelab.errors import UserError
from causelab.terms import Terms

TABLES = ("fits", "likelihood", "participants")


@dataclass(frozen=True)
class Scoring:
    """Which columns hold what. `scale` is the ratings that mean least and most, in that order."""

    rating: str
    scale: tuple[float, float]
    models: Sequence[str] = ()
    points: int | None = None
    conditions: Sequence[str] = ()
    participant: str | None = None
    by: str | None = None
    table: str = "fits"
    intervals: bool = False
    seed: int | None = None

    def check(self, terms: Terms) -> None:
        """Refuse what is impossible, and what would have no effect."""
        option, ends = terms.option, np.asarray(self.scale)
        if ends.shape != (2,) or ends.dtype.kind not in "iuf" or not 0 < abs(ends[1] - ends[0]) < math.inf:
            example = option("scale", (0, 100))
            raise UserError(f"{option('scale')} needs two different numbers, such as {example}.")
        if self.table not in TABLES:
            raise UserError(f"{option('table')} must be one of {', '.join(TABLES)}.")
        for name, value, least in (("points", self.points, 2), ("seed", self.seed, 0)):
            if value is not None and not (isinstance(value, int | np.integer) and value >= least):
                raise UserError(f"{option(name)} must be a whole number, {least} or more.")
        if self.table == "fits" and self.points is not None:
            tables = f"{option('table', 'likelihood')} or participants"
            raise UserError(f"{option('points')} does nothing without {tables}. Leave it out.")
        if self.seed is not None and not self.intervals:
            raise UserError(f"{option('seed')} does nothing without {option('intervals')}. Leave it out.")
        if self.table == "participants" and self.participant is None:
            raise UserError(f"{option('table', 'participants')} needs {option('participant', 'COLUMN')}.")
        if self.intervals and self.table != "fits":
            raise UserError(f"{option('intervals')} applies only to {option('table', 'fits')}.")
