from collections import Counter, defaultdict
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import surplus
from causelab.lab import lifecycle
from causelab.runs import allocation
from causelab.runs.enrol import TurnedAwayError
from causelab.store.fills import Fill
from causelab.study import catalog
from causelab.study.loading import load
from tests.support import both_databases
from tests.support.clock import pass_time
from tests.support.people import complete, consent, prolific_ids, script, send, step_keys, stored_run
from tests.support.studies import opened, rows

QUIZ = 2


def turned_away(lab, study, ids=None):
    with pytest.raises(TurnedAwayError) as caught:
        consent(lab, study, ids)
    return caught.value.reason


def spread(counts, names):
    return max(counts[name] for name in names) - min(counts[name] for name in names)


@given(st.sampled_from(["watchtower-2", "watchtower-4", "mouse-gene-1a"]), st.integers(0, 10**6))
def test_a_study_stopped_at_any_moment_is_balanced(name, seed):
    design, fills, rng = load(catalog.source(name)), defaultdict(Fill), Random(seed)
    cells, conditions = Counter(), Counter()
    for _ in range(len(design.cells) + 9):
        cell = allocation.choose_cell(design, allocation.open_cells(design, fills), fills, rng)
        fills[cell.number].leased += 1
        cells[cell.number] += 1
        conditions[cell.condition] += 1
        assert spread(cells, range(1, len(design.cells) + 1)) <= 1
        assert spread(conditions, design.conditions) <= 1


@both_databases
def test_dropout_in_one_condition_still_fills_every_cell_exactly(lab, monkeypatch):
    study, rng = opened(lab, target=20), Random(1)
    for _ in range(100):
        try:
            run = consent(lab, study)
        except TurnedAwayError:
            break
        leaves = run.condition == "G5/G1" and rng.random() < 0.3
        send(lab, run.token, script(lab, run.token)[: 5 if leaves else None])
        pass_time(monkeypatch, 30 if leaves else 0)
    outcomes = Counter((row["condition"], row["status"]) for row in rows(lab, study, "participants"))
    assert outcomes.pop(("G5/G1", "dropped")) > 0
    assert outcomes == {("G1/G5", "completed"): 10, ("G5/G1", "completed"): 10}
    assert turned_away(lab, study) == "full"


def test_a_lease_lapses_sooner_before_the_check_is_passed(lab, monkeypatch):
    study = opened(lab, admission={"early_lease_minutes": 5, "lease_minutes": 20})
    early, late = consent(lab, study), consent(lab, study)
    send(lab, late.token, script(lab, late.token)[: QUIZ + 2])

    def statuses():
        return [row["status"] for row in rows(lab, study, "participants")]

    assert statuses() == ["active", "active"]
    pass_time(monkeypatch, 6)
    assert statuses() == ["dropped", "active"]
    assert consent(lab, study).cell == early.cell
    pass_time(monkeypatch, 15)
    assert statuses()[:2] == ["dropped", "dropped"]


@pytest.mark.parametrize("analyse_surplus", [True, False])
def test_a_late_returner_can_finish_and_is_flagged_as_surplus(lab, monkeypatch, analyse_surplus):
    study = opened(lab, target=2, admission={"analyse_surplus": analyse_surplus})
    late = consent(lab, study)
    pass_time(monkeypatch, 60)
    complete(lab, study), complete(lab, study)
    assert send(lab, late.token, script(lab, late.token)).status == "completed"
    people = rows(lab, study, "participants")
    assert [row["surplus"] for row in people] == [True, False, False]
    assert (people[0]["analysed"], people[0]["long_gaps"]) == (analyse_surplus, 1)
    assert len(rows(lab, study, "ratings")) == 2 + analyse_surplus


def test_a_replacement_is_admitted_up_to_the_overbooking_limit(lab):
    study = opened(lab, target=2, admission={"overbooking": 2})
    finished, silent = complete(lab, study), consent(lab, study)
    assert silent.cell != finished.cell
    assert [consent(lab, study).cell for _ in range(2)] == [silent.cell] * 2
    assert turned_away(lab, study) == "full"


def test_a_replacement_goes_to_the_cell_that_has_been_silent_longest(lab, monkeypatch):
    study = opened(lab, target=2)
    busy, silent = consent(lab, study), consent(lab, study)
    pass_time(monkeypatch, 2)
    send(lab, busy.token, script(lab, busy.token)[:2])
    assert consent(lab, study).cell == silent.cell


@pytest.mark.parametrize("state", ["paused", "closed"])
def test_pausing_and_closing_stop_only_new_consents(lab, state):
    study, ids = opened(lab), prolific_ids()
    run = consent(lab, study, ids)
    with lab.db.write() as conn:
        lifecycle.set_state(conn, study, state, "test")
    assert turned_away(lab, study) == state
    assert consent(lab, study, ids).token == run.token
    assert send(lab, run.token, script(lab, run.token)).status == "completed"


@both_databases
def test_one_person_has_one_run_and_their_id_alone_does_not_open_it(lab):
    study, ids = opened(lab), prolific_ids()
    assert consent(lab, study, ids).token == consent(lab, study, ids).token
    assert turned_away(lab, study, ids | {"SESSION_ID": "another"}) == "already_took_part"
    assert len(rows(lab, study, "participants")) == 1


def test_a_study_can_turn_away_people_from_an_earlier_one(lab):
    ids, earlier = prolific_ids(), opened(lab)
    later = opened(lab, "mouse-gene-1a", recruitment={"not_after": ["tiny"]})
    consent(lab, earlier, ids)
    assert turned_away(lab, later, ids | {"SESSION_ID": "new"}) == "already_took_part"
    assert stored_run(lab, consent(lab, later).token).status == "active"


def test_a_silence_is_judged_against_its_step(lab, monkeypatch):
    study = opened(lab, target=2)
    reading, watching = consent(lab, study), consent(lab, study)
    pass_time(monkeypatch, 0.1)
    keys = step_keys(lab, watching.token)
    flight = next(place for place, key in enumerate(keys) if "row" in key)
    send(lab, watching.token, script(lab, watching.token)[: flight + 1])
    pass_time(monkeypatch, 0.7)
    # The reader has been silent for longer, but a flight takes only seconds.
    assert (reading.cell != watching.cell, consent(lab, study).cell) == (True, watching.cell)


def test_two_hundred_places_with_forty_dropouts_need_few_more_completions():
    assert sum(surplus.completions(surplus.Scenario(), seed) for seed in (20, 21)) <= 2 * 204
