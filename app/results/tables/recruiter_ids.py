"""Who is behind each run. It is kept out of `TABLES`, so that nothing that lists those can leak it."""

from collections.abc import Iterator, Sequence

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.store import reading


def recruiter_ids(selection: Selection) -> Table:
    def rows() -> Iterator[Sequence[object]]:
        for page in selection.pages(everyone=True):
            known = reading.identities_of(selection.conn, [run.id for run in page])
            for run in page:
                source, person, session, study = known[run.id]
                # Any other session or anonymous id is only the key with which a browser comes back.
                ids = (None if source == "anonymous" else person, session if source == "prolific" else None)
                yield *c.run_values(selection, run, everyone=True), source, *ids, study

    columns = [
        *c.run_columns(selection, everyone=True),
        Column("source", "string", "Where the person came from: prolific, other or anonymous."),
        Column("recruiter_id", "string", "The recruiter's id for the person."),
        Column("submission_id", "string", "Prolific's id for the submission."),
        Column("recruiter_study", "string", "Prolific's id for the study."),
    ]
    return Table(columns, rows())
