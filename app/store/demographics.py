"""What the recruiter knows about each run's person. It holds no id, and goes when the run is erased."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, insert, select

from causelab.store.tables import demographics, runs

Facts = dict[str, str | int | None]
"""By names such as `age` and `country_of_birth`."""


def put(conn: Connection, facts: Mapping[int, Facts]) -> None:
    """By run id. The caller has locked the runs, and left out those that are erased."""
    if facts:
        remove(conn, list(facts))
        conn.execute(insert(demographics), [{"run_id": key, "facts": own} for key, own in facts.items()])


def remove(conn: Connection, run_ids: Sequence[int]) -> None:
    conn.execute(delete(demographics).where(demographics.c.run_id.in_(run_ids)))


def of_study(conn: Connection, study_id: int, mode: str) -> dict[int, Facts]:
    """By run id."""
    query = select(demographics).join(runs).where(runs.c.study_id == study_id, runs.c.mode == mode)
    return {row.run_id: row.facts for row in conn.execute(query.order_by(demographics.c.run_id))}
