"""How many people the draft needs, and which models it tells apart. The page fetches each slow part."""

from collections.abc import Callable
from typing import TypeVar

from flask import render_template, request
from markupsafe import Markup

from causelab.lab.accounts import roles
from causelab.store import monitoring, studies
from causelab.store.studies import StoredStudy
from causelab.web.background import data_state, in_background
from causelab.web.context import lab
from causelab.web.dashboard import power_parts
from causelab.web.dashboard.routing import study_route
from causelab.web.dashboard.visitor import user

T = TypeVar("T")


def _pilots() -> dict[str, StoredStudy]:
    """The visitor's studies that have live runs."""
    with lab().db.read() as conn:
        held, counted = roles.of_user(conn, user()), monitoring.counted_per_study(conn)
        return {each.name: each for each in studies.every(conn) if each.id in held and counted.get(each.id)}


def _part(label: str, part: Callable[..., T], *more: object, quick: bool = False) -> T:
    kind, _, name = request.args.get("calibration", "").partition(":")
    pilot = _pilots().get(name) if kind == "pilot" else None
    return in_background(label, part, pilot, *more, state=pilot and data_state(pilot), quick=quick)


@study_route("/power", "analyst")
def power(study: StoredStudy) -> tuple[str, int]:
    html, sound = _part("Working out the assumptions", power_parts.outline, list(_pilots()), quick=True)
    return render_template(
        "dashboard/power.html", outline=Markup(html)
    ), 200 if sound or not request.args else 400


@study_route("/power/curves", "analyst")
def power_curves(study: StoredStudy) -> str:
    return _part("Simulating power", power_parts.curves)


@study_route("/power/samples", "analyst")
def power_samples(study: StoredStudy) -> str:
    return _part("Finding the smallest samples", power_parts.samples)


@study_route("/power/recovery", "analyst")
def model_recovery(study: StoredStudy) -> str:
    return _part("Simulating model recovery", power_parts.recovered)
