from random import Random

import pytest

from causelab.paradigms.marbles import Marbles
from causelab.study import catalog
from causelab.study.loading import load
from causelab.study.plan import build_plan

STOPS = {"delay_ms": 300, "direction": 140, "speed": 300}


def test_only_a_statistical_expectation_has_primers_and_they_show_the_other_outcome():
    design = load(catalog.source("marbles-1"))
    for cell in design.cells:
        *primers, test = [key["row"] for key in build_plan(design, cell.number, seed=1).keys if "row" in key]
        through = cell.levels["outcome"] == "through"
        assert (test["went_through"], test["hit_ms"], test["shot_speed"]) == (through, None, None)
        assert len(primers) == (4 if cell.levels["expectation"] == "statistical" else 0)
        assert all(row["went_through"] != through and row["hit_ms"] > row["shot_delay_ms"] for row in primers)


@pytest.mark.parametrize(("outcome", "last_x"), [("through", -230), ("missed", 270)])
def test_a_sliding_wall_decides_the_outcome_so_its_omission_is_a_certain_cause(outcome, last_x):
    task = Marbles(outcome=outcome, idle="wall")
    (trial,) = task.trials("test", Random(0))
    assert trial.show["frames"][-1][1:] == [last_x, 300]
    assert set(task.predictions().values()) == {1}


@pytest.mark.parametrize(
    ("changes", "path", "message"),
    [
        ({"primers": []}, ("primers",), "needs primer clips"),
        ({"primers": [STOPS, STOPS | {"direction": 0}]}, ("primers", 1), "does not hit"),
        ({"primers": [STOPS], "outcome": "missed"}, ("primers", 0), "still `missed`"),
        ({"primers": [STOPS], "idle": "wall"}, ("expectation",), "about a second marble"),
    ],
)
def test_primers_that_would_not_teach_the_expectation_are_refused(changes, path, message):
    (problem,) = Marbles(**{"outcome": "through", "expectation": "statistical"} | changes).problems()
    assert problem.path == path
    assert message in problem.message
