import csv
import io

import pytest

from causelab.errors import UserError
from causelab.prolific.pay import bonuses, owed, settling
from causelab.prolific.review import review
from causelab.store.prolific import ledger
from tests.support import both_databases, people
from tests.support.prolific import flat_error


@pytest.fixture
def accounts(causelab):
    """A person's standing, and by purpose: currency, due, sent, confirmed and owed."""

    def of(ids):
        rows = csv.DictReader(io.StringIO(causelab("prolific", "accounts", "tiny").stdout))
        own = [list(row.values()) for row in rows if row["prolific_id"] == ids["PROLIFIC_PID"]]
        return own[0][2], {row[3]: " ".join(row[4:]) for row in own}

    return of


@pytest.fixture
def late(command, finish):
    """Someone who finished after timing out, and whose approval Prolific has refused."""
    ids, _ = finish("TIMED-OUT")
    assert "owed their reward as a bonus" in command("approve", "--yes")
    return ids


@both_databases
def test_a_bonus_as_large_as_the_reward_is_not_the_reward(command, accounts, prolific, late, books):
    command("bonus", "--amount", "0.80", "--name", "accuracy", "--yes")
    assert accounts(late) == (
        "owed",
        {"reward": "GBP 0.80 0.00 0.00 0.80", "accuracy": "GBP 0.80 0.80 0.80 0.00"},
    )
    assert [entry.proposal for entry in review(books())] == ["pay"]
    prolific.slow = True
    command("pay", "--yes")
    assert accounts(late)[0] == "unconfirmed"
    assert "No reward or bonus waits" in command("pay", "--yes", fails=True)
    prolific.catch_up()
    assert (accounts(late)[0], prolific.of(late)["bonuses"]) == ("settled", [80, 80])


def test_a_list_pays_the_reward_only_under_that_name(command, accounts, late):
    line = f"{late['PROLIFIC_PID']},0.50"
    assert "still be owed their reward" in command("bonus", "-", "--yes", input=line)
    command("bonus", "-", "--name", "Reward", "--yes", input=line)
    assert accounts(late)[1]["reward"] == "GBP 0.80 0.50 0.50 0.30"
    assert "for £0.30" in command("pay", late["PROLIFIC_PID"], "--yes")
    assert accounts(late)[0] == "settled"


@pytest.mark.parametrize(("arguments", "amount"), [(["bonus", "--amount", "1"], 100), (["top-up"], 20)])
def test_everyone_includes_the_late_and_approvals_on_their_way_and_names_the_rest(
    command, prolific, finish, late, arguments, amount
):
    prolific.slow = True
    on_its_way = [finish(seconds=600)[0] for _ in range(2)]
    command("approve", "--yes")
    prolific.queue.clear()
    waiting, _ = finish(seconds=600)
    prolific.slow = False
    assert f"not approved yet (1): {waiting['PROLIFIC_PID']}." in command(*arguments, "--yes")
    assert [prolific.of(ids)["bonuses"] for ids in (late, *on_its_way, waiting)] == [[amount]] * 3 + [[]]


def test_someone_paid_by_bonus_is_not_approved_too_and_returns_without_withdrawing(
    causelab, command, accounts, prolific, late, books
):
    command("pay", "--yes")
    prolific.of(late)["status"] = "AWAITING REVIEW"
    assert "nobody to approve" in command("approve", "--yes", fails=True)
    assert "paid already" in command("approve", late["PROLIFIC_PID"], "--yes", fails=True)
    assert causelab("prolific", "ids", "tiny").stdout == ""
    command("ask-return", late["PROLIFIC_PID"], "--yes")
    assert "already been paid" in prolific.of(late)["reasons"][0]
    prolific.of(late)["status"] = "RETURNED"
    assert accounts(late)[0] == "settled"
    assert books().accounts[late["PROLIFIC_PID"]].run.counts
    assert [entry.reason for entry in review(books())] == ["Finished, then returned as asked."]


@pytest.mark.parametrize(("meant", "paid"), [("reward", [80]), ("speed", [80, 80])])
def test_a_lost_bonus_that_may_be_the_reward_is_not_sent_again_beside_the_reward(
    command, lab, study, prolific, late, monkeypatch, meant, paid
):
    prolific.before["pay"] = [("Oops", 502)]
    command("bonus", "--amount", "0.80", "--name", "speed", "--yes", fails=True)
    with lab.db.write() as conn:
        # As the upgrade from revision 0003 marks it.
        ledger.put(conn, study.id, [each._replace(unsure=True) for each in ledger.of_study(conn, study.id)])
    monkeypatch.setattr(settling, "SETTLING_SECONDS", 0)
    command("payments", "--give-up", *prolific.batches)
    assert "unexplained bonus" in command("pay", fails=True)
    command("name-bonus", "0.80", meant)
    command("pay", "--yes")
    assert prolific.of(late)["bonuses"] == paid


def test_a_reward_that_prolific_approves_as_well_shows_as_overpaid(command, accounts, prolific, late):
    command("pay", "--yes")
    prolific.of(late)["status"] = "APPROVED"
    assert accounts(late) == ("overpaid", {"reward": "GBP 0.80 1.60 1.60 0.00"})


def test_a_quoted_reward_is_not_paid_once_it_can_be_approved(lab, study, prolific, late, books):
    key = bonuses.quote(lab, study.id, owed.still_owed(books())).key
    prolific.of(late)["status"] = "AWAITING REVIEW"
    with pytest.raises(UserError, match="nothing was paid"):
        bonuses.pay(lab, study.id, key, "test")
    assert prolific.of(late)["bonuses"] == []


def test_a_person_in_two_listings_has_one_account(lab, study, command, accounts, prolific, finish, publish):
    prolific.add_workspace("Grant", "USD")
    first, _ = finish("APPROVED")
    command("stop")
    listing = publish(project="p2")
    second = prolific.submit(listing, "APPROVED", ids={"PROLIFIC_PID": first["PROLIFIC_PID"]})
    people.complete(lab, study, other := prolific.submit(listing, "APPROVED"))
    assert "Bonuses: 2, for £1.00 and $1.00" in command("bonus", "--amount", "1", "--yes")
    said = command("bonus", "-", "--yes", input=f"{second['SESSION_ID']},2", fails=True)
    assert f"sent this bonus before (1): {first['PROLIFIC_PID']}" in said
    assert [prolific.of(ids)["bonuses"] for ids in (first, second, other)] == [[100], [], [100]]
    assert accounts(other)[1]["bonus"] == "USD 1.00 1.00 1.00 0.00"


@pytest.mark.parametrize("status", ["RETURNED", "REJECTED"])
def test_a_list_warns_of_people_who_returned_or_were_rejected(command, finish, status):
    ids, _ = finish(status)
    said = command("bonus", "-", "--yes", input=f"{ids['PROLIFIC_PID']},1")
    assert f"although their submission is {status.lower()} (1): {ids['PROLIFIC_PID']}." in said


def test_a_refused_bonus_stays_owed_until_it_is_paid_or_cancelled(
    command, accounts, prolific, finish, monkeypatch
):
    monkeypatch.setattr(bonuses, "LINES_A_PAYMENT", 1)
    everyone = [finish("APPROVED")[0] for _ in range(3)]
    for name in ("speed", "typo"):
        prolific.before["pay"] = (
            [None, flat_error(400, "No funds.")] if name == "speed" else [flat_error(400, "No.")]
        )
        command("bonus", "--amount", "1", "--name", name, "--yes", fails=True)
    assert "cancelled: 3" in command("cancel-bonus", "typo")
    assert sorted(accounts(ids)[0] for ids in everyone) == ["owed", "owed", "settled"]
    command("pay", "--yes")
    assert [prolific.of(ids)["bonuses"] for ids in everyone] == [[100]] * 3


@pytest.mark.parametrize(("name", "paid"), [("reward", [80]), ("travel", [80, 80])])
def test_a_bonus_from_prolifics_site_holds_its_like_back_until_it_is_named(
    command, accounts, prolific, late, name, paid
):
    prolific.of(late)["bonuses"].append(80)
    assert f"which may be this one (1): {late['PROLIFIC_PID']}" in command("pay", "--yes", fails=True)
    assert accounts(late)[0] == "undecided"
    assert "Nobody has" in command("name-bonus", "0.70", name, fails=True)
    command("name-bonus", "0.80", name)
    command("pay", "--yes", fails=name == "reward")
    command("bonus", "-", "--name", "reward", "--yes", input=f"{late['PROLIFIC_PID']},0.70", fails=True)
    assert (accounts(late)[0], prolific.of(late)["bonuses"]) == ("settled", paid)


def test_a_reward_paid_behind_the_ledgers_back_holds_up_the_approval(command, prolific, finish, late, books):
    usual, _ = finish()
    for ids in (late, usual):
        prolific.of(ids).update(status="AWAITING REVIEW", bonuses=[80])
    assert f"is named (1): {late['PROLIFIC_PID']}" in command("approve", "--yes", fails=True)
    assert [prolific.of(ids)["status"] for ids in (late, usual)] == ["AWAITING REVIEW", "APPROVED"]


def test_a_requested_return_is_no_withdrawal_once_the_forgotten_reward_is_named(
    command, prolific, late, books
):
    prolific.of(late).update(status="RETURNED", bonuses=[80], reasons=["You have been paid."])
    for counts in (False, True):
        command("sync")
        assert books().accounts[late["PROLIFIC_PID"]].run.counts == counts
        command("name-bonus", "0.80", "reward", fails=counts)


def test_someone_paid_under_another_submission_returns_without_withdrawing(
    lab, study, command, prolific, listing, publish, books
):
    person = {"PROLIFIC_PID": prolific.submit(listing, "APPROVED")["PROLIFIC_PID"]}
    command("stop")
    people.complete(lab, study, ids := prolific.submit(publish(), code=study.codes["completed"], ids=person))
    command("ask-return", ids["SESSION_ID"], "--yes")
    prolific.of(ids)["status"] = "RETURNED"
    command("sync")
    assert books().accounts[ids["PROLIFIC_PID"]].run.counts


def test_a_forgotten_top_up_of_any_amount_holds_up_the_next(command, prolific, finish):
    ids, _ = finish("APPROVED", seconds=600)
    prolific.of(ids)["bonuses"].append(19)
    assert "unexplained bonus" in command("top-up", "--yes", fails=True)
    command("name-bonus", "0.19", "top-up")
    command("top-up", "--yes")
    assert prolific.of(ids)["bonuses"] == [19, 1]


def test_a_reward_paid_in_part_is_completed_by_bonus_even_if_it_comes_to_await_review(
    command, prolific, late
):
    command("bonus", "-", "--name", "reward", "--yes", input=f"{late['PROLIFIC_PID']},0.20")
    prolific.of(late)["status"] = "AWAITING REVIEW"
    command("ask-return", late["PROLIFIC_PID"], "--yes", fails=True)
    command("pay", "--yes")
    assert prolific.of(late)["bonuses"] == [20, 60]


def test_a_reward_that_prolific_stops_giving_is_still_owed(accounts, prolific, listing, late):
    prolific.studies[listing]["reward"] = None
    assert accounts(late) == ("owed", {"reward": "GBP 0.80 0.00 0.00 0.80"})
