import csv
import io

import pytest

from causelab.errors import UserError
from causelab.prolific import approval, previews
from causelab.prolific.pay.accounts import Books
from causelab.prolific.review import review
from causelab.runs import review as run_review
from causelab.store import runs
from tests.support import both_databases, people, studies
from tests.support.dashboard import logged
from tests.support.studies import rows


@pytest.fixture
def study(lab, request):
    return studies.opened(lab, minutes=getattr(request, "param", 6), admission={"overbooking": 100})


def proposals(lab, study):
    return {entry.person: (entry.proposal, entry.reason) for entry in review(Books.read(lab, study))}


def alter(lab, run, **changes):
    with lab.db.write() as conn:
        run = runs.get(conn, run.id, lock=True)
        for name, value in changes.items():
            setattr(run, name, value)
        runs.save(conn, run)


DONE = {"status": "completed"}
# Prolific's status, the ending whose code was entered, how the run stands, the proposal, part of its reason.
CASES = [
    ("AWAITING REVIEW", "completed", DONE, "approve", "Finished."),
    ("AWAITING REVIEW", None, DONE, "approve", "without entering the right code"),
    ("AWAITING REVIEW", "completed", DONE | {"excluded": "Odd"}, "approve", "no ground"),
    ("AWAITING REVIEW", "completed", DONE | {"flags": {"failed_attention": 1}}, "approve", "One failed"),
    ("AWAITING REVIEW", "completed", DONE | {"flags": {"failed_attention": 2}}, "look", "allow a rejection"),
    ("AWAITING REVIEW", "completed", DONE | {"flags": {"automated": 1}}, "look", "automated"),
    ("AWAITING REVIEW", "completed", DONE | {"erased": True}, "look", "then the answers"),
    ("AWAITING REVIEW", "completed", None, "look", "no data"),
    ("AWAITING REVIEW", "completed", {}, "look", "did not finish"),
    ("AWAITING REVIEW", "completed", {"status": "withdrawn"}, "look", "withdrawn"),
    ("AWAITING REVIEW", "failed_attention", {"status": "failed_attention"}, "look", "too early"),
    ("AWAITING REVIEW", "failed_comprehension", {"status": "failed_comprehension"}, "return", "no ground"),
    ("AWAITING REVIEW", "withdrawn", {"status": "withdrawn"}, "return", "Withdrew"),
    ("AWAITING REVIEW", "no_consent", None, "return", "Did not consent"),
    ("AWAITING REVIEW", None, None, "return", "No data"),
    ("AWAITING REVIEW", None, {}, "return", "Did not finish"),
    ("TIMED-OUT", None, DONE, "approve", "Timed out"),
    ("TIMED-OUT", None, {}, "settled", "Timed out"),
    ("RETURNED", "completed", DONE, "settled", "then returned. Not analysed"),
    ("ACTIVE", None, DONE, "wait", "not told Prolific"),
    ("APPROVED", "completed", DONE, "settled", "Approved"),
    ("REJECTED", "completed", DONE, "look", "still counts"),
    ("SOMETHING_NEW", "completed", DONE, "look", "SOMETHING NEW"),
    (None, None, DONE, "look", "does not list"),
]


def test_each_person_gets_the_proposal_that_prolifics_rules_give(lab, study, prolific, listing, synced):
    everyone = [
        prolific.submit(listing, status, study.codes.get(ending, "NOCODE"))
        if status
        else people.prolific_ids()
        for status, ending, *_ in CASES
    ]
    begun = [
        (people.consent(lab, study, ids), c[2])
        for ids, c in zip(everyone, CASES, strict=True)
        if c[2] is not None
    ]
    for run, changes in begun:
        alter(lab, run, **changes)
    synced()
    found = proposals(lab, study)
    for ids, case in zip(everyone, CASES, strict=True):
        proposal, reason = found[ids["PROLIFIC_PID"]]
        assert (proposal, case[4] in reason) == (case[3], True), (case, reason)


@pytest.mark.parametrize("study", [4], indirect=True)
def test_one_failed_check_in_a_short_study_or_an_outlying_time_needs_a_look(lab, study):
    begun = [people.consent(lab, study) for _ in range(16)]
    for run, seconds in zip(begun, [20, *range(293, 308)], strict=True):
        flags = {"failed_attention": int(run is begun[1])}
        alter(lab, run, status="completed", finished_at=run.started_at + seconds, flags=flags)
    looks = [reason for proposal, reason in proposals(lab, study).values() if proposal != "approve"]
    assert [reason.split()[0] for reason in looks] == ["Failed", "Finished"]


def test_approval_shows_the_total_and_pays_only_those_proposed(
    causelab, lab, study, prolific, listing, finish
):
    good, late = [finish()[0] for _ in range(2)], finish("TIMED-OUT")[0]
    doubtful = prolific.submit(listing, code=study.codes["completed"])
    assert "3, for £2.40" in causelab("prolific", "approve", "tiny", input="n\n", fails=True).stderr
    assert "bulk_approve" not in prolific.calls
    assert "Approved: 2. Refused: 1." in causelab("prolific", "approve", "tiny", "--yes").stderr
    statuses = [prolific.of(ids)["status"] for ids in (*good, late, doubtful)]
    assert statuses == ["APPROVED", "APPROVED", "TIMED-OUT", "AWAITING REVIEW"]
    causelab("prolific", "approve", "tiny", doubtful["PROLIFIC_PID"], "--yes")
    assert prolific.of(doubtful)["status"] == "APPROVED"
    causelab("prolific", "pay", "tiny", "--yes")
    causelab("prolific", "sync", "tiny")
    assert prolific.of(late)["bonuses"] == [80]
    assert {proposal for proposal, _ in proposals(lab, study).values()} == {"settled"}
    assert not any(value in str(logged(lab, study)) for ids in (late, doubtful) for value in ids.values())


def test_a_confirmation_does_not_cover_someone_who_finished_after_it(lab, study, prolific, finish, synced):
    (first, _), _ = finish(), synced()
    confirmed = approval.choose(lab, study, "approve").ids
    (second, _), _ = finish(), synced()
    approval.act(lab, study, "approve", confirmed, "test")
    assert [prolific.of(ids)["status"] for ids in (first, second)] == ["APPROVED", "AWAITING REVIEW"]
    with pytest.raises(UserError, match="nothing was sent"):
        approval.act(lab, study, "approve", confirmed, "test")


def test_people_are_asked_once_to_return_and_told_why(causelab, study, prolific, listing, finish):
    kept, leaving = finish()[0], prolific.submit(listing, code=study.codes["wrong_device"])
    causelab("prolific", "ask-return", "tiny", "--yes")
    assert prolific.of(leaving)["reasons"] == ["Your device cannot show this study."]
    assert prolific.of(kept)["reasons"] is None
    assert "nobody" in causelab("prolific", "ask-return", "tiny", "--yes", fails=True).stderr


@both_databases
def test_a_marked_test_stops_counting_and_its_id_can_preview_again(causelab, lab, study):
    tried = []
    for session in ("0a1b2c3d4e5x", "0a1b2c3d4e5y", "0a1b2c3d4e5z"):
        ids = {"PROLIFIC_PID": "researcher", "SESSION_ID": session, "STUDY_ID": "s"}
        tried.append(people.complete(lab, study, ids))
        (row,) = csv.DictReader(io.StringIO(causelab("prolific", "review", "tiny").stdout))
        causelab("prolific", "mark-test", "tiny", row["participant"])
    assert (len(rows(lab, study, "participants")), len(rows(lab, study, "wide", "preview"))) == (0, 3)
    causelab("prolific", "mark-test", "tiny", tried[0].participant, "--undo")
    assert causelab("prolific", "ids", "tiny").stdout == "researcher\n"
    with pytest.raises(UserError, match="another live run"):
        previews.mark(lab, study, tried[1].participant, "test", test=False)
    run_review.exclude(lab, tried[0].id, "A test after all.", "test")
    assert all(people.complete(lab, study).counts for _ in range(4))


def test_a_run_that_prolific_lists_cannot_be_marked_as_a_test(lab, study, finish, synced):
    _, run = finish()
    synced()
    with pytest.raises(UserError, match="a person's"):
        previews.mark(lab, study, run.participant, "test")
