"""The log of every run, including answers that came second."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

import orjson

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.runs.events import Event
from causelab.store import events as event_log
from causelab.store import reading


def events(selection: Selection) -> Table:
    reported = c.declared([Event])
    values = attrgetter(*(column.name for column in reported))
    # The events of a batch share their time.
    timestamp = lru_cache(1)(c.timestamp)

    def rows() -> Iterator[Sequence[object]]:
        for page in selection.pages(everyone=True):
            starts = {run.id: c.run_values(selection, run, everyone=True) for run in page}
            steps = {run.id: selection.version_of(run).study.steps for run in page}
            keys = {
                id_: orjson.loads(text)
                for id_, text in reading.step_keys(selection.conn, list(starts)).items()
            }
            for event in event_log.of_runs(selection.conn, list(starts)):
                key = {} if event.step is None else keys[event.run_id][event.step]
                if event.kind == "answer" and "questions" in key:
                    data = steps[event.run_id][key["step"]].readable(key, orjson.loads(event.data))
                    event = event._replace(data=orjson.dumps(data).decode())
                yield (
                    *starts[event.run_id],
                    timestamp(event.received_at),
                    event.stands,
                    key.get("step"),
                    *values(event),
                )

    columns = [
        *c.run_columns(selection, everyone=True),
        Column("received_at", "time", "When the server stored the event."),
        Column("stands", "boolean", "Whether this is the answer that counts for its step."),
        Column("step_name", "string", "The step's name in the study file."),
        *reported,
    ]
    return Table(columns, rows())
