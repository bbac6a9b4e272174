"""Exports say what happened. The people here are scripted."""

import json
import re
import time

import pytest

from causelab.results.timeline import timeline
from causelab.runs import review
from causelab.store import events, runs
from tests.support import both_databases
from tests.support.people import complete, consent, note, script, send, step_keys, stored_run
from tests.support.studies import opened, rows

QUIZ = 2


def test_asked_link_is_the_link_that_the_question_named(lab):
    middles = {"middles": dict.fromkeys(["HSB", "BHS", "BSH", "SHB", "SBH"])}
    study = opened(lab, "interpolation-4", target=12, counterbalance=middles)
    people = {run.participant: run for run in (complete(lab, study) for _ in range(12))}
    starts = ["the NX4 mutation", "Hepatinosis", "Bacillitis", "Sterolosis"]
    for table in ("participants", "ratings", "wide"):
        for row in rows(lab, study, table):
            with lab.db.read() as conn:
                asked = runs.shown_plan(conn, people[row["participant"]].id)["steps"][-2]["questions"][0][
                    "html"
                ]
            parent = re.search("</strong> (.*) to have", asked)[1]
            assert int(row["asked_link"]) == 1 + starts.index(parent)


def wrong_try(lab, token):
    """An answer to the quiz that picks the fire for the first question."""
    keys, right = step_keys(lab, token), script(lab, token)[QUIZ + 1]["data"]
    fire = str(keys[QUIZ]["questions"]["crew"]["options"].index("fire") + 1)
    return note("answer", QUIZ, spent_ms=1, answers=right["answers"] | {"crew": fire})


def test_the_events_and_the_timeline_name_the_options_of_the_quiz(lab):
    study = opened(lab)
    run = consent(lab, study)
    send(lab, run.token, [wrong_try(lab, run.token), *script(lab, run.token)])
    tries = [json.loads(row["data"])["answers"] for row in rows(lab, study, "events") if row["step"] == QUIZ]
    assert [(each["crew"], each["attend"]) for each in tries] == [("fire", "time"), ("pigeon", "time")]
    with lab.db.read() as conn:
        design, logged = lab.version(conn, run.version_id).design, events.of_runs(conn, [run.id])
    moments = timeline(design, run, step_keys(lab, run.token), logged)
    assert [each.details["crew"] for each in moments if each.step == "check"] == ["fire", "pigeon"]


def test_the_codebook_says_when_a_score_runs_against_its_models(lab):
    book = rows(lab, opened(lab, "timed-tables"), "codebook")
    described = [row["description"] for row in book if "rate_power" in row["column"]]
    assert len(described) == 19
    assert all("runs against it: 1 predicts a score of 0, and -1 one of 1" in text for text in described)


@both_databases
@pytest.mark.parametrize(("silent", "status"), [(False, "unfinished"), (True, "dropped")])
def test_erasing_an_unfinished_run_invents_no_ending(lab, client, silent, status):
    study = opened(lab)
    run = consent(lab, study)
    log = script(lab, run.token)
    if silent:
        with lab.db.write() as conn:
            run.lease_until = time.time() - 1
            runs.save(conn, run)
    review.erase(lab, run.id, "test")
    review.include(lab, run.id, "test")
    reply = client.post(f"/r/{run.token}/events", json={"events": log})
    assert reply.json["ending"]["name"] == "withdrawn"
    [row] = rows(lab, study, "participants")
    assert (row["status"], row["erased"], row["finished_at"], row["duration_s"]) == (status, True, None, None)


def test_withdrawing_after_a_failed_check_keeps_that_outcome(lab):
    study = opened(lab)
    token = consent(lab, study).token
    failed = send(lab, token, [wrong_try(lab, token) for _ in range(4)])
    send(lab, token, [note("withdraw")])
    run = stored_run(lab, token)
    assert (run.status, run.finished_at, run.erased) == ("failed_comprehension", failed.finished_at, True)
