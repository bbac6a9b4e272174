"""What the draft amounts to: its cells, predictions and one person's schedule. Previews start here."""

import secrets
from itertools import groupby, islice

from flask import Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from causelab import jobs
from causelab.errors import UserError
from causelab.lab import lifecycle, passes
from causelab.runs.enrol import enrol
from causelab.store.identities import Identity
from causelab.store.studies import StoredStudy
from causelab.study.design import Design
from causelab.study.occasion import Occasion
from causelab.study.plan import build_plan
from causelab.web.context import lab
from causelab.web.dashboard.choices import Page, whole_number
from causelab.web.dashboard.routing import study_route

CELLS_A_PAGE = 100


def _draft(study: StoredStudy) -> Design:
    with lab().db.read() as conn:
        return lifecycle.draft_design(conn, study)


def _predictions(draft: Design) -> object:
    # It loads pandas and matplotlib, which only a job's process needs.
    from causelab.results.outlook import predictions

    return predictions(draft)


def _latency_figure(draft: Design) -> bytes | None:
    from causelab.results.outlook import latency_figure

    return latency_figure(draft)


@study_route("/design", "analyst")
def design(study: StoredStudy) -> str:
    draft = _draft(study)
    page = Page(len(draft.cells), CELLS_A_PAGE)
    return render_template(
        "dashboard/design.html",
        design=draft,
        cells=islice(draft.cells, page.offset, page.offset + page.size),
        page=page,
        predictions=jobs.run(jobs.Job("Computing the predictions", _predictions, (draft,), quick=True)),
        has_latencies=bool(draft.stage(1).task.latency_curves()),
    )


@study_route("/design/latencies.svg", "analyst")
def latencies(study: StoredStudy) -> Response:
    figure = jobs.run(jobs.Job("Drawing the latencies", _latency_figure, (_draft(study),), quick=True))
    # A chart's own styles are inline, which is harmless in a picture.
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    return Response(figure or abort(404), mimetype="image/svg+xml", headers=headers)


@study_route("/design/cells/<int:cell>", "analyst")
def schedule(study: StoredStudy, cell: int) -> str:
    draft, seed = _draft(study), whole_number(request.args, "seed") or 1
    if not 1 <= cell <= len(draft.cells):
        abort(404, f"The draft's cells are numbered from 1 to {len(draft.cells)}.")
    plan = build_plan(draft, cell, seed)
    blocks = groupby(
        enumerate(plan.keys),
        lambda step: (step[1]["step"], Occasion.of_key(step[1], 0), "feedback" in step[1]),
    )
    return render_template(
        "dashboard/schedule.html",
        design=draft,
        cell=draft.cell(cell),
        seed=seed,
        blocks=[list(block) for _, block in blocks],
        plan=plan,
        occasion=Occasion.of_key,
    )


@study_route("/design/preview", "editor", "POST")
def preview(study: StoredStudy) -> ResponseReturnValue:
    """Show the draft from its consent page or, with `start`, from that step of the schedule with `seed`."""
    cell, start, seed = (whole_number(request.form, key) for key in ("cell", "start", "seed"))
    admitted = passes.for_preview(lifecycle.freeze(lab(), study), cell)
    if start is None:
        page = url_for("participant.consent_page", name=study.name)
        return redirect(f"{page}?pass={passes.sign(study, admitted)}", 303)
    visit = secrets.token_hex(16)
    run = enrol(lab(), study.id, Identity("anonymous", visit, visit), admitted, seed)
    if start >= len(run.answered):
        raise UserError(
            f"This schedule has {len(run.answered)} steps. Reload the page: the draft may have changed."
        )
    return redirect(url_for("participant.run_page", token=run.token, start=start), 303)
