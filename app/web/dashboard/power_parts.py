"""The parts of the Power page. Each runs as a job, for the draft of `g.study` and what the address asks."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from flask import g, render_template, request

from causelab import jobs
from causelab.errors import UserError
from causelab.lab import lifecycle
from causelab.planning.cost import Price
from causelab.planning.pilot import pilot
from causelab.planning.power import PowerAnalysis, Simulation
from causelab.planning.sample import ratings_per_person
from causelab.results.selection import select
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

MOST_RATINGS = 6000
"""In one simulated experiment, so that a page takes seconds at most."""
MOST_PEOPLE = 2000
MEANS: dict[str, Means] = {name: name for name in get_args(Means)}


def _number(name: str) -> float | None:
    text = request.args.get(name, "").strip()
    try:
        return float(text) if text else None
    except ValueError:
        raise UserError(f"`{name}` must be a number, such as 0.8.") from None


def _evidence(chosen_pilot: StoredStudy | None) -> dict[str, Evidence] | None:
    kind, _, name = request.args.get("calibration", "").partition(":")
    if kind == "published" and name in catalog.names():
        return published_elsewhere(load(catalog.source(name)))
    if chosen_pilot:
        with select(lab(), chosen_pilot.id) as selection:
            return pilot(selection)
    if kind:
        raise UserError("Calibrate on a built-in study, or on one of your own that has participants.")
    return None


@dataclass
class Asked:
    """What the address asks about a draft."""

    design: Design
    pilot: StoredStudy | None

    @classmethod
    def about(cls, study: StoredStudy, pilot: StoredStudy | None) -> "Asked":
        with lab().db.read() as conn:
            return cls(lifecycle.draft_design(conn, study), pilot)

    @cached_property
    def choices(self) -> Choices:
        model = request.args.get("model") or None
        means = MEANS.get(request.args.get("means", ""))
        return Choices(_evidence(self.pilot), model, means, *map(_number, ("slope", "sd", "correlation")))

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


def outline(pilot: StoredStudy | None, pilots: list[str]) -> tuple[str, bool]:
    """The form and the assumptions, and whether what was asked can be simulated."""
    # It loads pandas, which only a job's process needs.
    from causelab.planning import recovery

    asked, error = Asked.about(g.study, pilot), ""
    design = asked.design
    try:
        asked.analysis.check(asked.n, asked.wanted)
        price = asked.price
    except UserError as problem:
        error, price = str(problem), None
    ratings = design.study.ratings
    calibrations = {f"pilot:{name}": f"Participants of {name}" for name in pilots} | {
        f"published:{name}": f"Published {name}"
        for name in catalog.names()
        if ratings.keys() & questions_published(name)
    }
    models = dict.fromkeys(model for rating in ratings.values() for model in rating.models)
    page = {"error": error, "price": price, "calibrations": calibrations, "models": list(models)}
    html = render_template(
        "dashboard/power_outline.html", asked=asked, rivals=recovery.rivals(design), **page
    )
    return html, not error


def curves(pilot: StoredStudy | None) -> str:
    asked = Asked.about(g.study, pilot)
    sizes = asked.analysis.curve(asked.n)
    powers = [asked.analysis.at(n) for n in jobs.counting(sizes, "sample sizes")]
    lines = {effect: [each[effect] for each in powers] for effect in asked.analysis.effects}
    frame = Frame(290, 140, sizes[-1], 1)
    return render_template("dashboard/power_curves.html", asked=asked, sizes=sizes, curves=lines, frame=frame)


def samples(pilot: StoredStudy | None) -> str:
    asked = Asked.about(g.study, pilot)
    effects = jobs.counting(list(asked.analysis.effects), "effects")
    sizes = {effect: asked.analysis.smallest(effect, asked.wanted, asked.most) for effect in effects}
    return render_template("dashboard/power_samples.html", asked=asked, sizes=sizes)


def recovered(pilot: StoredStudy | None) -> str:
    from causelab.planning import recovery

    asked = Asked.about(g.study, pilot)
    question, models = recovery.contest(asked.design, request.args.get("question"), ())
    found = recovery.recover(asked.design, question, models, asked.n, asked.choices, Simulation())
    return render_template("dashboard/power_recovery.html", found=found, asked=asked)
