"""Each person's bonuses: what for, and how far each has come. Change it under the study's lock."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from causelab.store.database import put_rows
from causelab.store.tables import prolific_ledger as ledger

REWARD, TOP_UP, EARNED, UNNAMED = "reward", "top up", "right answers", ""
"""Purposes with a meaning of their own. An unnamed bonus is one that Prolific shows, for no known purpose."""
State = Literal["owed", "sent", "accepted", "confirmed"]
"""`sent` lasts from just before the call until Prolific answers or shows the bonus, which may be never."""


class Bonus(NamedTuple):
    person: str
    purpose: str
    part: int
    """Tells apart the instalments of a reward or top-up."""
    submission: str
    amount: int
    state: State = "owed"
    payment: str = ""
    """The id of the payment that last carried it."""
    unsure: bool = False
    """Whether it may have been meant as the reward, whatever its name."""

    @property
    def key(self) -> tuple[str, str, int]:
        return self.person, self.purpose, self.part


def of_study(
    conn: Connection, study_id: int, people: Collection[str] | None = None, **equal: str
) -> list[Bonus]:
    query = select(*(ledger.c[name] for name in Bonus._fields)).filter_by(study_id=study_id, **equal)
    if people is not None:
        query = query.where(ledger.c.person.in_(people))
    return [Bonus(*row) for row in conn.execute(query.order_by(*ledger.primary_key))]


def put(conn: Connection, study_id: int, changed: Sequence[Bonus]) -> None:
    put_rows(conn, ledger, [{"study_id": study_id, **each._asdict()} for each in changed])


def remove(conn: Connection, study_id: int, gone: Sequence[Bonus]) -> None:
    if gone:
        one = delete(ledger).filter_by(
            study_id=study_id, **{name: bindparam(name) for name in Bonus._fields[:3]}
        )
        conn.execute(one, [dict(zip(Bonus._fields, each.key, strict=False)) for each in gone])
