import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.analysis.models import chain
from causelab.analysis.models.checks import InputError

SHARES = st.integers(0, 24).map(lambda count: count / 24)


def end_to_end(given_parent, without_parent, links):
    """The chance of the last variable with the first and without it, by multiplying transition matrices."""
    link = np.array([[given_parent, 1 - given_parent], [without_parent, 1 - without_parent]])
    return np.linalg.matrix_power(link, links)[:, 0]


def test_equal_links_have_the_published_strengths():
    values = chain.predict(10 / 24, 0, [1, 2, 4])
    assert values["link_delta_p"] == pytest.approx([0.42, 0.65, 0.80], abs=0.005)
    assert values["link_without_parent"].tolist() == [0, 0, 0]


@given(SHARES, SHARES, st.integers(1, 8))
def test_a_chain_of_the_predicted_links_gives_back_what_was_observed(one, other, links):
    control, treated = sorted([one, other])
    values = chain.predict(treated, control, links)
    link = float(values["link_given_parent"]), float(values["link_without_parent"])
    assert all(0 <= chance <= 1 + 1e-12 for chance in link)
    assert end_to_end(*link, links) == pytest.approx([treated, control])
    assert values["observed"] == treated


@given(SHARES, SHARES, st.integers(1, 8))
def test_lengthening_repeats_the_observed_link(treated, control, links):
    expected = end_to_end(treated, control, links)[0]
    assert chain.predict(treated, control, links)["lengthened"] == pytest.approx(expected)


def test_a_preventive_relation_has_link_values_only_if_it_is_direct():
    values = chain.predict(0.25, 0.75, [1, 2])
    assert values["link_given_parent"] == pytest.approx([0.25, np.nan], nan_ok=True)


@pytest.mark.parametrize("arguments", [(1.2, 0, 1), (0.5, 0, 0), (0.5, 0, 1.5)])
def test_impossible_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        chain.predict(*arguments)
