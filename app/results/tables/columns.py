"""Tables and their columns, each declared with what the codebook says of it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Literal

from causelab.results.selection import MODES, Selection
from causelab.spec import Json, Reported
from causelab.store.runs import STATUSES, Run

Kind = Literal["string", "integer", "number", "boolean", "time", "json"]
"""The values of a `time` are ISO 8601 texts, and those of `json` are JSON texts."""


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    description: str
    levels: Sequence[str] = ()
    """Every value that it can have, if they are few."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What its levels stand for."""
    minimum: float | None = None
    maximum: float | None = None


class Table:
    """Rows can be read once, while their selection is open. A missing value is None."""

    def __init__(self, columns: Sequence[Column], rows: Iterator[Sequence[object]]) -> None:
        # A name from a study file, or one made of several, can equal another column's.
        self.names = distinct([column.name for column in columns])
        self.columns = [replace(column, name=name) for column, name in zip(columns, self.names, strict=True)]
        self.rows = rows


def distinct(names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
    """The names, with `_2`, `_3` and so on after any that is taken or came before."""
    wanted, used, result = set(names), set(taken), []
    for name in names:
        new, number = name, 1
        while new in used or (new != name and new in wanted):
            number += 1
            new = f"{name}_{number}"
        used.add(new)
        result.append(new)
    return result


def declared(models: Iterable[type[Reported]]) -> list[Column]:
    """Columns for the fields of the models that validate events."""
    fields: dict[str, list[Json]] = {}
    for model in dict.fromkeys(models):
        for name, schema in model.model_json_schema()["properties"].items():
            fields.setdefault(name, []).append(schema)
    return [_column(name, schemas) for name, schemas in fields.items()]


def _column(name: str, schemas: Sequence[Json]) -> Column:
    """Several kinds of step may declare one name, and then the column must hold the values of each."""
    options = [
        one for schema in schemas for one in schema.get("anyOf", [schema]) if one.get("type") != "null"
    ]
    types = frozenset(option.get("type") for option in options)
    kinds: tuple[Kind, ...] = ("string", "integer", "number", "boolean")
    fallback: Kind = "number" if types == {"integer", "number"} else "json"
    kind = next((kind for kind in kinds if types == {kind}), fallback)
    closed = kind == "string" and all("enum" in option for option in options)
    levels = list(dict.fromkeys(level for option in options for level in option["enum"])) if closed else []
    bounds = options[0] if len(options) == 1 else {}
    description = schemas[-1].get("description", "")
    return Column(name, kind, description, levels, {}, bounds.get("minimum"), bounds.get("maximum"))


def factor_columns(factors: Mapping[str, Sequence[str]]) -> list[Column]:
    return [
        Column(name, "string", f"The level of the factor {name}.", levels) for name, levels in factors.items()
    ]


STANDING = [
    Column(
        "status",
        "string",
        "How the run stands. Before its end, it is dropped once its lease lapses, or unfinished if it is "
        "excluded or erased.",
        STATUSES,
    ),
    Column("analysed", "boolean", "Whether the report analyses the run."),
]


RESPONSE_TIME = Column(
    "rt_ms", "number", "Milliseconds from when the question could be answered to the answer's last change."
)
SKIPPED = Column(
    "skipped",
    "boolean",
    "Whether an earlier answer skipped the question. One that was left empty has no row.",
)


def run_columns(selection: Selection, *, everyone: bool = False) -> list[Column]:
    """The columns that every table starts with; `run_values` fills them.

    A table of everyone, or of chosen statuses, also says which of its runs are analysed.
    """
    designs = [selection.design, *(version.design for version in selection.listed_versions if everyone)]
    conditions = list(dict.fromkeys(name for design in designs for name in design.conditions))
    return [
        Column("participant", "string", "A random name for the run. It is not the recruiter's id."),
        Column("mode", "string", "Whether a person took part, or this is a preview or simulated.", MODES),
        Column("version", "integer", "The version of the study that the run had."),
        Column("cell", "integer", "The row of the counterbalancing table."),
        Column("condition", "string", "The between-participant condition.", conditions),
        *(STANDING if everyone or selection.statuses else []),
    ]


def run_values(selection: Selection, run: Run, *, everyone: bool = False) -> tuple[object, ...]:
    values = run.participant, run.mode, selection.version_of(run).number, run.cell, run.condition
    if everyone or selection.statuses:
        return *values, run.status_at(selection.now), selection.analyses(run)
    return values


def timestamp(seconds: float | None) -> str | None:
    """ISO 8601, in UTC."""
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
