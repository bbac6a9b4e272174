"""Values computed independently of this library, and values that the papers print."""

from pathlib import Path

import numpy as np
import pytest

from causelab.analysis.models import contingency, race
from tests.analysis.models.reference import make
from tests.support.imports import modules_after


@pytest.mark.parametrize("family", [race, contingency])
def test_every_reference_value_is_met(family):
    path = Path(__file__).parent / "reference" / f"{family.__name__.rpartition('.')[2]}.csv"
    table = np.genfromtxt(path, delimiter=",", names=True)
    expected = [name for name in table.dtype.names if name.startswith("expected_")]
    found = family.predict(**{name: table[name] for name in table.dtype.names if name not in expected})
    assert len(expected) >= 4
    for name in expected:
        assert found[name.removeprefix("expected_")] == pytest.approx(table[name], abs=1e-9), name


def test_the_models_load_nothing_heavy():
    loaded = modules_after("from causelab.analysis.models import race, contingency, rates")
    assert "scipy.special" in loaded
    assert not {"pandas", "matplotlib", "scipy.stats", "scipy.integrate", "pydantic", "flask"} & loaded


@pytest.mark.parametrize("name", make.TABLES)
def test_the_script_reproduces_the_reference_values(name):
    assert make.computed(name) == (make.FOLDER / name).read_text()


def test_the_script_makes_every_table_and_needs_nothing_of_causelab():
    assert {path.name for path in make.FOLDER.glob("*.csv")} == set(make.TABLES)
    assert "causelab" not in modules_after(f"import runpy; runpy.run_path({make.__file__!r})")
