"""Sliders for a task, the models' predictions for it, and the study that it can become."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from causelab import jobs
from causelab.errors import UserError
from causelab.lab import ownership
from causelab.paradigms.explorers import explorers
from causelab.paradigms.explorers.base import Explorer, Setting
from causelab.planning import exploring
from causelab.planning.budget import USUAL_BUDGET
from causelab.spec import Json
from causelab.study.document import StudyError
from causelab.study.loading import load
from causelab.web.context import lab
from causelab.web.dashboard.choices import whole_number
from causelab.web.dashboard.plots import Frame
from causelab.web.dashboard.routing import done, route
from causelab.web.dashboard.visitor import user


@dataclass(frozen=True)
class State:
    """All that the page shows is in its address, so that it can be shared."""

    family: str
    explorer: Explorer
    setting: Setting
    kept: Sequence[Setting]

    @classmethod
    def of(cls, values: "MultiDict[str, str]") -> Self:
        family = values.get("family", "race")
        explorer = exploring.explorer_of(family)
        names, texts = [slider.name for slider in explorer.sliders], values.getlist("kept")
        exploring.labels(len(texts))
        kept = [dict(zip(names, text.split("_"), strict=False)) for text in texts]
        settings = [exploring.read_setting(explorer, each) for each in (values, *kept)]
        return cls(family, explorer, settings[0], settings[1:])

    def packed(self, setting: Setting) -> str:
        return "_".join(f"{setting[slider.name]:g}" for slider in self.explorer.sliders)

    def address(self, setting: Setting, kept: Sequence[Setting], anchor: str | None = None) -> str:
        query: Json = {name: f"{value:g}" for name, value in setting.items()}
        return url_for(
            ".explore", family=self.family, kept=[*map(self.packed, kept)], _anchor=anchor, **query
        )


def _figures(state: State) -> Json:
    try:
        task = exploring.task_of(state.explorer, state.setting)
    except UserError as error:
        return {"state": state, "refusal": str(error)}
    curves = state.explorer.curves(task)
    # A fixed latency has no density to scale by.
    highest = max((float(curve.y.max()) for curve in curves if curve.x.size > 1), default=1)
    end = max(float(curve.x[-1]) * (1.15 if curve.x.size == 1 else 1) for curve in curves)
    frame = Frame(640, 220, end, highest * 1.05)
    return {"state": state, "task": task, "values": task.predictions(), "curves": curves, "frame": frame}


def _page(state: State, error: str = "") -> str:
    tasks = [exploring.task_of(state.explorer, setting) for setting in state.kept]
    conditions = zip(exploring.labels(len(tasks)), state.kept, tasks, strict=True)
    page = {"explorers": explorers(), "conditions": list(conditions), "error": error, "usual": USUAL_BUDGET}
    return render_template("dashboard/explorer.html", **page, **_figures(state))


@route("/explore", "member")
def explore() -> ResponseReturnValue:
    state = State.of(request.args)
    if "keep" not in request.args:
        return _page(state)
    try:
        exploring.task_of(state.explorer, state.setting)
        exploring.labels(len(state.kept) + 1)
    except UserError as error:
        return _page(state, f"Nothing was kept. {error}"), 400
    return redirect(state.address(state.setting, [*state.kept, state.setting]), 303)


@route("/explore/figures", "member")
def explored_figures() -> str:
    """The part of the page that the sliders change."""
    return render_template("dashboard/explored.html", **_figures(State.of(request.args)))


def _best_settings(family: str, rivals: tuple[str, str], budget: Json) -> Sequence[Setting]:
    # It loads pandas, which only a job's process needs.
    from causelab.planning.search import Search

    return Search(exploring.explorer_of(family), rivals, **budget).ranked()[0].settings


@route("/explore/search", "member", "POST")
def search_designs() -> ResponseReturnValue:
    """Put the best design's conditions in place of those kept."""
    state, form = State.of(request.form), request.form
    rivals = form.get("first", ""), form.get("second", "")
    budget = {key: whole_number(form, key, usual) for key, usual in USUAL_BUDGET.items()}
    try:
        best = jobs.run(jobs.Job("Searching for a design", _best_settings, (state.family, rivals, budget)))
    except UserError as error:
        return _page(state, str(error)), 400
    return redirect(state.address(best[0], best, "conditions"), 303)


@route("/explore", "member", "POST")
def create_explored() -> ResponseReturnValue:
    """A draft with the conditions kept or, without any, with the sliders' setting."""
    state = State.of(request.form)
    try:
        source = exploring.study_source(state.explorer, state.kept or [state.setting], state.family)
        load(source)
        with lab().db.write() as conn:
            study = ownership.create(conn, user(), request.form.get("name", ""), state.family, source)
    except UserError as error:
        cause = error.problems[0].message if isinstance(error, StudyError) else str(error)
        return _page(state, f"No study was made. {cause}"), 400
    return done(
        "The study is ready as a draft. Read its texts before you open it.", ".design", name=study.name
    )
