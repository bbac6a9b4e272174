"""The columns that the tower paradigms add to the `trials` table."""

from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Reported

Role = Literal["target", "other"]


class Columns(Reported):
    phase: str
    """`flight` if the trial shows one tower's pigeon, or else the name of its phase."""
    tower: str | None
    """The tower that sends. Empty unless exactly one does."""
    role: Role | None
    """Whether that tower is the one asked about."""
    arrived: bool | None
    """Whether the alarm rings. If it does not, the times are those of the notice."""
    planned_onset_ms: float
    """When the first event was planned, from the start of the trial."""


class Response(Reported):
    shown_onset_ms: Annotated[float, Field(ge=0, le=1e9)] | None
    """When the first pigeon was shown leaving, from the start of the trial."""
