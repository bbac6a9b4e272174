"""Statements about many rows at once, whose SQL is the same however many there are.

SQLAlchemy rewrites an `IN` at each call, and psycopg sends an `executemany` row by row.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import (
    JSON,
    ColumnClause,
    ColumnElement,
    Connection,
    Executable,
    Label,
    Result,
    TableValuedAlias,
    Text,
    bindparam,
    cast,
    column,
    func,
    select,
)

Among = Callable[[ColumnElement[Any], str], ColumnElement[bool]]
"""Whether a column's value is in the list that is given under a name."""


_AMONG: dict[str, Among] = {
    "sqlite": lambda own, name: own.in_(select(func.json_each(bindparam(name)).table_valued("value"))),
    "postgresql": lambda own, name: own == func.any(bindparam(name)),
}


class Lookup:
    """A query whose parameters are lists."""

    def __init__(self, query: Callable[[Among], Executable]) -> None:
        self._queries = {dialect: query(among) for dialect, among in _AMONG.items()}

    def __call__(self, conn: Connection, **lists: Collection[object]) -> Result[*tuple[Any, ...]]:
        given: dict[str, object] = {name: list(values) for name, values in lists.items()}
        if conn.dialect.name == "sqlite":
            given = {name: orjson.dumps(values).decode() for name, values in given.items()}
        return conn.execute(self._queries[conn.dialect.name], given)


class Change:
    """Writes rows with these columns: on SQLite by `each` for every one, and on PostgreSQL all at once."""

    def __init__(
        self,
        columns: Iterable[ColumnClause[Any] | Label[Any]],
        each: Executable,
        whole: Callable[[TableValuedAlias], Executable],
    ) -> None:
        rows = func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
        given = rows.table_valued(*(column(own.name, own.type) for own in columns))
        self._each, self._whole = each, whole(given.render_derived(with_types=True))

    def __call__(self, conn: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if rows and conn.dialect.name == "sqlite":
            conn.execute(self._each, rows)
        elif rows:
            conn.execute(self._whole, {"rows": orjson.dumps(rows).decode()})
