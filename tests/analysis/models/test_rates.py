import numpy as np
import pytest

from causelab.analysis.models import rates

EARLY, LATE, EVEN = [16, 12, 8, 4, 0], [0, 4, 8, 12, 16], [8] * 5


def test_the_same_totals_promote_when_early_and_prevent_when_late():
    found = rates.predict(40, [EARLY, LATE], EVEN)  # 160 and 80 effect-days against 120, of at most 200
    assert found["rate_power"] == pytest.approx([40 / 80, -40 / 120])
    assert found["rate_contrast"] == pytest.approx([40 / 280, -40 / 200])
    assert found["delta_p"].tolist() == [0, 0]
    assert np.isnan(found["power"]).all()


def test_flat_weights_give_causal_power_and_reversed_ones_favour_late_effects():
    assert rates.predict(40, [8, 6, 4, 2, 0], [2] * 5, "flat")["rate_power"] == pytest.approx(1 / 3)
    assert rates.predict(40, LATE, EVEN, "reversed")["rate_power"] == pytest.approx(0.5)
    assert rates.predict(40, LATE, EVEN, [0.1, 0.2, 0.3, 0.4, 0.5])["rate_power"] == pytest.approx(0.5)


def test_ceiling_and_floor_are_missing():
    assert np.isnan(rates.predict(7, [3, 4], [6, 1], [0.1, 0.1])["rate_power"])
    assert np.isnan(rates.predict(7, [0, 0], [0, 0])["rate_contrast"])


def test_continuous_time_weighs_by_delay_and_contrasts_effects_per_second():
    found = rates.continuous([0.25, 8], 2, longest_delay=8)  # weights 8.75 and 1 against 7, of at most 9
    assert found["rate_power"] == pytest.approx([1.75 / 2, -6 / 7])
    assert found["rate_contrast"] == pytest.approx([(4 - 0.5) / 4.5, (0.125 - 0.5) / 0.625])
    with pytest.raises(ValueError, match="treated_delay must be at most longest_delay"):
        rates.continuous(9, 2, longest_delay=8)


@pytest.mark.parametrize(
    "wrong",
    [
        {"treated": [30] * 5},
        {"treated": 3},
        {"control": [1]},
        {"group_size": 0},
        {"weights": "x"},
        {"weights": [0] * 5},
    ],
)
def test_an_impossible_input_is_named(wrong):
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))} (must|needs)"):
        rates.predict(**{"group_size": 40, "treated": EARLY, "control": EVEN} | wrong)
