"""The power of a study's planned analyses, by running them on simulated experiments."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from causelab.analysis.models.checks import Floats
from causelab.analysis.planning import experiments as simulation
from causelab.analysis.planning.power import power, smallest_sample
from causelab.errors import UserError
from causelab.planning.sample import Sample, most_people, ratings_per_person
from causelab.results.planned import run_analyses
from causelab.study.analyses import Analysis, Outcome
from causelab.study.analyses.anova import Anova
from causelab.study.assumptions import Assumption
from causelab.study.conditions import conditions_asked, levels_among
from causelab.study.design import Design
from causelab.study.items.source import ITEM

CURVE = (1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1, 3 / 2, 2)
"""A curve's samples, as multiples of the one asked about."""


@dataclass(frozen=True)
class Simulation:
    """How to simulate. The same seed and sample size give the same result."""

    experiments: int = 2000
    seed: int = 0
    on_batch: Callable[[int, int], object] = field(default=lambda n, experiments: None, compare=False)
    """Called after each batch, with the sample size and the batch's number of experiments."""

    def batches(
        self, ratings: Sequence[simulation.Ratings], n: int, most: int | None = None
    ) -> Iterator[Floats]:
        rng = np.random.default_rng([self.seed, n])
        for scores in simulation.simulate(ratings, self.experiments, rng, most):
            self.on_batch(n, len(scores))
            yield scores

    @property
    def error(self) -> float:
        """The largest standard error of a share."""
        return math.sqrt(0.25 / self.experiments)

    def __str__(self) -> str:
        return (
            f"Each share is from up to {self.experiments:,} simulated experiments, "
            f"and good to ±{1.96 * self.error:.2g}."
        )


def _items(assumption: Assumption) -> list[str]:
    """The factor `item`, if everyone rates them all and a model tells them apart."""
    by_item = any(ITEM in condition.levels for condition in assumption.conditions)
    return [ITEM] if by_item and not assumption.design.items.are_dealt else []


class PowerAnalysis:
    """Covers the analyses of which an effect is expected. A counterbalancing check is not one."""

    def __init__(
        self, design: Design, assumed: Mapping[str, Assumption], simulation: Simulation, alpha: float = 0.05
    ) -> None:
        if not 0 < alpha < 1:
            raise UserError("The significance level must lie between 0 and 1.")
        self.design, self.simulation, self.alpha = design, simulation, alpha
        self.notes: list[str] = []
        analyses = self._analyses(assumed)
        self._tested = Design(design.study.model_copy(update={"analyses": analyses}))
        names = dict.fromkeys(name for analysis in analyses for name in analysis.questions)
        self.questions = [assumed[name] for name in names]
        self._results: dict[int, dict[str, float]] = {}
        self._effects = self._name_effects()
        if ratings_per_person(design, self.questions) > 1:
            shares = " or ".join(dict.fromkeys(f"{q.response.correlation:.0%}" for q in self.questions))
            self.notes.append(
                f"Of the noise's variance, {shares} is a person's own, and the same in all their ratings."
            )
        if any(each.at.item for question in self.questions for each in question.conditions):
            self.notes.append(
                "Items differ only as far as a model says so, and the tests treat them as fixed."
            )

    def _analyses(self, assumed: Mapping[str, Assumption]) -> list[Analysis]:
        planned = [analysis for analysis in self.design.study.analyses if analysis.has_power]
        if not planned:
            for name, each in assumed.items():
                levels = levels_among(self.design, conditions_asked(self.design, name, by_item=False))
                if factors := [factor for factor, some in levels.items() if len(some) > 1] or _items(each):
                    planned.append(Anova(type="anova", question=name, factors=factors[:4]))
            self.notes.append("The study plans no test, so each rating gets an ANOVA over its factors.")
        if not assumed:
            raise UserError(
                "Power is worked out for ratings, and this study has none. No model predicts a choice."
            )
        if not planned:
            raise UserError("This study has no conditions to compare. Add a factor with two levels or more.")
        unknown = {
            name: None for analysis in planned for name in analysis.questions if not assumed[name].known
        }
        if unknown:
            self.notes.append(
                f"Tests of {', '.join(f'`{name}`' for name in unknown)} are left out: without a model, or "
                "observed means of these very conditions, nothing says how the conditions differ."
            )
            if any(assumed[name].evidence for name in unknown):
                self.notes[-1] += "".join(f" {assumed[name].lacks}" for name in unknown)
        if kept := [analysis for analysis in planned if unknown.keys().isdisjoint(analysis.questions)]:
            return kept
        raise UserError(
            f"{self.notes[-1]} Run a pilot, or give the mean that you expect of every condition under "
            "`published.means`."
        )

    def _name_effects(self) -> dict[tuple[int, str], str]:
        """A name for each analysis' effects. It names their question, if that is not the first."""
        sample = Sample(self.design, self.questions, 2 * len(self.design.cells))
        outcomes = self._run(sample, next(simulation.simulate(sample.ratings, 1, np.random.default_rng(0))))
        names: dict[tuple[int, str], str] = {}
        for place, (analysis, outcome) in enumerate(outcomes):
            self.notes += [
                f"The {analysis.type} of `{analysis.question}`: {note}"
                for note in outcome.notes
                if not outcome.tests
            ]
            questions = analysis.questions
            about = "" if questions == outcomes[0][0].questions else f" [{' + '.join(questions)}]"
            for test in outcome.tests:
                name, again = test.effect + about, 1
                while name in names.values():
                    name = f"{test.effect}{about} #{(again := again + 1)}"
                names[place, test.effect] = name
        if not names:
            raise UserError(f"No planned analysis can be tested. {self.notes[-1]}")
        return names

    def _run(self, sample: Sample, scores: Floats) -> list[tuple[Analysis, Outcome]]:
        return run_analyses(self._tested, sample.columns, scores)

    def _p_values(self, sample: Sample, scores: Floats) -> dict[str, Floats]:
        outcomes = enumerate(self._run(sample, scores))
        tests = {(place, test.effect): test for place, (_, outcome) in outcomes for test in outcome.tests}
        return {name: tests[key].p for key, name in self._effects.items() if key in tests}

    @property
    def effects(self) -> list[str]:
        return list(self._effects.values())

    @property
    def fewest(self) -> int:
        """The smallest sample in which every condition has an error term."""
        return 2 * len(self.design.conditions)

    def check(self, n: int, wanted: float | None = None) -> None:
        """Refuse a sample size, or a wanted power, that makes no sense."""
        if n < self.fewest:
            raise UserError(f"This study needs at least {self.fewest} participants: two in each condition.")
        if wanted is not None and not self.alpha < wanted < 1:
            raise UserError(f"The wanted power must lie between {self.alpha:g} and 1, such as 0.9.")

    def at(self, n: int) -> dict[str, float]:
        """Each effect's power with `n` participants. It is 0 for a test that needs more of them."""
        self.check(n)
        if n not in self._results:
            sample = Sample(self.design, self.questions, n)
            found = power(
                self.simulation.batches(sample.ratings, n), partial(self._p_values, sample), self.alpha
            )
            self._results[n] = {effect: found.get(effect, 0.0) for effect in self.effects}
        return self._results[n]

    def curve(self, n: int) -> list[int]:
        """Samples from an eighth of `n` to twice `n`, with equal conditions, and `n` itself."""
        step, most = len(self.design.conditions), most_people(self.design, self.questions)
        sizes = {max(self.fewest, round(share * n / step) * step) for share in CURVE if share != 1}
        return sorted({size for size in sizes if size <= most} | {n})

    def smallest(self, effect: str, wanted: float, most: int) -> int | None:
        """The smallest sample up to `most` that fills the cells evenly and has the wanted power."""
        self.check(self.fewest, wanted)

        def power_at(n: int) -> float:
            return self.at(n)[effect] if n >= self.fewest else 0

        return smallest_sample(power_at, wanted, len(self.design.cells), most)
