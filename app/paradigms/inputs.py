"""Inputs of the model families that a task does not show, and that a study may set all the same."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from causelab.analysis.models import contingency
from causelab.paradigms.base import FOR_MODELS, Paradigm
from causelab.spec import Problem, Spec

Probability = Annotated[float, Field(ge=0, le=1)]
Beta = Annotated[list[Annotated[float, Field(ge=0.001, le=1e6)]], Field(min_length=2, max_length=2)]


class Contingency(Paradigm):
    """A task that shows a 2 x 2 table."""

    alpha: Annotated[Probability, FOR_MODELS] = 1
    """For the models: how likely a sufficient background cause is to act before the cause asked about."""
    prior_link: Annotated[Probability, FOR_MODELS] = 0.5
    """For the models: the prior probability that there is a causal link."""
    prior_c: Annotated[Beta, FOR_MODELS] = [1, 1]
    """For the models: the two parameters of the Beta prior on the cause's strength."""
    prior_a: Annotated[Beta, FOR_MODELS] = [1, 1]
    """The same for the background's strength."""

    def table_predictions(
        self, treated_with: int, treated_without: int, control_with: int, control_without: int
    ) -> dict[str, float]:
        own = self.model_dump(include=set(Contingency.model_fields))
        values = contingency.predict(treated_with, treated_without, control_with, control_without, **own)
        return {name: float(value) for name, value in values.items()}


class RaceInputs(Spec):
    """Inputs of the family `race` that two towers do not show. Participants see no difference."""

    b_c: Probability = 1
    """The target's base rate."""
    b_a: Probability = 1
    """Its rival's base rate."""
    alpha: Probability | None = None
    """Alpha itself, in place of the one that follows from the latencies."""


class CausesInputs(Spec):
    """Inputs of the family `causes` that a row of towers does not show. Participants see no difference."""

    b: list[Probability] | None = None
    """Each cause's base rate, the target first."""
    onset: list[Annotated[float, Field(ge=0, le=60_000)]] | None = None
    """When each starts, in ms."""

    def problems(self, causes: int) -> Iterator[Problem]:
        for name, values in self:
            if values is not None and len(values) != causes:
                yield Problem(("assume", name), f"There are {causes} causes.", "Give a number for each.")
