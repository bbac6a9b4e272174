"""The shapes of Prolific's answers. Whatever else they hold is ignored."""

import math
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, Field, ValidationError

from causelab.prolific import statuses
from causelab.spec import Json
from causelab.store.prolific.submissions import Submission

ID = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,99}$"

Id = Annotated[str, Field(pattern=ID)]
Status = Annotated[str, BeforeValidator(lambda value: value or ""), AfterValidator(statuses.tidy)]
Count = Annotated[float, Field(ge=0, le=10**9)]
Text = Annotated[
    str, BeforeValidator(lambda value: value.replace("\0", "") if isinstance(value, str) else "")
]
"""Null reads as empty."""
Currency = Annotated[Text, AfterValidator(lambda code: code.upper()[:3])]
Objects = Annotated[list[Json], BeforeValidator(lambda value: value or [])]


class RemoteStudy(BaseModel):
    id: Id
    status: Status
    name: Text = ""
    description: Text = ""
    external_study_url: Text = ""
    total_available_places: Count | None = None
    reward: Count | None = None
    estimated_completion_time: Count | None = None
    maximum_allowed_time: Count | None = None
    is_external_study_url_secure: bool | None = None
    completion_codes: Objects = []
    filters: Objects = []
    peripheral_requirements: list[str] | None = None
    project: Text = ""
    workspace: Text = ""
    presentment_currency_code: Currency = ""
    currency_code: Currency = ""

    def facts(self) -> Json:
        """What a `Listing` keeps of it. Where it gives nothing, the listing keeps what it has."""
        given = {
            "places": round(self.total_available_places or 0),
            "reward": round(self.reward or 0),
            "project": self.project,
            "workspace": self.workspace,
            "currency": self.presentment_currency_code or self.currency_code,
        }
        return {
            "status": self.status,
            "url": self.external_study_url,
            "limit_minutes": math.ceil(self.maximum_allowed_time or 0),
            "signed": bool(self.is_external_study_url_secure),
            "filters": self.filters,
        } | {name: value for name, value in given.items() if value}


class Named(BaseModel):
    """A workspace, a project, or a study in a list."""

    id: Id
    title: Text = ""
    workspace: Text = ""
    internal_name: Text = ""
    status: Status = ""


class Balance(BaseModel):
    currency_code: Currency = ""
    available_balance: Annotated[float, Field(ge=-(10**12), le=10**12)] | None = None


class Filter(BaseModel):
    filter_id: Text = ""
    choices: dict[str, Any] | None = None


class _Times(BaseModel):
    started_at: AwareDatetime
    completed_at: AwareDatetime


class Listed(BaseModel):
    id: Id
    participant_id: Id
    status: Status = "UNKNOWN"
    study_code: Text = ""
    started_at: Any = None
    completed_at: Any = None
    return_requested: Any = None

    def submission(self, listing_id: str) -> Submission:
        try:
            times = _Times(started_at=self.started_at, completed_at=self.completed_at)
            seconds = max(0, round((times.completed_at - times.started_at).total_seconds()))
        except ValidationError:
            seconds = None
        asked = "return" if self.return_requested else ""
        return Submission(
            self.id, self.participant_id, self.status, self.study_code, seconds, listing_id, asked
        )


class Page(BaseModel):
    results: list[Json]
    links: Json | None = Field(None, alias="_links")

    @property
    def has_next(self) -> bool | None:
        """None if it does not say."""
        return None if self.links is None else bool((self.links.get("next") or {}).get("href"))


class Detail(BaseModel):
    status: Status = "UNKNOWN"
    bonus_payments: list[Count] | None = None

    @property
    def bonuses(self) -> list[int]:
        return [round(amount) for amount in self.bonus_payments or []]


class Cost(BaseModel):
    total_cost: Count


class Keys(BaseModel):
    keys: list[Json]


class Batch(BaseModel):
    """Bonuses that are set up and not yet paid."""

    id: Id
    amount: Count
    total_amount: Count
