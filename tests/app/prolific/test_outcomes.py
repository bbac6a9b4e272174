"""Every call that changes something is done, refused, or unknown until it is read back."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import approval, drafting, recruiting
from tests.support import both_databases
from tests.support.clock import pass_time
from tests.support.dashboard import logged
from tests.support.prolific import PUBLIC_URL, flat_error

LOST = ("Gateway timeout", 504)


def lost_and_then_down(prolific, view):
    """An answer that is lost, after which the read-back fails too."""

    def lose():
        prolific.before[view] = [("Down", 503)]
        return LOST

    return [lose]


def test_a_refused_approval_is_logged_as_refused(command, prolific, finish, log):
    finish(), finish()
    prolific.before["bulk_approve"] = [flat_error(400, "Not now.")]
    assert "Approved: 0. Refused: 2. Prolific refused (400)" in command("approve", "--yes", fails=True)
    assert log() == ["could not approve: 2 for £1.60; Prolific refused (400)"]


def test_a_slow_and_partial_approval_is_logged_as_it_lands_and_can_be_sent_again(
    command, prolific, finish, log, monkeypatch
):
    everyone = [finish()[0] for _ in range(3)]
    prolific.slow = True
    assert "Approved: 0. Accepted by Prolific, and not yet confirmed: 3." in command("approve", "--yes")
    prolific.queue.pop()()
    prolific.queue.clear()
    command("sync")
    pass_time(monkeypatch, 16)
    prolific.slow = False
    assert "Approved: 2." in command("approve", "--yes")
    assert {prolific.of(ids)["status"] for ids in everyone} == {"APPROVED"}
    assert log() == [
        "asked Prolific to approve: 3 for £2.40; accepted, and not yet confirmed",
        "approved on Prolific: 1 for £0.80",
        "asked Prolific to approve: 2 for £1.60; no effect was seen",
        "asked Prolific to approve: 2 for £1.60; accepted, and not yet confirmed",
        "approved on Prolific: 2 for £1.60",
    ]


def test_an_approval_on_its_way_can_be_repeated_at_once(command, prolific, finish):
    ids, _ = finish()
    prolific.before["bulk_approve"] = [('"Accepted."', 200)]
    command("approve", "--yes")
    assert "Sent before and not yet confirmed: 1" in command("approve", "--yes")
    assert prolific.of(ids)["status"] == "APPROVED"


@pytest.mark.parametrize("applied", [False, True])
def test_a_request_to_return_is_logged_only_once_prolific_shows_it(
    command, study, prolific, listing, log, applied
):
    for _ in range(3):
        prolific.submit(listing, code=study.codes["wrong_device"])
    (prolific.after if applied else prolific.before)["request_return"] = [None, ("Down", 503)]
    assert f"Asked to return: {1 + applied}." in command("ask-return", "--yes", fails=True)
    asked = [entry for entry in log() if entry.startswith("asked people")]
    assert len(asked) == 1 + applied == prolific.effects["return"]
    command("ask-return", "--yes")
    assert prolific.effects["return"] == 3


def test_places_whose_answer_is_lost_are_read_back(command, prolific, listing, log):
    prolific.after["change"] = [LOST]
    assert "has 6 places" in command("add-places", "-n", "2", "--yes")
    assert log() == [
        "added places on Prolific: 2 places at £0.80: £2.24 with fees and VAT, "
        "paid by Thesis / Thesis studies"
    ]


@pytest.mark.parametrize("applied", [False, True])
def test_a_retry_after_an_unknown_outcome_buys_once(command, prolific, listing, log, applied):
    (prolific.after if applied else prolific.before)["change"] = lost_and_then_down(prolific, "study")
    assert "may have gone through" in command("add-places", "-n", "2", "--yes", fails=True)
    assert log()[0].endswith("outcome unknown")
    if not applied:
        assert "still unconfirmed" in command("add-places", "-n", "1", "--yes", fails=True)
    assert ("went through" in command("add-places", "-n", "2", "--yes", fails=applied)) == applied
    assert prolific.studies[listing]["total_available_places"] == 6
    assert sum(entry.startswith("added places") for entry in log()) == 1
    assert "has 8 places" in command("add-places", "-n", "2", "--yes")


def test_a_publication_whose_answer_is_lost_is_not_shown_as_a_draft(command, prolific, study, books):
    command("draft")
    prolific.after["transition"] = [LOST]
    command("publish", "--yes")
    assert books().current.status == "ACTIVE"


@pytest.mark.parametrize("read_back_fails", [False, True])
def test_a_draft_whose_answer_is_lost_leaves_no_duplicate(command, prolific, study, books, read_back_fails):
    prolific.studies |= {
        f"other{n}": {"id": f"other{n}", "project": "p1", "status": "ACTIVE"} for n in range(25)
    }
    prolific.after["create"] = lost_and_then_down(prolific, "studies_of") if read_back_fails else [LOST]
    command("draft", fails=read_back_fails)
    command("draft", "--reward", "2")
    (made,) = [each for each in prolific.studies.values() if each["status"] == "UNPUBLISHED"]
    assert (list(books().listings), made["reward"]) == ([made["id"]], 200)


@both_databases
def test_double_clicks_on_two_servers_act_and_are_logged_once(lab, environment, study, prolific, log, books):
    def together(action):
        start = threading.Barrier(6)

        def click(server):
            start.wait(20)
            with suppress(UserError):
                action(server)

        with closing(Lab(environment)) as other, ThreadPoolExecutor(6) as pool:
            list(pool.map(click, [lab, other] * 3))

    together(lambda server: drafting.draft(server, study, PUBLIC_URL, drafting.Wishes(80), "test"))
    (listing,) = prolific.studies
    for more in (None, 2):
        stamp = recruiting.order(lab, study, more).stamp
        together(lambda server, more=more, stamp=stamp: recruiting.buy(server, study, more, stamp, "test"))
    leaving = prolific.submit(listing, code=study.codes["wrong_device"])
    together(lambda server: approval.act(server, study, "return", [leaving["SESSION_ID"]], "test"))
    assert [prolific.effects[name] for name in ("PUBLISH", "places", "return")] == [1, 2, 1]
    assert [entry.partition(":")[0] for entry in log()] == [
        "added places on Prolific",
        "asked people to return on Prolific",
    ]


def test_an_older_stray_draft_is_not_taken_for_the_lost_one(command, prolific, study, log):
    command("draft")
    (made,) = prolific.studies.values()
    prolific.studies = {"stray": made | {"id": "stray"}}
    prolific.before["create"] = [LOST]
    assert "may have gone through" in command("draft", "--reward", "1.50", fails=True)
    assert log()[-1].endswith("outcome unknown")


def test_refused_repeats_do_not_put_off_giving_up_an_approval(command, prolific, finish, monkeypatch):
    ids, _ = finish("TIMED-OUT")
    prolific.before["decide"] = [LOST]
    for minutes in (10, 6):
        assert "owed their reward" not in command("approve", "--yes", fails=True)
        pass_time(monkeypatch, minutes)
    command("pay", "--yes")
    assert prolific.of(ids)["bonuses"] == [80]


def test_an_approval_that_prolific_makes_by_itself_is_not_put_down_to_the_lab(
    lab, study, command, prolific, finish
):
    ids, _ = finish()
    prolific.before["bulk_approve"] = [flat_error(400, "No.")]
    command("approve", "--yes", fails=True)
    prolific.of(ids)["status"] = "APPROVED"
    command("sync")
    assert logged(lab, study)[-1][:2] == ("Prolific", "approved on Prolific")
