from collections import Counter
from statistics import correlation, fmean

import pytest

from causelab.errors import UserError
from causelab.runs.simulation import simulate
from causelab.study.assumptions import Choices
from tests.support import both_databases
from tests.support.server import Server
from tests.support.studies import draft, opened, rows


@both_databases
def test_eighty_people_over_http_fill_forty_cells_with_two_each(lab, environment):
    study = draft(lab, "watchtower-2")
    with Server(environment, workers=2) as server:
        simulate(lab, study, 80, url=server.url, concurrency=8)
    people = rows(lab, study, "participants", "simulated")
    assert {person["status"] for person in people} == {"completed"}
    assert Counter(person["cell"] for person in people) == dict.fromkeys(range(1, 41), 2)


def test_a_dropout_frees_the_cell_at_once(lab):
    study = draft(lab, "mouse-gene-1a")
    dropped = simulate(lab, study, 30, seed=1, dropout=0.4, concurrency=4)
    people = rows(lab, study, "participants", "simulated")
    assert Counter(person["status"] for person in people) == {"completed": 30, "dropped": dropped}
    assert Counter(person["cell"] for person in people if person["analysed"]) == {1: 10, 2: 10, 3: 10}


def test_a_seed_gives_the_same_data_again(lab):
    def data(name, seed):
        study = draft(lab, name, extends="watchtower-2")
        simulate(lab, study, 6, seed=seed)
        return [(row["cell"], row["rating"]) for row in rows(lab, study, "ratings", "simulated")]

    assert data("first", 7) == data("second", 7) != data("third", 8)


@pytest.mark.parametrize(("model", "low", "high"), [(None, 0.75, 1), ("standard", -0.4, 0.4)])
def test_people_follow_the_chosen_model(lab, model, low, high):
    study = draft(lab, "watchtower-2")
    simulate(lab, study, 40, seed=3, choices=Choices(model=model))
    ratings = rows(lab, study, "ratings", "simulated")
    assert (
        low < correlation([row["score"] for row in ratings], [row["generalized"] for row in ratings]) < high
    )


def test_people_give_the_means_that_are_expected_as_in_a_power_analysis(lab, causelab):
    unmodelled = {"test": {"questions": {"singular": {"orientation": "ascending", "models": []}}}}
    means = dict.fromkeys(["G2/G4", "G3/G3", "G4/G2"]) | {"G1/G5": [0.2, 0.05], "G5/G1": [0.7, 0.05]}
    study = draft(lab, steps=unmodelled, published={"source": "Our guess", "means": {"singular": means}})
    assert "`singular` scores have the means of" in causelab("simulate", "tiny", "-n", 40, "--seed", 1).stderr
    ratings = rows(lab, study, "ratings", "simulated")
    found = [
        fmean(row["score"] for row in ratings if row["latency"] == level) for level in ("G1/G5", "G5/G1")
    ]
    assert found == pytest.approx([0.2, 0.7], abs=0.04)


def test_an_unknown_model_is_named(lab):
    with pytest.raises(UserError, match="Did you mean `generalized`"):
        simulate(lab, draft(lab), 1, choices=Choices(model="generalised"))


def test_simulated_people_are_marked_and_stay_out_of_live_tables(lab):
    study = opened(lab)
    simulate(lab, study, 6)
    for name in ("participants", "ratings", "trials", "events"):
        assert rows(lab, study, name) == []
        assert {row["mode"] for row in rows(lab, study, name, "simulated")} == {"simulated"}
