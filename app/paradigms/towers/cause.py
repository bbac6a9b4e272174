"""A cause: its strength, its latency and its onset."""

from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from causelab.spec import Spec


def _fraction(value: object) -> object:
    if isinstance(value, str) and "/" in value:
        try:
            return float(Fraction(value.replace(" ", "")))
        except (ValueError, ArithmeticError):
            raise ValueError("This should be a number or a fraction such as 20/24") from None
    return value


Share = Annotated[float, Field(gt=0, le=1), BeforeValidator(_fraction, json_schema_input_type=float | str)]
Shape = Annotated[float, Field(ge=0.5, le=2000)]
Scale = Annotated[float, Field(gt=0, le=60_000)]
Milliseconds = Annotated[float, Field(ge=0, le=60_000)]


class Cause(Spec):
    """One cause. Give it either a gamma `shape` or a `fixed_ms` latency."""

    strength: Share = 1
    """How often it sets off the alarm when it is alone, as a number or a fraction such as 20/24."""
    shape: Shape | None = None
    """The shape of the gamma distribution of its delays. 1 is the exponential."""
    scale_ms: Scale = 100
    """The scale of that distribution. The mean delay is shape times scale."""
    fixed_ms: Milliseconds | None = None
    """The delay, if it is always the same."""
    onset_ms: Milliseconds = 0
    """When it starts, in onset trials and in the test case."""

    @property
    def delay_words(self) -> str:
        """Its delays, for a methods section."""
        if self.shape is None:
            return f"each after {self.fixed_ms:g} ms"
        return f"after quantiles of a gamma distribution (shape {self.shape:g}, scale {self.scale_ms:g} ms)"


class GammaCause(Cause):
    """A cause with a gamma latency, which starts together with the others."""

    shape: Shape
    """The shape of the gamma distribution of its delays. 1 is the exponential."""

    # As class variables, these are no keys of the study file.
    fixed_ms: ClassVar[None] = None  # type: ignore[misc]
    onset_ms: ClassVar[float] = 0  # type: ignore[misc]
