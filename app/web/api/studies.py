"""Studies and their designs."""

from sqlalchemy import Connection

from causelab.lab.tokens import Token
from causelab.results.selection import MODES, Selection, select
from causelab.results.tables.columns import timestamp
from causelab.results.tables.questions import wording
from causelab.results.tables.ratings import defined
from causelab.store import reading, studies
from causelab.store.studies import State, StoredStudy
from causelab.web.api.endpoint import DESIGN, STUDY, Endpoint, Reply, readable
from causelab.web.context import lab
from causelab.web.downloads import requested_filters


class Version(Reply):
    number: int
    title: str
    fingerprint: str
    """Versions with the same fingerprint share a design, and are analysed together."""
    live: bool
    """Whether new participants get it."""
    created_at: str | None


class Study(Reply):
    name: str
    state: State
    runs: dict[str, int]
    """How many runs it has in each mode, whatever became of them."""
    versions: list[Version]


class Studies(Reply):
    studies: list[Study]


class Cell(Reply):
    cell: int
    condition: str
    levels: dict[str, str]


class Question(Reply):
    name: str
    type: str
    text: str
    models: list[str]
    """The models that it is scored against."""


class Design(Reply):
    version: int | None
    """Null while there is only a draft."""
    fingerprint: str
    paradigm: str | None
    target: int
    quota: int
    """Completed runs wanted in each cell."""
    factors: dict[str, list[str]]
    """The levels of each between-participant factor."""
    counterbalance: dict[str, list[str]]
    within: dict[str, list[str]]
    cells: list[Cell]
    questions: list[Question]


class Prediction(Cell):
    """One cell in one round. `levels` includes the within-participant factors."""

    models: dict[str, float | None]
    """Null where a model is undefined. A personal model has its value for a perfect observer."""


class Predictions(Reply):
    predictions: list[Prediction]


def _study(conn: Connection, study: StoredStudy) -> Study:
    versions = [
        Version(
            number=version.number,
            title=version.study.title,
            fingerprint=version.fingerprint,
            live=version.id == study.live_version_id,
            created_at=timestamp(version.created_at),
        )
        for version in Selection(lab(), conn, study).all_versions
    ]
    counts = reading.runs_per_mode(conn, study.id)
    runs: dict[str, int] = {mode: counts.get(mode, 0) for mode in MODES}
    return Study(name=study.name, state=study.state, runs=runs, versions=versions)


def every_study(token: Token) -> Studies:
    """The studies that the token may read."""
    with lab().db.read() as conn:
        return Studies(
            studies=[_study(conn, one) for one in studies.every(conn) if token.may_read(conn, one)]
        )


def one_study(token: Token, name: str) -> Study:
    """A study's state, versions and numbers of runs."""
    study = readable(token, name)
    with lab().db.read() as conn:
        return _study(conn, study)


def design(token: Token, name: str) -> Design:
    """A study's factors, cells and questions."""
    with select(lab(), readable(token, name).id, *requested_filters()) as selection:
        found, current = selection.design, selection.current
    study = found.study
    models = {question: rating.models for question, rating in study.ratings.items()}
    return Design(
        version=current.number if current else None,
        fingerprint=current.fingerprint if current else found.fingerprint,
        paradigm=study.paradigm,
        target=study.target,
        quota=found.quota,
        factors={factor: found.factors[factor] for factor in study.factors},
        counterbalance=found.counterbalancing,
        within={factor: found.factors[factor] for factor in study.within},
        cells=[
            Cell(cell=c.number, condition=c.condition, levels=dict(found.shown_levels(c.number)))
            for c in found.cells
        ],
        questions=[
            Question(name=key, type=question.type, text=wording(found, question), models=models.get(key, []))
            for key, question in study.questions.items()
        ],
    )


def predictions(token: Token, name: str) -> Predictions:
    """Every model's prediction for each cell and round of a study."""
    with select(lab(), readable(token, name).id, *requested_filters()) as selection:
        found = selection.design

    def models(cell: int, index: int) -> dict[str, float | None]:
        values = found.predictions(cell, index)
        return {**dict.fromkeys(values), **defined(values)}

    rows = [
        Prediction(
            cell=c.number,
            condition=c.condition,
            levels={**found.shown_levels(c.number), **own},
            models=models(c.number, i),
        )
        for c in found.cells
        for i, own in enumerate(found.rounds)
    ]
    return Predictions(predictions=rows)


ENDPOINTS = [
    Endpoint("studies", "/studies", every_study),
    Endpoint("study", "/studies/<name>", one_study, STUDY),
    Endpoint("design", "/studies/<name>/design", design, STUDY | DESIGN),
    Endpoint("predictions", "/studies/<name>/predictions", predictions, STUDY | DESIGN),
]
