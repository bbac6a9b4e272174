"""A 2 x 2 table, as two groups of mice."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from causelab.analysis.models import contingency
from causelab.paradigms.explorers.base import Curve, Explorer, Setting, Slider
from causelab.paradigms.mouse_gene import MouseGene
from causelab.spec import Json

INPUTS = contingency.FAMILY.inputs
CELLS = [name for name, one in INPUTS.items() if one.required]


class Contingency(Explorer):
    family = contingency.FAMILY
    title = "A contingency table"
    axis = "Strength, given that there is a link"
    paradigm = MouseGene
    sliders: ClassVar = [
        Slider.of(INPUTS["treated_with"], "Treated group", "With the effect", most=50, start=6),
        Slider.of(INPUTS["treated_without"], "Treated group", "Without it", most=50, start=2),
        Slider.of(INPUTS["control_with"], "Control group", "With the effect", most=50, start=2),
        Slider.of(INPUTS["control_without"], "Control group", "Without it", most=50, start=6),
        Slider.of(INPUTS["alpha"], "Background", "Alpha: how often it acts first"),
    ]
    question = "singular"
    first = "sisc"
    last = ("p_link",)
    figures: ClassVar = {
        "delta_p": "Delta P",
        "power": "Strength (causal power)",
        "support": "Causal support",
    }

    def task(self, setting: Setting) -> Json:
        treated_with, treated_without, control_with, control_without = (
            round(setting[cell]) for cell in CELLS
        )
        return {
            "treated": treated_with + treated_without,
            "control": control_with + control_without,
            "treated_with": treated_with,
            "control_with": control_with,
            "test_number": treated_with + treated_without + 1,
            "alpha": setting["alpha"],
        }

    def curves(self, task: MouseGene) -> list[Curve]:
        strengths = np.linspace(0, 1, 201)
        table = (
            task.treated_with,
            task.treated - task.treated_with,
            task.control_with,
            task.control - task.control_with,
        )
        found = contingency.posterior_density(strengths, *table)
        return [Curve("Target", strengths, found["w_c"]), Curve("Background", strengths, found["w_a"])]

    def template(self, settings: Sequence[Setting]) -> tuple[str, Json]:
        return "mouse-gene-1a", {}

    def pools(self, trials: int) -> Iterator[list[Setting]]:
        # Small samples are included because they leave the link in doubt.
        pool: list[Setting] = [
            dict(zip(CELLS, (treated, size - treated, control, size - control), strict=True)) | {"alpha": 1}
            for size, step in ((24, 3), (16, 2), (8, 1), (4, 1))
            if 2 * size <= trials
            for treated in range(step, size + 1, step)
            for control in range(0, treated + 1, step)
        ]
        if pool:
            yield pool

    def trials(self, settings: Sequence[Setting]) -> int:
        return round(max(sum(setting[cell] for cell in CELLS) for setting in settings))


EXPLORER = Contingency()
