import base64
import json
import re

import pandas as pd
import pytest
from markupsafe import Markup
from scipy import stats

from causelab.errors import NotFoundError, UserError
from causelab.results.report import body_html, build_report, standalone_html
from causelab.results.selection import select
from causelab.runs import review
from causelab.runs.simulation import simulate
from tests.support.people import complete, consent, stored_run
from tests.support.studies import draft, opened, rows


def report_of(lab, study, mode="live"):
    with select(lab, study.id, mode) as selection:
        return build_report(selection)


def simulated(lab, name, n, **keys):
    study = draft(lab, name, **keys)
    simulate(lab, study, n, seed=1)
    return report_of(lab, study, "simulated"), pd.DataFrame(rows(lab, study, "ratings", "simulated"))


def words(html):
    return Markup(re.sub("<style>.*</style>", "", html, flags=re.S)).striptags()


def images(html):
    return [base64.b64decode(data).decode() for data in re.findall(r'<img src="data:[^,]+,([^"]+)"', html)]


def test_the_report_agrees_with_the_exported_ratings(lab):
    report, ratings = simulated(lab, "watchtower-2", 23, task={"pigeons": 2})
    page = standalone_html(report)
    groups = ratings.groupby("latency")
    f = stats.f_oneway(*(scores for _, scores in groups.score)).statistic
    assert f"F(4, 18) = {f:.2f}, p < .001" in words(page)

    fits = {row["model"]: row for row in json.loads(json.dumps(report.fit_rows(), allow_nan=False))}
    means = groups[["score", "generalized"]].mean()
    assert fits["generalized"]["r"] == pytest.approx(stats.pearsonr(means.score, means.generalized).statistic)
    assert fits["standard"]["r"] is None
    assert "shape 17.77, scale 100 ms" in page
    assert "Each person saw 4 trials" in page

    assert "No person gave these answers" in page
    assert ["Simulated data" in image for image in images(page)] == [True] * 4
    assert set(re.findall(r'(?:src|href)="(data:|#|[^"]*)', page)) == {"data:", "#"}


def test_each_question_is_fitted_alone_over_its_within_participant_conditions(lab):
    report, ratings = simulated(lab, "mouse-gene-2", 6)
    defined = ratings[(ratings.question == "singular") & ratings.standard.notna()]
    means = defined.groupby("table")[["score", "sisc"]].mean()
    [fit] = [row for row in report.fit_rows() if row["model"] == "sisc"]
    assert (fit["n"], fit["conditions"]) == (39, 13)
    assert fit["rmse"] == pytest.approx(((means.score - means.sisc) ** 2).mean() ** 0.5)
    singular = report.questions[1]
    [(_, by_delta_p)] = singular.details
    assert list(by_delta_p) == ["0", "0.25", "0.5", "0.75", "1"]
    page = words(standalone_html(report))
    assert "leaving out 3 for which a model is undefined" in page
    assert "Greenhouse–Geisser" in page


def test_published_means_and_predictions_are_put_on_the_scale_of_scores(lab):
    opposite = {"one_mouse": {"questions": {"singular": {"direction": "opposite"}}}}
    half = report_of(lab, draft(lab, "mouse-gene-1a", steps=opposite)).questions[1].results[2]
    assert (half.published.mean, half.published.sd, half.published.n) == pytest.approx((0.5961, 0.1696, 28))
    assert half.predictions["standard"] == pytest.approx(0)


def test_every_run_has_one_fate_and_only_those_who_count_are_analysed(lab):
    study = opened(lab, target=20)
    finished = [complete(lab, study) for _ in range(4)]
    review.exclude(lab, finished[0].id, "<script>a bot</script>", "test")
    review.erase(lab, finished[1].id, "test")
    consent(lab, study)
    simulate(lab, study, 1, seed=1)
    report = report_of(lab, study)
    assert report.flow.totals == {"analysed": 2, "excluded": 1, "erased": 1, "active": 1}
    assert sum(result.summary.n for result in report.questions[0].results) == 2

    body = body_html(report, lambda name, format: f"/figures/{name}.{format}")
    assert "Reasons for exclusion: &lt;script&gt;a bot" in body
    assert 'href="/figures/means-singular.pdf"' in body
    assert not re.search("<script|<style|style=|<h1|Simulated data", body)
    assert not any("Simulated" in image for image in images(body))


@pytest.mark.parametrize(
    ("name", "n", "statement"),
    [
        ("watchtower-4", 0, "not tested. There are no ratings yet."),
        ("watchtower-2", 1, "not tested. There are no ratings for latency"),
        ("mouse-gene-1a", 3, "only one participant in each group"),
    ],
)
def test_too_few_participants_give_statements(lab, name, n, statement):
    page = words(standalone_html(simulated(lab, name, n)[0]))
    assert statement in page
    assert not re.search(r"\bnan\b|\bNone\b", page)


def test_identical_ratings_give_a_statement(lab):
    report, _ = simulated(lab, "tiny", 6)
    report.ratings["score"] = 0.7
    assert "The scores do not vary within conditions" in standalone_html(report)


def test_an_unknown_figure_or_format_is_not_found(lab):
    report = report_of(lab, draft(lab))
    with pytest.raises(NotFoundError, match="Did you mean `latencies`"):
        report.figure("latency", "svg")
    with pytest.raises(NotFoundError, match="`gif`"):
        report.figure("latencies", "gif")


def test_the_command_writes_the_page_and_every_figure_in_every_format(lab, causelab, tmp_path):
    simulate(lab, draft(lab), 2, seed=1)
    causelab("report", "tiny", "--mode", "simulated", "-o", tmp_path / "r.html", "--figures", tmp_path / "f")
    assert len(images((tmp_path / "r.html").read_text(encoding="utf-8"))) == 3
    assert len(list((tmp_path / "f").iterdir())) == 9
    assert (tmp_path / "f/tiny-fits-singular-simulated.pdf").read_bytes().startswith(b"%PDF")


def test_runs_of_an_earlier_design_get_a_report_of_their_own(lab, causelab, tmp_path):
    complete(lab, opened(lab))
    opened(lab, choice="new", task={"pigeons": 2})
    assert "Of 0 live runs" in causelab("report", "tiny", "-o", tmp_path / "new.html").output
    assert "are not in this report: 1." in (tmp_path / "new.html").read_text(encoding="utf-8")
    assert "analyses 1." in causelab("report", "tiny", "--version", 1, "-o", tmp_path / "old.html").output


def test_a_report_cannot_be_made_of_other_runs_than_the_analysed(lab):
    with (
        select(lab, draft(lab).id, statuses=["dropped"]) as selection,
        pytest.raises(UserError, match="status"),
    ):
        build_report(selection)


def test_the_command_does_not_write_html_under_another_name(causelab, tmp_path):
    result = causelab("report", "watchtower-2", "-o", tmp_path / "report.pdf", fails=True)
    assert "report.html" in result.output
    assert not (tmp_path / "report.pdf").exists()


def test_a_model_with_gaps_does_not_hide_the_others_fit_to_all_conditions(lab):
    report, ratings = simulated(lab, "timed-tables", 4)
    means = ratings.groupby("pair")[["score", "rate_power"]].mean()
    (question,) = report.questions
    assert {fit["conditions"] for fit in question.fits} == {15}
    wider = {fit["model"]: fit for fit in question.fits_on_more_rows}
    assert list(wider) == ["rate_power", "rate_contrast", "delta_p"]
    # The scale runs against the model, which the study file declares.
    assert wider["rate_power"]["r"] == pytest.approx(-stats.pearsonr(means.score, means.rate_power).statistic)
    assert "predict 72 ratings, in 18 conditions" in words(standalone_html(report))


def test_the_methods_own_up_to_rules_and_analyses_that_changed_on_the_way(lab):
    rules = {"exclude": {"pastes": 1}}
    study = opened(lab)
    complete(lab, study)
    opened(lab, **rules)
    assert "excluded" not in report_of(lab, study).methods["Design"]
    complete(lab, study)
    assert report_of(lab, study).methods["Design"].endswith("with pastes ≥ 1, in version 2 only.")
    opened(lab, **rules, admission={"analyse_surplus": False})
    assert "changed after data collection had begun" in report_of(lab, study).methods["Design"]


def test_a_changed_copy_says_what_the_published_participants_saw_instead(lab):
    assert report_of(lab, draft(lab, "watchtower-4", target=64, public_title="Pigeons")).departures == []

    half = {"strength": {"weak": {"target": {"strength": "15/30"}}}}
    report = report_of(lab, draft(lab, "watchtower-4", factors=half, language="de"))
    fast, slow, language = report.departures
    assert fast.startswith("The published task in “weak, fast”: From the target tower, 12 of 30")
    assert "“weak, slow”" in slow
    assert "“de”" in language
    assert "design is not the published one, so" in words(standalone_html(report))


def test_an_exclusion_before_the_end_is_reported_with_its_reason(lab):
    study = opened(lab)
    review.exclude(lab, stored_run(lab, consent(lab, study).token).id, "A colleague", "test")
    flow = report_of(lab, study).flow
    assert (flow.totals, flow.exclusions, flow.left_at) == ({"excluded": 1}, {"A colleague": 1}, {})
