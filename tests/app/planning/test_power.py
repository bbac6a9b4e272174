import csv
import subprocess
import sys
from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats

from causelab.errors import UserError
from causelab.planning.power import PowerAnalysis, Simulation
from causelab.planning.sample import Sample
from causelab.runs.simulation import simulate
from causelab.study import catalog
from causelab.study.assumptions import Choices, assume
from causelab.study.copying import standalone
from causelab.study.loading import load
from tests.support import studies

# Far from the ends of the scale, scores are as normal as the F test assumes.
UNCUT = Choices({}, slope=0.1, sd=0.1)


def built_in(name):
    return load(catalog.source(name))


def analysis_of(design, choices=None, experiments=2000):
    return PowerAnalysis(design, assume(design, choices or Choices()), Simulation(experiments))


def table(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def noncentral_f(effect, variance, df, df_error):
    """`effect` is the sum of squares of the true means."""
    return stats.ncf.sf(stats.f.isf(0.05, df, df_error), df, df_error, effect / variance)


def within_error(power, experiments=2000):
    return pytest.approx(power, abs=3.5 * (power * (1 - power) / experiments) ** 0.5)


def test_strength_is_a_null_effect_in_watchtower_4(causelab):
    result = causelab("power", "watchtower-4", "-n", 384)
    assert result.stdout.splitlines()[0] == "effect,n,power"
    power = {row["effect"]: float(row["power"]) for row in table(result)}
    assert power["strength"] == within_error(0.05)
    assert min(power["latency"], power["strength:latency"]) > 0.99
    assert "calibrated on the published results of watchtower-4" in result.stderr


def test_power_between_participants_agrees_with_the_noncentral_f():
    # With equal strengths w, the fast target gets 1 / (2 - w) and the slow one the rest.
    weak, strong = (0.1 * (1 / (2 - w) - 0.5) for w in (12 / 30, 28 / 30))
    variance = 0.1**2 + 0.1**2 / 12
    power = analysis_of(built_in("watchtower-4"), UNCUT).at(128)
    assert power["latency"] == within_error(noncentral_f(128 * ((weak + strong) / 2) ** 2, variance, 1, 124))
    interaction = noncentral_f(128 * ((strong - weak) / 2) ** 2, variance, 1, 124)
    assert 0.2 < interaction < 0.8
    assert power["strength:latency"] == within_error(interaction)


def test_power_within_participants_agrees_with_the_noncentral_f():
    changes = {
        "extends": "mouse-gene-2",
        "factors": {"query": None},
        "order": [{"repeat": True, "steps": ["experiment", "general"]}],
        "steps": dict.fromkeys(["story", "briefing", "check", "one_mouse", "about_you"])
        | {"general": {"questions": {"general": {"models": ["delta_p"]}}}},
        "analyses": [
            {"type": "contrast", "question": "general", "name": "ends", "factors": ["table"]}
            | {"weights": {"8 v 0": 1, "8 v 8": -1}}
        ],
    }
    choices = Choices({}, slope=0.05, sd=0.1, correlation=0.6)
    power = analysis_of(load(studies.source("paired", **changes)), choices).at(16)
    assert power["ends"] == within_error(noncentral_f(16 * 0.05**2 / 2, 0.4 * 0.1**2, 1, 15))


@pytest.mark.parametrize("name", ["watchtower-1", "watchtower-2", "watchtower-4", "mouse-gene-1a"])
def test_simulated_scores_match_the_published_ones(name):
    design = built_in(name)
    question = assume(design, Choices())["singular"]
    sample = Sample(design, [question], 40_000)
    [[scores]] = Simulation(1).batches(sample.ratings, 1)
    block, places = design.study.published, sample.rows_of(question)[1]
    for place, condition in enumerate(question.conditions):
        mean, sd = np.array(block.means["singular"][condition.label]) / block.scale[1]
        standard_error = sd / (block.n / len(design.conditions)) ** 0.5
        assert scores[places == place].mean() == pytest.approx(mean, abs=2.5 * standard_error)
        assert scores[places == place].std() == pytest.approx(sd, abs=0.05)


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {"Stephan, Mayrhofer and Waldmann, in": "See"},
        {"0.62, 0.22": "0.62, 0.220001"},
        {"weak": "faint", "strong:": "firm:", "strong,": "firm,"},
    ],
)
def test_a_changed_copy_is_calibrated_on_the_design_that_was_published(edits):
    source = standalone("watchtower-4", "mine")
    for old, new in ({"12/30": "24/30"} | edits).items():
        source = source.replace(old, new)
    copy, original = (assume(d, Choices())["singular"] for d in (load(source), built_in("watchtower-4")))
    assert astuple(copy.response) == pytest.approx(astuple(original.response), abs=1e-4)
    assert "published results of watchtower-4" in str(copy)
    assert copy.rows[0].prediction == pytest.approx(1 / (2 - 0.8), abs=0.001)
    assert copy.rows[0].observed is None


def test_means_that_refute_the_line_stand_only_for_the_conditions_that_gave_them():
    same = assume(built_in("watchtower-1"), Choices())["singular"]
    assert [row.mean for row in same.rows[4:6]] == pytest.approx([0.66, 0.47], abs=0.001)
    changed = load(standalone("watchtower-1", "mine").replace("fixed_ms: 2400", "fixed_ms: 4000"))
    assert "miss the line" in str(assume(changed, Choices())["singular"])
    with pytest.raises(UserError, match="No question has observed means"):
        assume(changed, Choices(means="observed"))


@pytest.mark.parametrize("name", catalog.names())
def test_every_built_in_study_gets_its_power_or_is_told_what_it_lacks(name):
    design = built_in(name)
    try:
        analysis = analysis_of(design, experiments=5)
    except UserError as error:
        # Only a study that predicts nothing, or compares nothing, has no power.
        modelled = all(rating.models for rating in design.study.ratings.values())
        assert not modelled or len(design.conditions) * len(design.rounds) == 1, error  # noqa: PT017
        return
    assert len(analysis.at(design.study.target)) == len(analysis.effects) > 0


def test_a_question_without_a_model_needs_means():
    unmodelled = {"steps": {"test": {"questions": {"singular": {"orientation": "ascending", "models": []}}}}}
    with pytest.raises(UserError, match="nothing says how the conditions differ"):
        analysis_of(load(studies.source("tiny", **unmodelled)))
    means = dict.fromkeys(["G2/G4", "G3/G3", "G4/G2"]) | {"G1/G5": [0.55, 0.1], "G5/G1": [0.45, 0.1]}
    expected = {"source": "Our guess", "means": {"singular": means}}
    power = analysis_of(load(studies.source("tiny", **unmodelled, published=expected))).at(34)
    assert power["latency"] == within_error(noncentral_f(34 * 0.05**2, 0.1**2, 1, 32))


def test_means_for_only_some_conditions_are_answered_with_those_that_are_missing():
    unmodelled = {"test": {"questions": {"singular": {"models": []}}}}
    expected = {"source": "Our guess", "means": {"singular": {"G1/G5": [0.55, 0.1], "G2/G4": None}}}
    design = load(studies.source("watchtower-2", steps=unmodelled, published=expected))
    with pytest.raises(UserError, match="has means for 4 conditions, but none for `G2/G4`"):
        analysis_of(design)


def test_effects_of_further_questions_say_which_they_mean():
    effects = analysis_of(built_in("watchtower-3")).effects
    assert {"strength", "strength:latency", "strength [target_strength + other_strength]"} <= set(effects)
    twice = [{"type": "anova", "question": "singular", "factors": ["latency"]}] * 2
    assert analysis_of(load(studies.source("tiny", analyses=twice))).effects == ["latency", "latency #2"]


def test_the_smallest_sample_fills_the_cells_and_is_priced(causelab):
    common = "power", "watchtower-3", "--experiments", 300, "--means", "observed"
    found = table(causelab(*common, "--reach", 0.8, "--most", 320, "--reward", 1.5, "--fee", 20))
    rows = {row["effect"]: row for row in found}
    n = int(rows["strength:latency"]["n"])
    assert (n % 32, float(rows["strength:latency"]["cost"])) == (0, pytest.approx(n * 1.8))
    assert rows["strength"]["n"] == ""
    around = table(causelab(*common, "-n", n - 32, "-n", n))
    fewer, enough = (float(row["power"]) for row in around if row["effect"] == "strength:latency")
    assert fewer < 0.8 <= enough


def test_a_curve_rises_with_the_sample(causelab):
    rows = table(causelab("power", "mouse-gene-1b", "-n", 24, "--curve", "--experiments", 300))
    curve = {int(row["n"]): float(row["power"]) for row in rows if row["effect"].endswith("r) [beforehand]")}
    assert list(curve) == [6, 9, 12, 18, 24, 36, 48]
    assert curve[6] < curve[18] < curve[48]


def test_a_pilot_sets_the_means_and_sds_of_a_larger_design(lab, causelab):
    study = studies.draft(lab, "tiny")
    command = "power", "watchtower-2", "--pilot", "tiny", "--mode", "simulated", "--assumptions"
    assert "needs 10 simulated runs" in causelab(*command, fails=True).stderr
    simulate(lab, study, 60, seed=1)
    result = causelab(*command)
    assert "the 60 simulated participants of tiny" in result.stderr
    scores = [
        row["score"] for row in studies.rows(lab, study, "ratings", "simulated") if row["latency"] == "G1/G5"
    ]
    fast, _, even, *_ = table(result)
    assert float(fast["mean"]) == pytest.approx(np.mean(scores), abs=0.01)
    assert float(fast["sd"]) == pytest.approx(np.std(scores, ddof=1), abs=0.03)
    assert float(even["mean"]) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-n 7", "at least 8 participants"),
        ("-n 900000", "At most 150,000"),
        ("--reach 90", "between 0.05 and 1"),
        ("--reach 0.9 -n 64", "leave out -n"),
        ("--reward 2", "--reward does nothing without --reach"),
        ("--assumptions -n 64", "-n does nothing with --assumptions"),
        ("--sd nan", "sd must be between"),
        ("--alpha 5", "significance level"),
        ("--model generalised", "Did you mean `generalized`"),
        ("--published mouse-gene-2", "no published means"),
        ("--mode simulated", "needs --pilot"),
    ],
)
def test_a_request_that_makes_no_sense_is_explained(causelab, arguments, message):
    assert message in causelab("power", "watchtower-4", *arguments.split(), fails=True).stderr


def test_power_loads_no_heavy_library():
    code = "import sys, causelab.planning.power; print({'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
