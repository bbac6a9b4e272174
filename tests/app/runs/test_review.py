import pytest

from causelab.errors import UserError
from causelab.runs import review
from causelab.runs.enrol import TurnedAwayError
from tests.support import both_databases
from tests.support.people import complete, consent, note, script, send
from tests.support.studies import opened, rows


@both_databases
def test_excluding_frees_the_cell_keeps_the_data_and_can_be_undone(lab):
    study = opened(lab, target=2)
    first, second = complete(lab, study), complete(lab, study)
    review.exclude(lab, first.id, "Took part twice", "test")
    assert [row["participant"] for row in rows(lab, study, "ratings")] == [second.participant]
    assert len(rows(lab, study, "ratings", statuses=["completed"])) == 2
    assert rows(lab, study, "participants")[0]["excluded"] == "Took part twice"
    assert consent(lab, study).cell == first.cell

    review.include(lab, first.id, "test")
    assert len(rows(lab, study, "ratings")) == 2
    with pytest.raises(TurnedAwayError, match="full"):
        consent(lab, study)


def test_an_exclusion_needs_a_reason(lab):
    with pytest.raises(UserError, match="Give a reason"):
        review.exclude(lab, complete(lab, opened(lab)).id, "  ", "test")


@both_databases
def test_withdrawing_erases_the_answers_and_a_late_save_cannot_restore_them(lab):
    study = opened(lab, target=2, admission={"overbooking": 0})
    run = consent(lab, study)
    log = script(lab, run.token)
    send(lab, run.token, log[:-1])
    send(lab, run.token, [note("withdraw")])
    assert send(lab, run.token, log).status == "withdrawn"
    assert rows(lab, study, "events") == []
    (stub,) = rows(lab, study, "participants")
    assert (stub["status"], stub["condition"], stub["erased"], stub["age"]) == (
        "withdrawn",
        run.condition,
        True,
        None,
    )
    assert {consent(lab, study).cell for _ in range(2)} == {1, 2}


def test_erasing_a_completed_run_leaves_what_payment_needs(lab):
    study = opened(lab)
    review.erase(lab, complete(lab, study).id, "test")
    (stub,) = rows(lab, study, "participants")
    assert (stub["status"], stub["erased"], stub["analysed"]) == ("completed", True, False)
    assert rows(lab, study, "events") == rows(lab, study, "ratings", statuses=["completed"]) == []
