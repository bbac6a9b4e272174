"""The analyses that a study file fixes beforehand, and the published results that it replicates.

A condition is written as its levels joined by a comma, in the order of the factors: `weak, slow`.
"""

from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Line, Name, Spec


class Analysis(Spec):
    type: str
    question: Name
    """The rating to analyse."""
    optional: bool = False
    """Leave it out, with no error, of a study that lacks its questions or conditions."""

    @property
    def questions(self) -> list[str]:
        return [self.question]

    @property
    def factors_used(self) -> list[str]:
        return []


class Descriptives(Analysis):
    """Mean, SD, median and 95% interval per condition. The report gives these for every rating."""

    type: Literal["descriptives"]


class Crossed(Analysis):
    factors: Annotated[list[Name], Field(min_length=1, max_length=4)]
    """The factors to cross. With `also`, `question` is a factor too, whose levels are the ratings' names."""
    also: Annotated[list[Name], Field(max_length=20)] = []
    """Further ratings on the same scale, to compare with the first."""

    @property
    def questions(self) -> list[str]:
        return [self.question, *self.also]

    @property
    def factors_used(self) -> list[str]:
        return self.factors


class Anova(Crossed):
    """A factorial ANOVA with type III sums of squares. Within-participant factors make it a mixed one."""

    type: Literal["anova"]


class Trend(Analysis):
    """Polynomial trends over a factor's levels, tested against the error pooled over all conditions."""

    type: Literal["trend"]
    factor: Name
    """The ordered factor."""
    spacing: list[Annotated[float, Field(ge=-1e9, le=1e9)]] | None = None
    """A position for each level. By default they are equally spaced, in the order of the file."""

    @property
    def factors_used(self) -> list[str]:
        return [self.factor]


class Contrast(Crossed):
    """A planned contrast, tested against the error pooled over all conditions of its factors."""

    type: Literal["contrast"]
    name: Line
    """What the report calls it."""
    weights: Annotated[dict[str, Annotated[float, Field(ge=-1e9, le=1e9)]], Field(min_length=2)]
    """A weight per condition of `factors`, summing to 0. Conditions left out weigh 0."""
    alternative: Literal["two-sided", "greater", "less"] = "two-sided"
    """For a one-sided test: whether the weighted sum is predicted to be `greater` or `less` than 0."""


class Counterbalancing(Analysis):
    """Whether any counterbalancing factor moves the scores, beyond the conditions."""

    type: Literal["counterbalancing"]


class Fits(Analysis):
    """The models' fits within each level of a factor, or each value of a model such as `delta_p`."""

    type: Literal["fits"]
    within: Name
    """The factor or model."""


AnyAnalysis = Annotated[
    Descriptives | Anova | Trend | Contrast | Counterbalancing | Fits, Field(discriminator="type")
]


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
