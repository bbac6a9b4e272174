"""The names that a question or an analysis can refer to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

Factors = Mapping[str, list[str]]


@dataclass(frozen=True)
class Scope:
    """A study's factors with their levels, its models and its questions."""

    studied: Factors
    """The between-participant factors that make the conditions."""
    counterbalancing: Factors
    within: Factors
    models: Collection[str]
    columns: Collection[str]
    """Those of the models that are columns of the items."""
    signed: Collection[str]
    """Those that run from -1 to 1."""
    ratings: Collection[str]
    choices: Collection[str]
    """The questions whose answers are counted by option."""
    of_items: Factors
    """What else an analysis or a `when` can use as a factor: `block`, `item`, and the items' columns."""

    @property
    def between(self) -> dict[str, list[str]]:
        """The factors that a cell fixes."""
        return {**self.studied, **self.counterbalancing}

    @property
    def factors(self) -> dict[str, list[str]]:
        return {**self.between, **self.within}

    @property
    def analysable(self) -> dict[str, list[str]]:
        return {**self.factors, **self.of_items}
