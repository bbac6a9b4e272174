import math
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

from causelab.analysis.figures import Latency, fits, latencies, means, published
from causelab.analysis.inference import ConditionScores, Summary

CONDITIONS = [
    ConditionScores("weak", [0.1, 0.2, 0.6], {"standard": 0.5, "generalized": 0.25}, Summary(40, 0.4, 0.2)),
    ConditionScores("strong", [0.9], {"standard": math.nan, "generalized": 0.75}),
    ConditionScores("unseen", [], {"standard": 0.5, "generalized": -0.5}),
]


def texts(chart):
    return [node.text for node in ElementTree.fromstring(chart.render("svg")).findall(".//{*}text")]


def drawn(chart):
    figure = Figure()
    chart.draw(figure)
    return figure.axes


def test_a_chart_renders_in_each_format():
    chart = latencies({"race": [Latency("fixed", [800]), Latency("gamma", [900], [0, 1000], [0, 0.001])]})
    assert {"race", "fixed", "gamma"} <= set(texts(chart))
    assert chart.render("pdf").startswith(b"%PDF")
    assert chart.render("png").startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="svg, pdf, png"):
        chart.render("gif")


def test_means_shows_every_score_and_each_mean_with_its_interval():
    predictions, people = drawn(means(CONDITIONS))
    individuals, averages = people.lines
    assert list(individuals.get_ydata()) == [0.1, 0.2, 0.6, 0.9]
    np.testing.assert_allclose(averages.get_ydata(), [0.3, 0.9, np.nan])
    expected = stats.ttest_1samp([0.1, 0.2, 0.6], 0).confidence_interval()
    np.testing.assert_allclose(people.collections[0].get_segments()[0][:, 1], expected)
    assert predictions.get_ylim()[0] < -0.5


def test_fits_puts_predictions_across_and_means_up():
    _, generalized = drawn(fits(CONDITIONS))
    np.testing.assert_allclose(generalized.lines[-1].get_xydata()[:2], [[0.25, 0.3], [0.75, 0.9]])


def test_published_means_stand_beside_ours():
    [panel] = drawn(published(CONDITIONS))
    assert [line.get_ydata()[0] for line in panel.lines] == pytest.approx([0.4, 0.3])


def test_users_text_stays_text_and_the_mark_is_inside_the_figure():
    chart = means([ConditionScores(r"$\bad{$ <b>鼠", [0.5], {"_own $x$": 0.5})])
    chart.mark = "Simulated data"
    assert {r"$\bad{$ <b>鼠", "_own $x$", "Simulated data"} <= set(texts(chart))


def test_a_large_study_keeps_a_small_svg():
    svg = means([ConditionScores("all", np.linspace(0, 1, 20_000))]).render("svg")
    assert len(re.findall(b"<use", svg)) < 50


def test_threads_get_the_same_figure_and_leave_the_settings_alone():
    before = matplotlib.rcParams["text.parse_math"]
    with ThreadPoolExecutor(3) as pool:
        files = set(pool.map(lambda _: published(CONDITIONS).render("svg"), range(3)))
    assert len(files) == 1
    assert matplotlib.rcParams["text.parse_math"] == before
