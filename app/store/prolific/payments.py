"""Bonus payments: the batches in which Prolific is asked to pay bonuses."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, insert, select, update

from causelab.store.prolific.ledger import Bonus
from causelab.store.tables import prolific_listings as listings
from causelab.store.tables import prolific_payments as payments

State = Literal["quoted", "sent", "accepted", "paid", "part paid", "unpaid"]
UNCONFIRMED: tuple[State, ...] = ("sent", "accepted")


class Payment(NamedTuple):
    id: str
    """Prolific's id for the batch."""
    study_id: int
    quote: str
    """Shared by the payments that are confirmed together."""
    state: State
    total: int
    """With fees and VAT."""
    at: float
    """When it was quoted or, after that, sent."""
    lines: list[Bonus]
    """As quoted. The ledger has what became of them."""
    listing: str
    currency: str
    """The listing's."""


def add(conn: Connection, payment: Payment) -> None:
    own = {column.name: getattr(payment, column.name) for column in payments.c}
    conn.execute(insert(payments).values(own | {"lines": [line[:5] for line in payment.lines]}))


def of_study(conn: Connection, study_id: int, *states: State, **equal: str) -> list[Payment]:
    """Oldest first. Without `states`, in any state."""
    query = select(payments).filter_by(study_id=study_id, **equal).add_columns(listings.c.currency)
    query = query.join(listings, listings.c.id == payments.c.listing).order_by(payments.c.at, payments.c.id)
    stored = conn.execute(query.where(payments.c.state.in_(states)) if states else query)
    return [Payment(**row._asdict())._replace(lines=[Bonus(*line) for line in row.lines]) for row in stored]


def move(conn: Connection, payment_id: str, state: State, **more: float) -> None:
    conn.execute(update(payments).filter_by(id=payment_id).values(state=state, **more))
