"""A study's listings: the studies on Prolific that send people to it."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from causelab.spec import Json
from causelab.store.database import parameters
from causelab.store.tables import prolific_listings as listings
from causelab.store.tables import studies


@dataclass(frozen=True)
class Listing:
    id: str
    study_id: int
    created_at: float
    status: str
    url: str
    places: int
    reward: int
    """0 if Prolific gives none."""
    limit_minutes: int
    """Prolific's time limit, or 0 while it has none."""
    signed: bool
    """Whether its links carry an entry token."""
    filters: list[Json] = field(default_factory=list)
    """Who may take part, in Prolific's terms."""
    rules: Json = field(default_factory=dict)
    """The study file's eligibility rules that its filters are known to keep to, as `words` and `filters`."""
    project: str = ""
    workspace: str = ""
    wallet: str = ""
    """The titles of the workspace that pays, and of the project."""
    currency: str = ""
    """Such as GBP, if Prolific has said."""
    trouble: str = ""
    """Why the last sync failed, if it did."""
    synced_at: float = 0
    due_at: float = 0
    public_keys: list[Json] = field(default_factory=list)
    keys_until: float = 0
    """Until when `public_keys` can be taken for all that Prolific has."""

    @property
    def ruled(self) -> list[Json]:
        """The filters of its `rules`."""
        return list(self.rules.get("filters", ()))


_ALL = select(*(listings.c[column.name] for column in fields(Listing)))
_OF_STUDY = _ALL.filter_by(**parameters("study_id")).order_by(listings.c.created_at)


def of_study(conn: Connection, study_id: int) -> list[Listing]:
    """Oldest first."""
    return [Listing(*row) for row in conn.execute(_OF_STUDY, {"study_id": study_id})]


def get(conn: Connection, listing_id: str) -> Listing | None:
    row = conn.execute(_ALL.where(listings.c.id == listing_id)).first()
    return Listing(*row) if row else None


def add(conn: Connection, listing: Listing) -> None:
    conn.execute(insert(listings).values(asdict(listing)))


def change(conn: Connection, listing_id: str, **values: Any) -> None:
    conn.execute(update(listings).where(listings.c.id == listing_id).values(values))


def make_due(conn: Connection, study_id: int) -> None:
    """Have the study's listings synced at the next turn."""
    conn.execute(update(listings).filter_by(study_id=study_id).values(due_at=0))


def remove(conn: Connection, listing_id: str) -> None:
    conn.execute(delete(listings).where(listings.c.id == listing_id))


def due(conn: Connection, now: float) -> list[Listing]:
    query = _ALL.join(studies).where(listings.c.due_at <= now, studies.c.state != "archived")
    return [Listing(*row) for row in conn.execute(query.order_by(listings.c.due_at))]


def claim(conn: Connection, listing: Listing, until: float) -> bool:
    """Take the turn to sync a due listing. Of all who try, one gets it."""
    unclaimed = update(listings).filter_by(id=listing.id, due_at=listing.due_at)
    return conn.execute(unclaimed.values(due_at=until)).rowcount == 1
