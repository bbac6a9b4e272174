"""The names that a question or an analysis can refer to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

Factors = Mapping[str, list[str]]


@dataclass(frozen=True)
class Scope:
    """A study's factors with their levels, its paradigm's models and its ratings."""

    studied: Factors
    """The between-participant factors that make the conditions."""
    counterbalancing: Factors
    within: Factors
    models: Collection[str]
    ratings: Collection[str]

    @property
    def between(self) -> dict[str, list[str]]:
        """The factors that a cell fixes."""
        return {**self.studied, **self.counterbalancing}

    @property
    def factors(self) -> dict[str, list[str]]:
        return {**self.between, **self.within}
