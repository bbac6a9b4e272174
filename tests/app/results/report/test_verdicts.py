"""The report's verdict on ratings that are rebuilt from published means and SDs, and so are simulated."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causelab.analysis import scoring
from causelab.planning.recovery import rivals
from causelab.results.report import build_report
from causelab.results.report.questions import QuestionResults
from causelab.results.selection import select
from causelab.runs.simulation import simulate
from causelab.study import catalog
from causelab.study.conditions import conditions_asked
from causelab.study.evidence import published
from causelab.study.loading import load
from tests.support.studies import draft, rows

PAPERS_MODEL = {
    ("interpolation-1", "predictive"): "lengthened",
    ("interpolation-2", "predictive"): "lengthened",
    ("marbles-1", "causation"): "simulation",
    ("marbles-1", "probability"): "simulation",
    ("mouse-gene-1a", "general"): "p_link",
    ("mouse-gene-1a", "singular"): "sisc",
    ("mouse-gene-1b", "general"): "p_link",
    ("sea-devil", "general"): "power",
    ("sea-devil", "singular"): "sisc_standard",
    ("timed-tables", "influence"): "rate_power",
    ("timed-tables-2", "influence"): "rate_power",
    **{(f"watchtower-{n}", "singular"): "generalized" for n in range(1, 5)},
}


def rebuilt(summary, steps):
    """Quantiles of a beta distribution, which is not the report's model, on the scale's points."""
    sd = 0.22 if np.isnan(summary.sd) else summary.sd
    size = max(summary.mean * (1 - summary.mean) / sd**2 - 1, 0.1)
    quantiles = (np.arange(summary.n) + 0.5) / summary.n
    return np.rint(stats.beta.ppf(quantiles, summary.mean * size, (1 - summary.mean) * size) * steps) / steps


def results(name, question):
    design, rng, parts = load(catalog.source(name)), np.random.default_rng(0), []
    evidence = published(design)[question]
    for condition in conditions_asked(design, question):
        scores = rng.permutation(rebuilt(evidence.conditions[condition.label].scores, evidence.steps))
        people = [f"{condition.cell} {n}" for n in range(scores.size)]
        predictions = design.predictions(condition.cell, condition.round)
        parts.append(
            pd.DataFrame({"participant": people, "score": scores, **condition.levels, **predictions})
        )
    return QuestionResults(design, question, pd.concat(parts, ignore_index=True).assign(question=question))


def test_every_built_in_study_with_rivals_and_means_is_listed():
    designs = {name: load(catalog.source(name)) for name in catalog.names()}
    assert {(name, q) for name, d in designs.items() for q in rivals(d) if q in published(d)} == set(
        PAPERS_MODEL
    )


@pytest.mark.parametrize(("name", "question"), PAPERS_MODEL)
def test_the_papers_model_is_favoured_or_the_design_is_said_not_to_tell(name, question):
    found, model = results(name, question), PAPERS_MODEL[name, question]
    verdicts = {fit["model"]: fit["verdict"] for fit in found.fits}
    assert verdicts[model] in ("favoured", "undecided"), found.conclusion
    assert ("cannot tell" in found.conclusion) == (verdicts[model] == "undecided")


@pytest.mark.parametrize(
    ("name", "question", "sentence"),
    [
        ("sea-devil", "general", "favour power over p_link"),
        ("mouse-gene-1a", "singular", "rule out standard, bayesian_standard and sisc_standard"),
        (
            "watchtower-3",
            "singular",
            "cannot tell generalized, expected_latency and generalized_experienced apart",
        ),
    ],
)
def test_the_verdict_is_as_clear_as_the_design_allows(name, question, sentence):
    assert sentence in results(name, question).conclusion


def test_within_a_level_a_model_keeps_the_table_that_another_cannot_predict(lab):
    study = draft(lab, "mouse-gene-2")
    simulate(lab, study, 6, seed=1)
    with select(lab, study.id, "simulated") as selection:
        singular = build_report(selection).questions[1]
    [(_, by_delta_p)] = singular.details
    fits = {fit["model"]: fit for fit in by_delta_p["0"]}
    ratings = pd.DataFrame(rows(lab, study, "ratings", "simulated")).query(
        "question == 'singular' and delta_p == 0"
    )
    means = ratings.groupby("table")[["score", "bayesian_standard"]].mean()
    assert (fits["bayesian_standard"]["conditions"], fits["standard"]["conditions"]) == (4, 3)
    assert fits["bayesian_standard"]["r"] == pytest.approx(means.corr().iloc[0, 1])


@pytest.mark.parametrize(
    ("name", "model", "conditions"), [("mouse-gene-2", "sisc", 14), ("timed-tables", "rate_power", 18)]
)
def test_the_manuals_recipe_on_an_untouched_export_gives_the_reports_fit(
    lab, causelab, tmp_path, name, model, conditions
):
    study = draft(lab, name)
    simulate(lab, study, 6, seed=1)
    causelab("export", name, "ratings", "--mode", "simulated", "-o", tmp_path / "ratings.csv")
    fit = (
        scoring.fit_table(pd.read_csv(tmp_path / "ratings.csv"), [model], by="question")
        .query("n > 0")
        .iloc[0]
    )
    with select(lab, study.id, "simulated") as selection:
        reported = build_report(selection).questions[-1].fits_on_more_rows[0]
    assert fit["conditions"] == conditions
    assert (fit["r"], fit["rmse"]) == pytest.approx((reported["r"], reported["rmse"]))
    assert fit["r"] > 0.5


def test_a_model_that_predicts_no_difference_does_not_agree_with_the_published_one():
    assert "in ways that are not predicted by observed" in results("interpolation-5", "predictive").conclusion
