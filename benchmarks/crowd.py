"""A large study in seconds, by copying a few runs. For measuring only: the cells' tallies are not kept."""

from sqlalchemy import ColumnElement, Table, Text, cast, func, insert, select

from causelab.lab import Lab
from causelab.store.tables import events, plans, runs


def multiply(lab: Lab, study_id: int, people: int) -> None:
    """Copy the runs of the lab's only study, with their plans and events, until there are `people`."""
    with lab.db.write() as conn:
        while (have := conn.scalar(select(func.max(runs.c.id)).filter_by(study_id=study_id)) or 0) < people:
            assert have, "There is no run to copy."
            new, last = runs.c.id + have, people - have
            name = "p" + cast(new + 10**9, Text)
            changes: list[tuple[Table, str, dict[str, ColumnElement[object]]]] = [
                (runs, "id", {"id": new, "token": name, "participant": name}),
                *((table, "run_id", {"run_id": table.c.run_id + have}) for table in (plans, events)),
            ]
            for table, key, changed in changes:
                copies = select(*(changed.get(column.name, column) for column in table.c))
                conn.execute(insert(table).from_select(table.c.keys(), copies.where(table.c[key] <= last)))
