"""Enrolment and saving with 100 stored runs and with 100,000, all in the study that is being entered.

    python -m benchmarks.growth [--quick] [--databases SQLite PostgreSQL]

The stored runs are copies of 100 real ones, with their plans and events. Two servers run side by side and are
measured in turns, so that the machine's changes of speed fall on both. Needs 3 GB of temporary disk space.
"""

import uvloop
from sqlalchemy import ColumnElement, Table, func, insert, select, text, update

from benchmarks.load import report
from benchmarks.load.client import Timings, crowd
from benchmarks.load.contenders import causelab_serving
from causelab.lab import Lab
from causelab.store import tables

FIRST, TURNS, PEOPLE_A_TURN = 100, 10, 5


def multiply(lab: Lab, total: int) -> None:
    """Copy the runs, whose ids are 1 to FIRST, until there are `total`."""
    stored = FIRST
    while stored < total:
        count = min(stored, total - stored, 10_000)
        with lab.db.write() as conn:
            for table in (tables.runs, tables.plans, tables.identities, tables.events):
                originals = (
                    select(*_shifted(table, stored)).where(table.c[0] <= count).order_by(*table.primary_key)
                )
                conn.execute(insert(table).from_select(table.c.keys(), originals))
        stored += count
    with lab.db.write() as conn:
        fills, times = tables.fills, total // FIRST
        conn.execute(update(fills).values(counted=fills.c.counted * times, begun=fills.c.begun * times))
        if not lab.db.is_sqlite:
            conn.execute(select(func.setval("runs_id_seq", total)))
            conn.execute(text("ANALYZE; CHECKPOINT"))


def _shifted(table: Table, by: int) -> list[ColumnElement[object]]:
    key, *others = table.c
    unique = ("token", "participant", "person")
    return [key + by, *(column + f"-{by}" if column.name in unique else column for column in others)]


def main() -> None:
    options = report.arguments(__doc__)
    many = 5000 if options.quick else 100_000
    report.heading(
        *("Database", "Stored runs", "Entry p50, ms", f"Times that with {FIRST}"),
        *("Save p50, ms", f"Times that with {FIRST}", "Save p99, ms"),
    )
    for database in options.databases:
        with causelab_serving(database) as small, causelab_serving(database) as large:
            sizes = {FIRST: (small, Timings()), many: (large, Timings())}
            for size, (served, _) in sizes.items():
                uvloop.run(crowd(served.participant, FIRST, 10))
                multiply(served.lab, size)
                served.entries = Timings()
            for _ in range(TURNS):
                for served, saves in sizes.values():
                    saves.taken += uvloop.run(crowd(served.participant, PEOPLE_A_TURN, 1)).taken
            entry, save = small.entries.ms(50), sizes[FIRST][1].ms(50)
            for size, (served, saves) in sizes.items():
                entries = served.entries
                report.row(
                    *(database, f"{size:,}", entries.ms(50), entries.ms(50) / entry),
                    *(saves.ms(50), saves.ms(50) / save, saves.ms(99)),
                )


if __name__ == "__main__":
    main()
