"""The published results that a study replicates."""

from typing import Annotated

from pydantic import Field

from causelab.spec import Name, Spec


class Published(Spec):
    """The results of the study that this one replicates."""

    source: Annotated[str, Field(max_length=1000)]
    """The reference."""
    n: Annotated[int, Field(ge=1)] | None = None
    """How many people it analysed."""
    eligibility: Annotated[str, Field(max_length=1000)] = ""
    """Who could take part in it, as a sentence."""
    scale: tuple[float, float] = (0, 1)
    """The values of the printed means that correspond to the scores 0 and 1."""
    means: dict[Name, dict[str, tuple[float, float | None]]] = {}
    """Per question and condition: `[mean, SD]`, as printed."""
    results: list[Annotated[str, Field(max_length=1000)]] = []
    """Other printed results, a sentence each."""
