import time

import pytest

from causelab.prolific import previews, sync
from causelab.runs import allocation
from causelab.runs.enrol import TurnedAwayError
from causelab.store import fills
from tests.support import both_databases, people
from tests.support.clock import pass_time
from tests.support.studies import rows


def tallies(lab, run):
    """How many runs count, hold a lease, and have begun."""
    with lab.db.read() as conn:
        cells = fills.of_pool(conn, run.pool, time.time()).values()
    return [sum(getattr(cell, name) for cell in cells) for name in ("counted", "leased", "begun")]


@both_databases
def test_after_a_fair_wait_a_run_counts_and_holds_a_cell_only_while_prolific_lists_it(
    lab, study, prolific, listing, finish, synced, monkeypatch
):
    (_, real), unlisted = finish(), [people.prolific_ids(), people.prolific_ids()]
    people.complete(lab, study, unlisted[0])
    busy = people.consent(lab, study, unlisted[1])
    pass_time(monkeypatch, 4)
    synced()
    assert tallies(lab, real) == [2, 1, 3]
    pass_time(monkeypatch, 2)
    sync.sync_due(lab)
    people.send(lab, busy.token, people.script(lab, busy.token)[:2])
    assert tallies(lab, real) == [1, 0, 1]
    assert [(row["status"], row["excluded"]) for row in rows(lab, study, "participants")] == [
        ("completed", None),
        ("completed", "Prolific does not list it"),
        ("unfinished", "Prolific does not list it"),
    ]
    assert len(rows(lab, study, "ratings")) == 1
    for ids in unlisted:
        prolific.submit(listing, "ACTIVE", ids=ids)
    synced()
    assert tallies(lab, real) == [2, 1, 3]


def test_an_outage_takes_no_run_out(lab, study, prolific, listing, monkeypatch):
    run = people.complete(lab, study)
    pass_time(monkeypatch, 6)
    prolific.before["listed"] = [("Down", 503)]
    sync.sync_due(lab)
    assert tallies(lab, run) == [1, 0, 1]


def test_made_up_runs_close_the_study_only_until_the_wait_is_over(lab, study, listing, synced, monkeypatch):
    monkeypatch.setattr(allocation, "LEAST_UNCOUNTED", 0)
    monkeypatch.setattr(allocation, "UNCOUNTED_PER_PLACE", 2)
    for _ in range(8):
        people.consent(lab, study)
    pass_time(monkeypatch, 60)
    with pytest.raises(TurnedAwayError, match="full"):
        people.consent(lab, study)
    synced()
    assert people.consent(lab, study).status == "active"


def test_people_from_a_listing_that_was_never_linked_still_count(
    lab, study, prolific, listing, synced, books, monkeypatch
):
    for name, place in [("pilot", "tiny"), ("foreign", "other")]:
        url = prolific.studies[listing]["external_study_url"].replace("tiny", place)
        prolific.studies[name] = prolific.studies[listing] | {
            "id": name,
            "external_study_url": url,
            "status": "COMPLETED",
        }
    begun = [people.complete(lab, study, prolific.submit(name)) for name in ("pilot", "foreign")]
    pass_time(monkeypatch, 6)
    synced()
    assert [people.stored_run(lab, run.token).counts for run in begun] == [True, False]
    assert list(books().listings) == ["pilot", listing]


def test_an_unlisted_run_that_is_marked_as_a_test_is_an_ordinary_preview(
    lab, study, listing, synced, monkeypatch
):
    run = people.complete(lab, study)
    pass_time(monkeypatch, 6)
    synced()
    previews.mark(lab, study, run.participant, "test")
    assert (tallies(lab, run), len(rows(lab, study, "ratings", "preview"))) == ([0, 0, 0], 1)


def test_an_earlier_listing_out_of_the_tokens_reach_holds_nothing_up(
    lab, command, prolific, finish, listing, publish, monkeypatch
):
    _, run = finish()
    command("stop")
    publish()
    del prolific.studies[listing]
    pass_time(monkeypatch, 6)
    assert "Status: active" in command("sync")
    assert people.stored_run(lab, run.token).counts
