"""What a request chooses: a mode, a page, a number."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from flask import g, request

from causelab.errors import UserError
from causelab.results.selection import Filters, Selection, select
from causelab.store import reading
from causelab.store.studies import StoredStudy
from causelab.web.context import lab

PAGE_SIZE = 50


@contextmanager
def selected(study: StoredStudy, filters: Filters | None = None) -> Iterator[Selection]:
    """The runs that the address asks for: by default the live ones. The tabs keep its mode."""
    filters = filters or Filters.parse(request.args.get("mode"), request.args.getlist("version"), ())
    with select(lab(), study.id, *filters) as selection:
        g.mode = selection.mode
        g.runs_per_mode = reading.runs_per_mode(selection.conn, study.id)
        yield selection


def whole_number(values: Mapping[str, str], name: str, default: int | None = None) -> int | None:
    text = values.get(name, "").strip()
    if not text:
        return default
    if not (text.isascii() and text.isdigit() and len(text) <= 9):
        raise UserError(f"`{name}` must be a whole number of at most 9 digits.")
    return int(text)


@dataclass(frozen=True)
class Page:
    """The part of a long list that the address asks for."""

    total: int
    size: int = PAGE_SIZE

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def number(self) -> int:
        return min(whole_number(request.args, "page") or 1, self.last)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size
