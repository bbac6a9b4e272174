"""Live participants without a browser."""

import json
import secrets
from random import Random

from causelab.runs import events
from causelab.runs.enrol import enrol
from causelab.runs.record import record
from causelab.runs.simulation.person import Person
from causelab.store import runs
from causelab.store.identities import Identity
from causelab.study.assumptions import Choices, assume


def prolific_ids():
    """The parameters of a new person's link."""
    return {name: secrets.token_hex(12) for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")}


def consent(lab, study, ids=None):
    ids = ids or prolific_ids()
    return enrol(lab, study.id, Identity("prolific", ids["PROLIFIC_PID"], ids["SESSION_ID"], ids["STUDY_ID"]))


def stored_run(lab, token):
    with lab.db.read() as conn:
        return runs.with_token(conn, token)


def step_keys(lab, token):
    with lab.db.read() as conn:
        return runs.step_keys(conn, runs.with_token(conn, token).id)


def script(lab, token, seed=0):
    """The events of an attentive person: the page load, then the answer to step n at index n + 1."""
    run = stored_run(lab, token)
    with lab.db.read() as conn:
        design = lab.version(conn, run.version_id).design
    typical = assume(design, Choices({}))
    return list(
        Person(design, run.cell, step_keys(lab, token), typical, Random(f"{seed}{run.seed}")).events()
    )


def send(lab, token, batch):
    return record(lab, token, events.parse(json.dumps({"events": batch}).encode()))


def complete(lab, study, ids=None):
    """One more person takes the whole study. Returns their run."""
    token = consent(lab, study, ids).token
    return send(lab, token, script(lab, token))


def note(kind, step=None, **data):
    """An event from a page load of its own."""
    return {"load": secrets.randbits(40) + 1, "seq": 0, "kind": kind, "step": step, "at_ms": 1, "data": data}
