import pytest

from causelab.prolific.pay.accounts import Books
from tests.support import own_study, people
from tests.support.own_study import YES_OR_NO, asking
from tests.support.people import note

STEPS = {
    "ask": asking(noticed=YES_OR_NO),
    "out": {"type": "screen_out"},
    "quiz": asking(first=YES_OR_NO | {"correct": "yes", "attention": False}),
}
ORDER = ["ask", {"if": {"noticed": "no"}, "steps": ["out"]}, "quiz"]


@pytest.fixture
def study(lab):
    return own_study.opened(lab, name="tiny", steps=STEPS, order=ORDER, minutes=6, bonus={"each": 0.35})


def take_part(lab, study, ids, answers):
    events = [note("answer", step, spent_ms=1, answers=own) for step, own in answers.items()]
    return people.send(lab, people.consent(lab, study, ids).token, events)


def test_an_earned_bonus_is_owed_once_the_work_is_approved_and_is_paid_once(
    lab, study, prolific, listing, causelab
):
    cases = [("APPROVED", "1"), ("APPROVED", "2"), ("AWAITING REVIEW", "1")]
    everyone = [
        prolific.submit(listing, status, code=study.codes["completed"], seconds=360) for status, _ in cases
    ]
    for ids, (_, answer) in zip(everyone, cases, strict=True):
        take_part(lab, study, ids, {0: {"noticed": "1"}, 2: {"first": answer}})
    assert "Bonuses: 1, for £0.35" in causelab("prolific", "pay", "tiny", "--yes").stderr
    assert "No reward or bonus waits" in causelab("prolific", "pay", "tiny", "--yes", fails=True).stderr
    assert [prolific.of(ids)["bonuses"] for ids in everyone] == [[35], [], []]


def test_someone_who_is_screened_out_has_a_code_on_prolific_and_is_not_asked_to_return_unpaid(
    lab, study, prolific, listing, synced, causelab
):
    ids = prolific.submit(listing, "AWAITING REVIEW", code=study.codes["screened_out"])
    assert take_part(lab, study, ids, {0: {"noticed": "2"}}).status == "screened_out"
    synced()
    (account,) = Books.read(lab, study).accounts.values()
    assert (account.main.proposal, "requires pay" in account.main.reason) == ("look", True)
    assert f"screened_out,{study.codes['screened_out']}" in causelab("prolific", "setup", "tiny").stdout
