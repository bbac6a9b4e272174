"""Cases one by one, each with or without a cause and an effect. The cover story is the study's own."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from causelab.analysis.models import contingency
from causelab.analysis.models.learning import rescorla_wagner
from causelab.paradigms.base import FOR_MODELS, Trial, contingency_cases
from causelab.paradigms.inputs import Contingency
from causelab.spec import Json, Problem, Reported

MOST_TRIALS = 500
ORDERS = 200
"""A prediction that is made before anyone has taken part is the mean over so many orders of the trials."""
Count = Annotated[int, Field(ge=0, le=MOST_TRIALS)]
Rate = Annotated[float, Field(gt=0, le=1), FOR_MODELS]
Milliseconds = Annotated[float, Field(ge=0, le=1e10)]


class Columns(Reported):
    cause: bool
    """Whether the cause was present, as planned or as the person chose."""
    effect: bool
    """Whether the effect followed."""
    guess_right: bool | None
    """Whether the guess was right."""


class Response(Reported):
    choice: bool | None
    """In the active form: whether the person gave the treatment."""
    choice_ms: Milliseconds | None
    """How long that choice took."""
    guess: bool | None
    """Whether the person expected the effect."""
    guess_ms: Milliseconds | None
    """How long that guess took, from when the cause was shown."""


class CaseByCase(Contingency):
    """Participants went through cases one by one, each with or without a possible cause and an effect."""

    treated_with: Count
    """Cases with the cause and the effect."""
    treated_without: Count
    """Cases with the cause and without the effect."""
    control_with: Count
    """Cases without the cause and with the effect."""
    control_without: Count
    """Cases with neither."""
    guess: bool = True
    """Have the person guess each outcome, and tell them whether they were right."""
    active: bool = False
    """Let the person choose in each case whether it gets the cause. The table then gives the two chances."""
    rate_cause: Rate = 0.2
    """For `rescorla_wagner`: the cause's learning rate."""
    rate_context: Rate = 0.1
    """The same for the context."""

    words: ClassVar = {
        "case": "What a case is called, before its number.",
        "cause_present": "Describes a case with the cause. In the active form, it is a button too.",
        "cause_absent": "Describes a case without it.",
        "effect_present": "Describes a case with the effect. With `guess`, it is a button too.",
        "effect_absent": "Describes a case without it.",
    }
    placeholders: ClassVar = {"trials": "The number of cases."}
    art: ClassVar = ("cause_present", "cause_absent", "effect_present", "effect_absent")
    phases: ClassVar = {"learning": "A trial for each case, in random order."}
    scenes: ClassVar = {"overview": "The cause and the effect, each present and absent."}
    models: ClassVar = {
        **contingency.MODELS,
        "rescorla_wagner": "The cause's associative strength after the trials in the order seen.",
    }
    signed_models: ClassVar = frozenset({"delta_p", "power", "rescorla_wagner"})
    personal_models: ClassVar = frozenset(models)
    Columns: ClassVar = Columns
    Response: ClassVar = Response

    @property
    def _table(self) -> tuple[int, int, int, int]:
        return self.treated_with, self.treated_without, self.control_with, self.control_without

    @property
    def _size(self) -> int:
        return sum(self._table)

    @property
    def _effects_if_chosen(self) -> list[int]:
        """In the active form: how many cases would have the effect without the cause, and with it."""
        pairs = self._table[2:], self._table[:2]
        return [round(self._size * pair[0] / sum(pair)) for pair in pairs]

    def problems(self) -> Iterator[Problem]:
        if not 0 < self._size <= MOST_TRIALS:
            yield Problem(
                ("treated_with",), f"The table has {self._size:,} cases.", f"Give it 1 to {MOST_TRIALS}."
            )
        elif self.active and not (sum(self._table[:2]) and sum(self._table[2:])):
            yield Problem(
                ("active",), "The table does not say what follows from each choice.", "Fill both of its rows."
            )

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"trials": str(self._size)}

    def _cases(self, rng: Random) -> list[Json]:
        """Each has its `cause`, or None if that is chosen, and its `effects` without it and with it."""
        if not self.active:
            cases = rng.sample(contingency_cases(*self._table), self._size)
            return [{"cause": case["cause"], "effects": [case["effect"]] * 2} for case in cases]
        decks = (
            rng.sample([True, False], self._size, counts=[n, self._size - n]) for n in self._effects_if_chosen
        )
        return [{"cause": None, "effects": list(pair)} for pair in zip(*decks, strict=True)]

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        seconds = 2 + 1.5 * (self.guess + self.active)
        return [
            Trial(
                case | {"number": number, "guess": self.guess},
                {"case": case | {"guess": self.guess}},
                seconds,
            )
            for number, case in enumerate(self._cases(rng), 1)
        ]

    @classmethod
    def follows_from(cls, row: Json) -> Json:
        case, guess = row["case"], row["guess"]
        if (case["cause"] is None) == (row["choice"] is None) or case["guess"] == (guess is None):
            raise ValueError("a trial takes a choice and a guess if, and only if, it asks for them")
        cause = row["choice"] if case["cause"] is None else case["cause"]
        effect = case["effects"][cause]
        return {"cause": cause, "effect": effect, "guess_right": None if guess is None else guess == effect}

    def simulate(self, row: Json, rng: Random) -> Json:
        choice, guess = (rng.random() < 0.5 if asked else None for asked in (self.active, self.guess))
        choice_ms, guess_ms = (
            None if each is None else round(rng.lognormvariate(7, 0.3)) for each in (choice, guess)
        )
        return {"choice": choice, "choice_ms": choice_ms, "guess": guess, "guess_ms": guess_ms}

    def _models_after(self, orders: Sequence[Sequence[Json]]) -> dict[str, float]:
        """Each model's mean over these orders of equally many trials, as far as it is defined."""
        tables = [Counter((case["cause"], case["effect"]) for case in order) for order in orders]
        counts = (
            [table[cause, effect] for table in tables] for cause, effect in product((True, False), repeat=2)
        )
        values = contingency.predict(*counts, **self.model_dump(include=set(Contingency.model_fields)))
        causes, effects = ([[case[key] for case in order] for order in orders] for key in ("cause", "effect"))
        values["rescorla_wagner"] = rescorla_wagner(causes, effects, self.rate_cause, self.rate_context)
        defined = {name: own[~np.isnan(own)] for name, own in values.items()}
        return {name: float(own.mean()) if own.size else np.nan for name, own in defined.items()}

    def predictions(self) -> dict[str, float]:
        return self.predictions_after(self._size)

    def predictions_after(self, trials: int) -> dict[str, float]:
        """In the active form, for someone who gives the treatment at random to half of the cases."""
        rng = Random(0)
        rows = (
            [{"case": case | {"guess": self.guess}} for case in self._cases(rng)[:trials]]
            for _ in range(ORDERS)
        )
        return self._models_after(
            [[self.follows_from(row | self.simulate(row, rng)) for row in own] for own in rows]
        )

    def unplannable_models(self) -> frozenset[str]:
        return frozenset()

    def personal_predictions(self, trials: Sequence[Json], scores: Mapping[str, float]) -> dict[str, float]:
        return self._models_after([[self.follows_from(row) for row in trials]])

    def methods(self) -> str:
        if self.active:
            without, given = self._effects_if_chosen
            table = (
                f"Participants chose for each of {self._size} cases whether it got the cause. The effect "
                f"would follow in {given} of them with the cause, and in {without} without it."
            )
        else:
            (a, b, c, d) = self._table
            table = f"The effect followed in {a} of {a + b} cases with the cause, and {c} of {c + d} without."
        return (
            table + " Participants guessed each outcome, and were told whether they were right." * self.guess
        )


PARADIGM = CaseByCase
