"""Each built-in family through the commands, and what is derived from the declarations."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import causelab
from causelab.modelling.manual import manual
from tests.support.manual import DOCS
from tests.support.printed import table

# Stephan and Waldmann (2022): a castle sends by telegraph, by pony or not at all. Exponential latencies
# with means of 1 and 9 give their alphas of .1, .5 and .9.
CASTLES = " ".join(
    f"--share-{who} .3,.3,.4 --w-{who} .9,.6,0 --shape-{who} 1,1,1 --scale-{who} 1,9,1" for who in "ca"
)
SEEN = ",".join(f"possible_{who}_{path}" for who in "ca" for path in (1, 2, 3))


def test_the_manual_is_current():
    assert (DOCS / "families.md").read_text(encoding="utf-8") == manual(), "Run `make docs`."


def test_chain_gives_the_links_of_appendix_g(run):
    found = table(run(f"predict chain FILE --treated {10 / 24} --control 0", "links\n1\n2\n4"))
    assert found["link_delta_p"].round(2).tolist() == [0.42, 0.65, 0.8]


@given(st.floats(0, 0.5), st.floats(0.51, 1), st.integers(1, 6))
def test_a_chain_of_the_predicted_links_gives_the_observed_probabilities(control, treated, links):
    found = causelab.predict("chain", treated=treated, control=control, links=links).iloc[0]
    link = [[1 - p, p] for p in (found["link_without_parent"], found["link_given_parent"])]
    assert np.linalg.matrix_power(np.array(link), links)[:, 1] == pytest.approx([control, treated], abs=1e-6)


def test_mechanisms_gives_the_published_predictions_for_paths_that_were_seen(run):
    rows = "0,1,0,1,0,0\n1,0,0,0,1,0\n1,0,0,1,0,0\n0,0,1,0,1,0\n0,1,0,0,0,1\n0,1,0,1,1,1"
    found = table(run(f"predict mechanisms FILE {CASTLES}", f"{SEEN}\n{rows}"))
    # In the last case the rival's path is unseen: it preempts with .3 * .9 * .9 + .3 * .6 * .5.
    assert found["mechanism"].tolist() == pytest.approx([0.11875, 0.88125, 0.5, 0, 1, 0.6 * 0.667 / 0.78])
    assert found["mechanism_standard"].tolist() == pytest.approx([0.625, 0.9375, 10 / 11, 0, 1, 10 / 13])
    assert found["mechanism_blind"].tolist() == pytest.approx([0.5] * 6)


def test_omission_is_near_the_gate_rates_that_its_authors_sampled(run):
    found = table(run("predict omission FILE", "outcome;noise_2021\nThrough;0,04\nmissed;0,04\nmissed;0,4"))
    assert found["simulation_2021"].tolist() == pytest.approx([1 - 0.19, 0.52, 0.22], abs=0.04)


def test_omission_expects_no_shot_without_noise_and_predicts_nothing_without_an_outcome(run):
    result = run("predict omission FILE", "id,outcome,noise\na,missed,\nb,missed,0\nc,,")
    unexpected, certain, unknown = table(result).itertuples()
    assert (unexpected.simulation, certain.simulation) == (unexpected.simulation_blind, 1)
    assert math.isnan(unknown.simulation)
    assert math.isnan(certain.simulation_2021)
    assert "rows 2, 4: noise is empty, and keeps its default" in result.stderr
    assert "row 4: outcome is empty, so nothing is predicted" in result.stderr


@pytest.mark.parametrize(
    ("scale", "rating"), [("0 100", "25\n64"), ("-100 100", "25\n64"), ("100 -100", "-25\n-64")]
)
def test_a_signed_model_has_its_zero_at_the_rating_zero(run, scale, rating):
    rows = "\n".join(f"{p},{r}" for p, r in zip((0.25, 0.64), rating.split(), strict=True))
    command = f"score chain FILE --control 0 --links 1 --rating r --scale {scale} --model link_delta_p"
    assert table(run(command, f"treated,r\n{rows}"))["rmse"].item() == pytest.approx(0)


@pytest.mark.parametrize("name", ["timed-tables", "free-operant", "mouse-gene-2", "watchtower-2"])
def test_a_built_in_study_scales_its_models_as_score_would(name):
    declared = {key: model for family in causelab.families().values() for key, model in family.models.items()}
    ratings = [rating for rating in causelab.load_study(name).study.ratings.values() if rating.models]
    assert ratings
    for rating in ratings:
        assert declared[rating.models[0]].ends(signed_scale=rating.min == -rating.max) == rating.model_range


def test_the_family_may_follow_options_whose_values_name_another(run):
    text = "race,treated,r\nx,.2,1\ny,.9,8\nz,.5,6"
    fits = table(run("score --condition race --links=2 --control 0 CHAIN FILE --rating r --scale 0 10", text))
    assert fits["model"].tolist()[0] == "observed"


def test_the_help_has_every_familys_options_or_all_about_one(run):
    overview, chain = (" ".join(run(f"score {family} --help").stdout.split()) for family in ("", "chain"))
    assert "--treated, --control, --links" in overview
    assert "--links X The number of links between the two. Takes a whole number (between 1 and" in chain
    assert "lengthened" in chain
    assert "--w-c X" not in chain


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("predict chian --links 2", "", "'chian' is not one of"),
        ("predict chain --treated 1,1 --control 0 --links 2", "", "'1,1' is not a number"),
        ("predict chain --treated 1 --control 0 --links 2 --links 3", "", "--links is given more than once"),
        ("predict chain FILE --treated 1 --control 0", "links\n2\n1.5", "row 3, column 'links'"),
        ("predict omission --outcome hit", "", "--outcome must be one of through, missed, not 'hit'"),
        ("predict omission FILE", "outcome\nmissed\nwent through", "row 3, column 'outcome': outcome must"),
        (
            "predict omission FILE --outcome missed",
            "noise\n0\n7",
            "row 3, column 'noise': noise must be betw",
        ),
        (f"predict mechanisms FILE {CASTLES}", "possible_c_1\n0", "for each of the 3 paths of the target"),
        (f"predict mechanisms FILE {CASTLES}", f"{SEEN}\n1,1,1,1,1,1\n1,1,1,0,0,0", "row 3: --share-a must"),
        (f"predict mechanisms FILE {CASTLES}", f"{SEEN}\n1,1,1,1,2,1", "row 2, column 'possible_a_2'"),
        ("predict rates FILE --treated 5,5 --control 1,1", "group_size\n10\n9", "row 3: --treated must add"),
        ("predict rates --group-size 9 --treated '' --control 1", "", "'' is not a number"),
    ],
)
def test_a_mistake_is_named(run, command, text, message):
    result = run(command, text)
    assert (bool(result.exit_code), result.stdout) == (True, "")
    assert message in result.stderr
