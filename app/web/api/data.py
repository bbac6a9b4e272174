"""What participants did: tables, and the models' fits to them. Each request is logged."""

from flask import Response
from pydantic import ConfigDict

from causelab.lab.tokens import Token
from causelab.results.formats import FORMATS
from causelab.results.selection import Filters, select
from causelab.results.tables import ALL, DESCRIPTIONS, TABLES
from causelab.store import audit
from causelab.store.runs import Mode
from causelab.store.studies import StoredStudy
from causelab.web.api.endpoint import DESIGN, STATUS, STUDY, Endpoint, Parameter, Reply, readable
from causelab.web.background import data_state, in_background
from causelab.web.context import lab
from causelab.web.downloads import download, requested_filters


class Fit(Reply):
    """Further fields hold the report's other measures, such as `r_low`, `r_high` and `bic`."""

    model_config = ConfigDict(extra="allow")

    question: str
    model: str
    n: int | None
    r: float | None
    """The correlation of predictions with mean scores. Null where it is undefined."""
    r_squared: float | None
    rmse: float | None


class Fits(Reply):
    mode: Mode
    versions: list[int]
    fits: list[Fit]
    notes: list[str]
    """Which runs are left out for their design or mode."""


def table(token: Token, name: str, table: str, form: str) -> Response:
    """One of a study's tables, as a file."""
    return download(readable(token, name), table, form, token.actor)


def fits(token: Token, name: str) -> Fits:
    """The report's fit of each model to each question."""
    study, filters = readable(token, name), requested_filters()
    found = in_background(f"Fitting the models of {name}", _fits, study, filters, state=data_state(study))
    with lab().db.write() as conn:
        audit.log(conn, token.actor, study.id, audit.EXPORTED, f"fits; {filters}")
    return found


def _fits(study: StoredStudy, filters: Filters) -> Fits:
    from causelab.results.report import build_report

    with select(lab(), study.id, *filters) as selection:
        report, notes = build_report(selection), selection.left_out()
    rows = [Fit(**row) for row in report.fit_rows()]
    return Fits(mode=filters.mode, versions=list(report.versions), fits=rows, notes=notes)


_NAMES = [*TABLES, ALL]
_FILE = {
    "table": Parameter("\n".join(f"- `{name}`: {DESCRIPTIONS[name]}" for name in _NAMES), {"enum": _NAMES}),
    "form": Parameter(
        "The format. `all` takes psychds or xlsx, and only `all` takes psychds.", {"enum": [*FORMATS]}
    ),
}
ENDPOINTS = [
    Endpoint(
        "table",
        "/studies/<name>/<table>.<form>",
        table,
        STUDY | _FILE | DESIGN | STATUS,
        [known.media_type for known in FORMATS.values()],
    ),
    Endpoint("fits", "/studies/<name>/fits", fits, STUDY | DESIGN),
]
