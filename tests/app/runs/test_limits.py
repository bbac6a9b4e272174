"""Saves that share a commit, and what a script cannot do to a study."""

import json

import pytest

from causelab.errors import NotFoundError
from causelab.results.monitor import Monitor
from causelab.results.selection import select
from causelab.runs import allocation, enrol, events, record, recording
from causelab.runs.enrol import TurnedAwayError
from causelab.runs.events import EventError
from causelab.store import fills
from tests.support import both_databases
from tests.support.people import complete, consent, note, prolific_ids, script, send, stored_run
from tests.support.studies import opened


def together(lab, *saves):
    parsed = [(token, events.parse(json.dumps({"events": batch}).encode())) for token, batch in saves]
    return record.record_together(lab, parsed)


@both_databases
def test_saves_that_share_a_commit_each_have_their_own_outcome(lab):
    study = opened(lab)
    good, bad, leaving = (consent(lab, study).token for _ in range(3))
    answers = script(lab, good)
    outcomes = together(
        lab,
        (good, answers[:3]),
        (bad, [note("blur"), note("answer", 999)]),
        ("unknown", [note("blur")]),
        (leaving, script(lab, leaving)),
        (leaving, [note("withdraw")]),
        (leaving, [note("blur")]),
        (good, answers[1:]),
    )
    assert [type(outcome) for outcome in outcomes[1:3]] == [EventError, NotFoundError]
    stored = [stored_run(lab, token) for token in (good, bad, leaving)]
    assert [(run.status, run.erased, run.event_count) for run in stored] == [
        ("completed", False, len(answers)),
        ("active", False, 0),
        ("completed", True, 0),
    ]
    with lab.db.read() as conn:
        assert sum(fill.counted for fill in fills.of_pool(conn, stored[0].pool, 0).values()) == 1


@both_databases
def test_a_save_that_passes_its_runs_limit_is_undone_alone(lab, monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES_A_RUN", 5)
    study = opened(lab)
    modest, greedy = (consent(lab, study).token for _ in range(2))
    _, refused = together(lab, (modest, [note("blur")]), (greedy, [note("blur") for _ in range(3)]))
    assert "limit of stored events" in str(refused)
    assert [stored_run(lab, token).event_count for token in (modest, greedy)] == [1, 0]


def monitor_says_flooded(lab, study):
    with select(lab, study.id) as selection:
        return Monitor(selection).flooded


def test_a_flood_of_abandoned_runs_stops_new_consents_until_the_target_is_raised(lab, monkeypatch):
    monkeypatch.setattr(allocation, "LEAST_UNCOUNTED", 1)
    study = opened(lab, target=4)
    complete(lab, study)
    ids = prolific_ids()
    honest = consent(lab, study, ids)
    for _ in range(5 * 4 - 1):
        assert not monitor_says_flooded(lab, study)
        send(lab, consent(lab, study).token, [note("withdraw")])
    assert monitor_says_flooded(lab, study)
    with pytest.raises(TurnedAwayError, match="full"):
        consent(lab, study)
    assert consent(lab, study, ids).token == honest.token
    assert complete(lab, opened(lab, target=6)).status == "completed"


def test_the_tally_of_people_turned_away_stops_at_its_limit(lab, client, monkeypatch):
    monkeypatch.setattr(enrol, "MOST_TURNAWAYS", 2)
    study = opened(lab)
    for _ in range(4):
        page = client.post("/s/tiny", data=prolific_ids() | {"decision": "decline"})
        assert study.codes["no_consent"] in page.text
    with lab.db.read() as conn:
        assert fills.turned_away(conn, study.id, "live") == {"no_consent": 2}
