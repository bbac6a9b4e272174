"""Two causes with a strength, a latency and an onset, as watchtowers."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import ClassVar

import numpy as np

from causelab.analysis.models import latency, race
from causelab.paradigms.explorers.base import Curve, Explorer, Setting, Slider
from causelab.paradigms.towers.watchtower import Watchtower
from causelab.spec import Json

ONSET_MS = 800
ONSET_TRIALS = 10
STRENGTHS = (0.4, 0.6, 0.8, 1)
MEANS_MS = ((1000, 3000), (1500, 2000), (1800, 2000), (2000, 1800), (2000, 1500), (3000, 1000))
LOST = "**Some pigeons get lost** and never land. If one is lost, a notice says so."


def _sliders(cause: str, group: str, mean_ms: float) -> list[Slider]:
    return [
        Slider(f"strength_{cause}", group, "Strength", 0.05, 1, 0.05, 0.7),
        Slider(f"mean_{cause}", group, "Mean latency", 200, 5000, 100, mean_ms, "ms"),
        Slider(f"spread_{cause}", group, "SD, as a share of the mean", 0, 100, 5, 25, "%"),
    ]


def _has_gap(settings: Sequence[Setting]) -> bool:
    return any(setting["onset_gap"] for setting in settings)


class Race(Explorer):
    family = race.FAMILY
    title = "Two causes race"
    axis = "Time of the effect, from the earlier onset (ms)"
    paradigm = Watchtower
    sliders: ClassVar = [
        *_sliders("c", "Target cause", 2000),
        *_sliders("a", "Alternative cause", 1600),
        Slider("onset_gap", "Both", "Alternative starts later by", -2000, 2000, 100, 0, "ms"),
        Slider("pigeons", "Both", "Trials for each cause", 5, 50, 5, 20),
    ]
    question = "singular"
    first = "generalized"
    figures: ClassVar = {
        "alpha": "Alpha",
        "alpha_experienced": "Alpha as shown",
        "w_c": "Strength, target",
        "w_a": "Strength, other",
    }

    def task(self, setting: Setting) -> Json:
        pigeons, gap = round(setting["pigeons"]), round(setting["onset_gap"])
        task: Json = {"pigeons": pigeons, "onset_trials": ONSET_TRIALS}
        for role, cause, late in (("target", "c", -gap), ("other", "a", gap)):
            mean, spread = setting[f"mean_{cause}"], setting[f"spread_{cause}"] / 100
            timing: Json = {"fixed_ms": round(mean)}
            if spread:
                timing = {"shape": round(spread**-2, 4), "scale_ms": round(mean * spread**2, 4)}
            arrivals = max(1, round(setting[f"strength_{cause}"] * pigeons))
            task[role] = {"strength": f"{arrivals}/{pigeons}", **timing, "onset_ms": ONSET_MS + max(late, 0)}
        return task

    def curves(self, task: Watchtower) -> list[Curve]:
        curves = []
        for label, tower in zip(("Target", "Alternative"), task.causes, strict=True):
            start, flights = tower.onset_ms - ONSET_MS, task.flights(tower)
            if tower.shape is None:
                delays, density = np.array(flights[:1]), np.ones(1)
            else:
                low, high = latency.quantiles(tower.shape, tower.scale_ms, 2000)[[0, -1]]
                delays = np.linspace(low, high, 120)
                density = latency.density(delays, tower.shape, tower.scale_ms)
            curves.append(Curve(label, start + delays, density, [start + flight for flight in flights]))
        return curves

    def template(self, settings: Sequence[Setting]) -> tuple[str, Json]:
        tasks = [Watchtower.model_validate(self.task(setting)) for setting in settings]
        lossy = any(tower.strength < 1 for task in tasks for tower in task.causes)
        longest = max(task.flights(tower)[-1] for task in tasks for tower in task.causes)
        changes: Json = {"task": {"lost_ms": max(5000, math.ceil(longest / 1000 + 0.5) * 1000)}}
        if not _has_gap(settings):
            return "watchtower-3" if lossy else "watchtower-2", changes
        if lossy:
            notice = f"You will now watch {{pigeons}} pigeons from the **{{first_tower}}**.\n\n{LOST}\n"
            changes["steps"] = {"first_notice": {"text": notice}}
        return "watchtower-1", changes

    def pools(self, trials: int) -> Iterator[list[Setting]]:
        for pigeons, gaps in product((20, 10), ([0], [-1000, 0, 1000])):
            pool: list[Setting] = [
                {"strength_c": w_c, "mean_c": mean_c, "spread_c": 25, "strength_a": w_a, "mean_a": mean_a}
                | {"spread_a": 25, "onset_gap": gap, "pigeons": pigeons}
                for w_c, w_a, (mean_c, mean_a), gap in product(STRENGTHS, STRENGTHS, MEANS_MS, gaps)
            ]
            if self.trials(pool) <= trials:
                yield pool

    def trials(self, settings: Sequence[Setting]) -> int:
        return 2 * round(max(setting["pigeons"] for setting in settings)) + ONSET_TRIALS * _has_gap(settings)


EXPLORER = Race()
