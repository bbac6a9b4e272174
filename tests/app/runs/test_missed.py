"""Ratings that rest on scenes which were not seen. The people here are scripted."""

import pytest

from causelab.prolific.pay.accounts import Books
from causelab.prolific.review import review
from causelab.results.report import build_report, standalone_html
from causelab.results.selection import select
from causelab.runs.review import NOTHING_SEEN, include
from causelab.store import fills
from tests.support import both_databases
from tests.support.people import consent, script, send, step_keys
from tests.support.studies import opened, rows

GIVEN_UP = {"shown_ms": None, "frame_rate": None, "dropped_frames": None, "tries": 3, "cut": True}
TWO_MACHINES = {"within": {"idle_s": [2], "pressed_s": [1, 4]}}


def take_part(lab, study, step, places, change=GIVEN_UP):
    """Someone whose trials at these places within a step's trials went otherwise than planned."""
    token = consent(lab, study).token
    events = script(lab, token)
    trials = [
        event for event, key in zip(events[1:], step_keys(lab, token), strict=True) if key["step"] == step
    ]
    for place in places:
        trials[place]["data"] |= change
    return send(lab, token, events)


def marks(lab, study):
    return [row["scene_missed"] for row in rows(lab, study, "ratings", statuses=["completed"])]


@both_databases
def test_a_run_that_saw_no_clip_is_paid_and_frees_its_cell(lab):
    study = opened(lab, "marbles-2")
    run = take_part(lab, study, "clip", [0])
    assert (run.status, run.excluded) == ("completed", NOTHING_SEEN)
    assert (rows(lab, study, "ratings"), marks(lab, study)) == ([], [True])
    with lab.db.read() as conn:
        assert fills.of_pool(conn, run.pool, 0)[run.cell].load == 0
        assert [entry.proposal for entry in review(Books(lab, conn, study))] == ["approve"]


def test_the_report_says_who_counts_without_a_usable_rating(lab):
    study = opened(lab, "marbles-2")
    take_part(lab, study, "clip", [])
    include(lab, take_part(lab, study, "clip", [0]).id, "test")
    with select(lab, study.id) as selection:
        assert "That leaves 1 of these people with no rating" in standalone_html(build_report(selection))


def test_one_missed_raid_costs_only_its_own_rating(lab):
    study = opened(lab, "watchtower-watched")
    assert take_part(lab, study, "night", [1]).counts
    ratings = rows(lab, study, "ratings")
    assert [row["scene_missed"] for row in ratings] == [False, True, False, False, False]
    assert (ratings[1]["score"], ratings[1]["rating"] is None) == (None, False)
    [wide] = rows(lab, study, "wide")
    assert (
        wide[f"singular_scene_missed_{ratings[1]['delay']}"],
        wide[f"singular_score_{ratings[1]['delay']}"],
    ) == (True, None)
    with select(lab, study.id) as selection:
        report = build_report(selection)
    assert sum(result.summary.n for result in report.questions[0].results) == 4
    assert "ratings, 1 rested on a scene" in standalone_html(report)
    assert "with no rating" not in standalone_html(report)


@pytest.mark.parametrize(("lost", "missed"), [(4, False), (5, True)])
def test_a_few_flights_of_a_block_of_twenty_may_be_lost(lab, lost, missed):
    study = opened(lab, "watchtower-watched")
    take_part(lab, study, "first_flights", range(lost))
    assert marks(lab, study) == [missed] * 5


def test_a_trial_that_was_cut_after_its_outcome_was_seen(lab):
    study = opened(lab, "marbles-2")
    assert take_part(lab, study, "clip", [0], {"cut": True}).counts


@pytest.mark.parametrize(
    ("times", "cut", "marked"),
    [
        ([2000], True, True),
        ([2000, 5200, *range(7200, 40_000, 2000)], False, True),
        (range(2000, 40_000, 2000), True, False),
    ],
    ids=["interrupted early", "a late flash", "a stutter at the end"],
)
def test_a_machine_is_seen_if_it_ran_as_planned_until_near_its_end(lab, times, cut, marked):
    study = opened(lab, "free-operant", **TWO_MACHINES)
    flashes = {"presses_ms": "", "effects_ms": " ".join(map(str, times)), "cut": cut}
    take_part(lab, study, "operate", [0], flashes | ({"shown_ms": None} if cut else {}))
    assert marks(lab, study) == [marked, False]
    assert [row["cut"] for row in rows(lab, study, "trials")] == [True, False]
