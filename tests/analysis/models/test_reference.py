"""Values computed independently of this library, and values that the papers print."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from causelab.analysis.models import contingency, race, rates


@pytest.mark.parametrize("family", [race, contingency])
def test_every_reference_value_is_met(family):
    path = Path(__file__).parent / "reference" / f"{family.__name__.rpartition('.')[2]}.csv"
    table = np.genfromtxt(path, delimiter=",", names=True)
    expected = [name for name in table.dtype.names if name.startswith("expected_")]
    found = family.predict(**{name: table[name] for name in table.dtype.names if name not in expected})
    assert len(expected) >= 4
    for name in expected:
        assert found[name.removeprefix("expected_")] == pytest.approx(table[name], abs=1e-9), name


def test_each_family_describes_exactly_the_columns_it_returns():
    assert list(race.predict(1, 1)) == list(race.MODELS)
    assert list(contingency.predict(1, 1, 1, 1)) == list(contingency.MODELS)
    assert list(rates.predict(4, [1], [1])) == list(rates.MODELS)


def test_the_models_load_nothing_heavy():
    code = "import sys; from analysis.models import race, contingency, rates; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "scipy.special" in loaded.split()
    assert not {"pandas", "matplotlib", "scipy.stats", "scipy.integrate"} & set(loaded.split())
