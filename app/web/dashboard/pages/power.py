"""How many people the draft needs, and which models it tells apart. The page fetches each slow part."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from flask import render_template, request

from causelab.errors import UserError
from causelab.lab import lifecycle
from causelab.lab.accounts import roles
from causelab.planning.cost import Price
from causelab.planning.pilot import pilot
from causelab.planning.power import PowerAnalysis, Simulation
from causelab.planning.sample import ratings_per_person
from causelab.results.selection import select
from causelab.store import monitoring, studies
from causelab.store.studies import StoredStudy
from causelab.study import catalog
from causelab.study.assumptions import Choices, Means, assume, published_elsewhere
from causelab.study.design import Design
from causelab.study.evidence import Evidence
from causelab.study.loading import load
from causelab.study.originals import questions_published
from causelab.web.context import lab
from causelab.web.dashboard.choices import whole_number
from causelab.web.dashboard.plots import Frame
from causelab.web.dashboard.routing import study_route
from causelab.web.dashboard.visitor import user

MOST_RATINGS = 6000
"""In one simulated experiment, so that a request takes seconds at most."""
MOST_PEOPLE = 2000
MEANS: dict[str, Means] = {name: name for name in get_args(Means)}


def _number(name: str) -> float | None:
    text = request.args.get(name, "").strip()
    try:
        return float(text) if text else None
    except ValueError:
        raise UserError(f"`{name}` must be a number, such as 0.8.") from None


def _pilots() -> dict[str, StoredStudy]:
    """The visitor's studies that have live runs."""
    with lab().db.read() as conn:
        held, counted = roles.of_user(conn, user()), monitoring.counted_per_study(conn)
        return {each.name: each for each in studies.every(conn) if each.id in held and counted.get(each.id)}


def _evidence() -> dict[str, Evidence] | None:
    kind, _, name = request.args.get("calibration", "").partition(":")
    if kind == "published" and name in catalog.names():
        return published_elsewhere(load(catalog.source(name)))
    if kind == "pilot" and (study := _pilots().get(name)):
        with select(lab(), study.id) as selection:
            return pilot(selection)
    if kind:
        raise UserError("Calibrate on a built-in study, or on one of your own that has participants.")
    return None


@dataclass
class Asked:
    """What the address asks about a draft."""

    design: Design

    @classmethod
    def about(cls, study: StoredStudy) -> "Asked":
        with lab().db.read() as conn:
            return cls(lifecycle.draft_design(conn, study))

    @cached_property
    def choices(self) -> Choices:
        model = request.args.get("model") or None
        means = MEANS.get(request.args.get("means", ""))
        return Choices(_evidence(), model, means, *map(_number, ("slope", "sd", "correlation")))

    @cached_property
    def analysis(self) -> PowerAnalysis:
        return PowerAnalysis(self.design, assume(self.design, self.choices), Simulation())

    @cached_property
    def most(self) -> int:
        each = ratings_per_person(self.design, list(assume(self.design, Choices({})).values()))
        return min(MOST_PEOPLE, int(MOST_RATINGS / max(each, 1)))

    @cached_property
    def n(self) -> int:
        n = whole_number(request.args, "n") or min(self.design.study.target, self.most)
        if n > self.most:
            raise UserError(
                f"This page simulates up to {self.most:,} people. For more, use `causelab power`."
            )
        return n

    @cached_property
    def wanted(self) -> float:
        wanted = _number("wanted")
        return 0.9 if wanted is None else wanted

    @cached_property
    def price(self) -> Price:
        return Price.of(self.design, _number("reward"), _number("fee"))


@study_route("/power", "analyst")
def power(study: StoredStudy) -> tuple[str, int]:
    # It loads pandas, which a process that only serves participants never needs.
    from causelab.planning import recovery

    asked, error = Asked.about(study), ""
    design = asked.design
    try:
        asked.analysis.check(asked.n, asked.wanted)
        price = asked.price
    except UserError as problem:
        error, price = str(problem), None
    ratings = design.study.ratings
    calibrations = {f"pilot:{name}": f"Participants of {name}" for name in _pilots()} | {
        f"published:{name}": f"Published {name}"
        for name in catalog.names()
        if ratings.keys() & questions_published(name)
    }
    models = dict.fromkeys(model for rating in ratings.values() for model in rating.models)
    page = {"error": error, "price": price, "calibrations": calibrations, "models": list(models)}
    html = render_template("dashboard/power.html", asked=asked, rivals=recovery.rivals(design), **page)
    return html, 400 if error and request.args else 200


@study_route("/power/curves", "analyst")
def power_curves(study: StoredStudy) -> str:
    asked = Asked.about(study)
    sizes = asked.analysis.curve(asked.n)
    curves = {effect: [asked.analysis.at(n)[effect] for n in sizes] for effect in asked.analysis.effects}
    frame = Frame(290, 140, sizes[-1], 1)
    return render_template(
        "dashboard/power_curves.html", asked=asked, sizes=sizes, curves=curves, frame=frame
    )


@study_route("/power/samples", "analyst")
def power_samples(study: StoredStudy) -> str:
    asked = Asked.about(study)
    sizes = {e: asked.analysis.smallest(e, asked.wanted, asked.most) for e in asked.analysis.effects}
    return render_template("dashboard/power_samples.html", asked=asked, sizes=sizes)


@study_route("/power/recovery", "analyst")
def model_recovery(study: StoredStudy) -> str:
    from causelab.planning import recovery

    asked = Asked.about(study)
    question, models = recovery.contest(asked.design, request.args.get("question"), ())
    found = recovery.recover(asked.design, question, models, asked.n, asked.choices, Simulation())
    return render_template("dashboard/power_recovery.html", found=found, asked=asked)
