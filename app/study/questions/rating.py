"""What the questions that are scored share."""

from abc import abstractmethod
from collections.abc import Iterator
from random import Random
from typing import ClassVar, Literal

from causelab.analysis.columns import as_score
from causelab.spec import Json, Line, Name, Problem, suggest
from causelab.study import markup
from causelab.study.branching import Wanted
from causelab.study.questions.base import Answer, Fill
from causelab.study.questions.numeric import Numeric, tidy
from causelab.study.scope import Scope
from causelab.study.stage import Drafting


class Rating(Numeric):
    """A question whose answers are scored and go into the `ratings` table."""

    seconds: ClassVar[float] = 7
    worded: ClassVar = frozenset({"left", "middle", "right"})
    for_analysis: ClassVar = frozenset({"models", "direction", "model_range"})

    low: Line
    """The label of the end that scores 0."""
    high: Line
    """The label of the end that scores 1."""
    middle: Line | None = None
    """The label of the midpoint."""
    orientation: Literal["ascending", "descending", "random", "counterbalanced"] = "ascending"
    """`descending` puts `high` first; `counterbalanced` follows the factor `orientation`."""
    models: list[Name] = []
    """The models that predict it. Simulated participants follow the first."""
    direction: Literal["same", "opposite"] = "same"
    """Whether a higher prediction means a higher score, or a lower one."""
    model_range: tuple[float, float] = (0, 1)
    """The lowest and highest prediction, which correspond to the ends of the scale."""

    @property
    @abstractmethod
    def instrument(self) -> str:
        """What completes the words "It was answered on"."""

    @property
    def _own_keys(self) -> set[str]:
        """The keys that a kind of rating adds. The browser gets them, and they belong to the design."""
        return self.__class__.model_fields.keys() - Rating.model_fields.keys() - self.worded

    @property
    def ends(self) -> tuple[str, str]:
        """The labels of the ends that score 0 and 1."""
        return self.low, self.high

    @property
    def factors_used(self) -> set[str]:
        return super().factors_used | ({"orientation"} if self.orientation == "counterbalanced" else set())

    @property
    def steps(self) -> int:
        """The number of the scale's points, less one."""
        return round((self.max - self.min) / (self.spacing or 1))

    @property
    def model_ends(self) -> tuple[float, float]:
        """The predictions that stand for the scores 0 and 1."""
        low, high = self.model_range
        return (low, high) if self.direction == "same" else (high, low)

    def expected_score(self, prediction: float) -> float:
        """A model's prediction on the scale of scores. Takes arrays too."""
        return as_score(prediction, *self.model_ends)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.model_range[0] >= self.model_range[1]:
            yield Problem(("model_range",), "The lower end must come first.", "To reverse, use `direction`.")

    def problems_in(self, scope: Scope, *, in_rounds: bool) -> Iterator[Problem]:
        for place, model in enumerate(self.models):
            if model not in scope.models:
                fix = suggest(model, scope.models)
                yield Problem(("models", place), f"There is no model or numeric column `{model}`.", fix)
        signed = [model for model in self.models if model in scope.signed]
        if signed and self.min < 0 and "model_range" not in self.model_fields_set:
            message = (
                f"The scale runs below 0, and so can `{signed[0]}`. Its 0 would stand for the lowest rating."
            )
            yield Problem(("models",), message, "Add `model_range: [-1, 1]`.")
        if set(self.models) - set(scope.columns) and scope.within and not in_rounds:
            message = "Predictions differ by round, but this question is asked outside the rounds."
            yield Problem(("models",), message, "Move its step into the repeated group, or remove `models`.")
        orientations = set(scope.between.get("orientation", []))
        if self.orientation == "counterbalanced" and orientations != {"ascending", "descending"}:
            fix = "Add `orientation: [ascending, descending]` under `counterbalance`."
            yield Problem(("orientation",), "No factor counterbalances the orientation.", fix)

    def outline(self) -> Json | None:
        keys = {"type", "min", "max", "orientation", "when", *self._own_keys}
        return None if self.is_check else self.model_dump(include=keys)

    def _ends(self, fill: Fill) -> list[str]:
        return [f"“{markup.plain_line(fill(end))}”" for end in self.ends]

    def wording(self, fill: Fill) -> str:
        low, high = self._ends(fill)
        flips = "" if self.orientation == "ascending" else "; a reversed rating runs the other way"
        return f"{super().wording(fill)} ({self.min:g} to {self.max:g}, from {low} to {high}{flips})"

    def methods(self, fill: Fill) -> str:
        if self.is_check:
            return ""
        low, high = self._ends(fill)
        order = {"random": ", in random orientation", "counterbalanced": ", in either orientation"}
        ends = f"between {low} and {high}{order.get(self.orientation, '')}"
        return f"It was answered on {self.instrument}, {ends}."

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        orientation: str = self.orientation
        if orientation == "counterbalanced":
            orientation = drafting.stage.levels["orientation"]
        flipped = drafting.rng.random() < 0.5 if orientation == "random" else orientation == "descending"
        left, right = self.ends[::-1] if flipped else self.ends
        show = {
            "min": tidy(self.min),
            "max": tidy(self.max),
            "left": drafting.line(left),
            "middle": self.middle and drafting.line(self.middle),
            "right": drafting.line(right),
        }
        return show | self.model_dump(include=self._own_keys), {"reversed": flipped} | self.checking(drafting)

    def _oriented(self, value: float, key: Json) -> float:
        return tidy(self.min + self.max - value) if key["reversed"] else value

    def read(self, name: str, value: object, key: Json) -> Answer:
        clicked = self._checked(value)
        meant = self._oriented(clicked, key)
        if self.is_check:
            return Answer(name, meant, right=self._passes(meant, key), number=meant)
        return Answer(
            name, clicked, (meant - self.min) / (self.max - self.min), key["reversed"], number=meant
        )

    def on_the_page(self, demand: Wanted, key: Json) -> Json:
        own, other = super().on_the_page(demand, key), {"at_least": "at_most", "at_most": "at_least"}
        if not key["reversed"]:
            return own
        return {
            other.get(name, name): self._oriented(v, key) if name in other else v for name, v in own.items()
        }

    def simulate(self, key: Json, score: float, rng: Random) -> float:
        return self._oriented(self._simulated(key, score, rng), key)
