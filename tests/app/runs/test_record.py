import json
from copy import deepcopy
from random import Random

import pytest

from causelab.runs.events import EventError
from causelab.store.events import of_runs
from tests.support import both_databases
from tests.support.clock import pass_time
from tests.support.people import consent, note, script, send
from tests.support.studies import TINY, opened, rows

QUIZ, TRIAL, TEST, ABOUT = 2, 4, 7, 8
ATTENTION = {
    "type": "choice",
    "text": "Choose green.",
    "options": {"red": "Red", "green": "Green"},
    "correct": "green",
}
WITH_ATTENTION = {"test": {"questions": TINY["steps"]["test"]["questions"] | {"colour": ATTENTION}}}


def begin(lab, **keys):
    study = opened(lab, **keys)
    token = consent(lab, study).token
    return study, token, script(lab, token)


def answering(event, **answers):
    changed = deepcopy(event)
    changed["data"]["answers"] |= answers
    return changed


def wrong_round(log, number):
    right = log[QUIZ + 1]
    return answering(right, crew="1" if right["data"]["answers"]["crew"] != "1" else "2") | {"load": number}


@both_databases
@pytest.mark.parametrize("seed", range(3))
def test_repeated_and_reordered_events_are_each_stored_once(lab, seed):
    study, token, log = begin(lab)
    rng = Random(seed)
    traffic = rng.sample(log * 3, 3 * len(log))
    while traffic:
        size = rng.randint(1, 5)
        run, traffic = send(lab, token, traffic[:size]), traffic[size:]
    assert run.status == "completed"
    with lab.db.read() as conn:
        stored = {event.seq: json.loads(event.data) for event in of_runs(conn, [run.id])}
    assert stored == {event["seq"]: event["data"] for event in log}
    assert len(rows(lab, study, "events")) == len(log)


def test_a_run_with_a_gap_cannot_complete(lab):
    _, token, log = begin(lab)
    run = send(lab, token, log[: TRIAL + 1] + log[TRIAL + 2 :])
    assert (run.status, run.answered, run.last_step) == ("active", "111101111", "first_flights")
    assert send(lab, token, [log[TRIAL + 1]]).status == "completed"


@both_databases
def test_an_old_conflicting_or_empty_save_changes_nothing(lab):
    study, token, log = begin(lab)
    log[TEST + 1] = answering(log[TEST + 1], singular=3)
    send(lab, token, log)
    before = rows(lab, study, "events"), rows(lab, study, "participants")
    for batch in ([], log[:2], [answering(log[TEST + 1], singular=9)]):
        send(lab, token, batch)
    assert (rows(lab, study, "events"), rows(lab, study, "participants")) == before


def test_the_first_answer_stands_and_a_second_tabs_is_kept_aside(lab):
    study, token, log = begin(lab)
    send(lab, token, [answering(log[TEST + 1], singular=3) | {"load": 1}])
    log[TEST + 1] = answering(log[TEST + 1], singular=9)
    send(lab, token, log)
    assert [row["rating"] for row in rows(lab, study, "ratings")] == [3]
    kept = [row for row in rows(lab, study, "events") if row["step"] == TEST]
    assert [(row["stands"], json.loads(row["data"])["answers"]["singular"]) for row in kept] == [
        (True, 3),
        (False, 9),
    ]


@pytest.mark.parametrize(
    ("step", "change", "cause"),
    [
        (TEST, {"answers": {"singular": 11}}, "'singular' must be between 0 and 10"),
        (TEST, {"answers": {"singular": 2.5}}, "must be in steps of 1"),
        (TEST, {"answers": {"singular": True}}, "must be a number"),
        (TEST, {"answers": {"singular": float("nan")}}, "must be between"),
        (TEST, {"answers": {}}, "'singular' needs an answer"),
        (TEST, {"answers": {"singular": 1, "extra": 1}}, "no question 'extra'"),
        (ABOUT, {"answers": {"age": 3}}, "'age' must be between 18 and 110"),
        (ABOUT, {"answers": {"gender": "9"}}, "must be one of the options"),
        (ABOUT, {"answers": {"comments": "x" * 2001}}, "at most 2000 characters"),
        (ABOUT, {"answers": {"comments": ["x"]}}, "must be text"),
        (TRIAL, {"shown_ms": -1}, "shown_ms"),
        (TRIAL, {"shown_ms": float("inf")}, "shown_ms"),
        (TRIAL, {"planned_ms": 1}, "planned_ms: Extra inputs"),
        (0, {"spent_ms": "long"}, "spent_ms"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause_and_nothing_is_stored(lab, step, change, cause):
    study, token, log = begin(lab)
    log[step + 1]["data"] |= change
    with pytest.raises(EventError, match=cause) as caught:
        send(lab, token, log)
    assert caught.value.index == step + 1
    assert rows(lab, study, "events") == []


def test_the_quiz_is_marked_and_the_last_failed_round_frees_the_cell(lab):
    study, token, log = begin(lab)
    for number in (1, 2, 3):
        send(lab, token, [wrong_round(log, number)])
        run = send(lab, token, [wrong_round(log, number)])
        assert (run.status, run.wrong, run.tries, run.answered[QUIZ]) == ("active", 1, {"2": number}, "0")
    assert send(lab, token, [wrong_round(log, 4)]).status == "failed_comprehension"
    assert send(lab, token, log).status == "failed_comprehension"
    assert {consent(lab, study).cell for _ in range(2)} == {1, 2}


def test_a_quiz_passed_on_the_second_round_lets_the_run_complete(lab):
    study, token, log = begin(lab)
    send(lab, token, [wrong_round(log, 1), *log])
    (person,) = rows(lab, study, "participants")
    assert (person["status"], person["failed_rounds"]) == ("completed", 1)


def test_signs_of_poor_quality_are_flags_and_never_rejections(lab):
    study, token, log = begin(lab, steps=WITH_ATTENTION)
    log[0]["data"]["automated"] = True
    log[TRIAL + 1]["data"]["shown_ms"] += 40
    log[TEST + 1] = answering(log[TEST + 1], colour="1")
    notes = [
        note("blur"),
        note("blur"),
        note("paste", characters=9),
        note("interrupt", TRIAL, reason="hidden"),
    ]
    send(lab, token, notes + log)
    (person,) = rows(lab, study, "participants")
    expected = {"automated": 1, "too_fast": 1, "focus_losses": 2, "pastes": 1, "interruptions": 1}
    expected |= {"mistimed_trials": 1, "failed_attention": 1, "status": "completed", "analysed": True}
    assert {name: person[name] for name in expected} == expected


def test_a_steady_person_is_not_flagged_as_too_fast(lab, monkeypatch):
    study, token, log = begin(lab)
    pass_time(monkeypatch, 2)
    send(lab, token, log)
    assert rows(lab, study, "participants")[0]["too_fast"] == 0


def test_an_exclusion_rule_frees_the_cell_but_the_run_still_completes(lab):
    study, token, log = begin(lab, target=2, exclude={"focus_losses": 2})
    run = send(lab, token, [note("blur"), note("blur"), *log])
    assert (run.status, run.excluded) == ("completed", "rule: focus_losses at least 2")
    assert rows(lab, study, "ratings") == []
    assert {consent(lab, study).cell for _ in range(2)} == {1, 2}


def test_a_study_can_end_a_run_at_a_failed_attention_check(lab):
    _, token, log = begin(lab, steps=WITH_ATTENTION, end_after_failed_attention=1)
    log[TEST + 1] = answering(log[TEST + 1], colour="1")
    assert send(lab, token, log).status == "failed_attention"
