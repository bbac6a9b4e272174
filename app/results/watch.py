"""Follows the writing of a file: says how far it is, and stops it if a run in it is erased."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from causelab import jobs
from causelab.batching import batches
from causelab.errors import UserError
from causelab.results.formats import Contents
from causelab.results.selection import Selection
from causelab.results.tables.columns import Table
from causelab.store import reading

LOOK_SECONDS, ROWS_A_LOOK = 1, 200


class ErasedMeanwhileError(UserError):
    status = 409

    def __init__(self) -> None:
        super().__init__("Runs kept being erased while the file was written. Try again.")


class Watch:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._looked_at = selection, time.monotonic()
        self._erased = reading.erased(selection.conn, selection.study.id)

    def over(self, contents: Contents) -> Contents:
        """The same contents, whose rows raise ErasedMeanwhileError."""
        tables = {
            name: Table(table.columns, chain.from_iterable(self._batches(contents, name)))
            for name, table in contents.tables.items()
        }
        return replace(contents, tables=tables)

    def _batches(self, contents: Contents, name: str) -> Iterator[Sequence[Sequence[object]]]:
        share = list(contents.tables).index(name) / len(contents.tables) if len(contents.tables) > 1 else None
        for number, batch in enumerate(batches(contents.tables[name].rows, ROWS_A_LOOK)):
            jobs.progress(share, f"{name}, {number * ROWS_A_LOOK + len(batch):,} rows")
            if time.monotonic() - self._looked_at > LOOK_SECONDS:
                self.check()
            yield batch

    def check(self) -> None:
        """Raises ErasedMeanwhileError."""
        with self._selection.lab.db.read() as conn:
            if reading.erased(conn, self._selection.study.id) != self._erased:
                raise ErasedMeanwhileError
        self._looked_at = time.monotonic()
