"""A trait goes with an outcome in a small group of people; a variable in between is added afterwards.

After Nagel and Stephan (2015). The general steps show the cases.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.paradigms.base import Case, Paradigm
from causelab.spec import Json, Problem

GROUPS = {"boys": ("boy", "girl"), "girls": ("girl", "boy"), "heavy": ("heavy", "light")}
CAUSES = {"boys": "being a boy", "girls": "being a girl", "heavy": "being heavy"}


class Mediators(Paradigm):
    """Participants studied a table of people, before and after a mediating variable was added to it."""

    trait: Literal["boys", "girls", "heavy"]
    """Who has the cause: boys or girls at school, or heavy passengers at a funfair."""
    per_group: Annotated[int, Field(ge=1, le=50)] = 5
    """People with the cause, and people without it."""
    exceptions: Annotated[int, Field(ge=0, le=50)] = 0
    """People in each group whose mediator, and so whose effect, is that of the other group."""

    words: ClassVar = {"place": "Describes the gym or the funfair, for those who cannot see it."}
    placeholders: ClassVar = {"people": "The number of people."}
    art: ClassVar = ("boy", "girl", "heavy", "light", "gym", "funfair")
    scenes: ClassVar = {"place": "The gym or the funfair."}
    variables: ClassVar = {
        "cause": "The person has the trait.",
        "mediator": "The variable in between is present.",
        "effect": "The outcome occurs. It always follows the mediator.",
    }

    def problems(self) -> Iterator[Problem]:
        if self.exceptions > self.per_group:
            message = f"A group of {self.per_group} cannot have {self.exceptions} exceptions."
            yield Problem(("exceptions",), message, "Lower it, or raise `per_group`.")

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"people": str(2 * self.per_group)}

    def cases(self) -> list[Case]:
        first = (self.per_group - self.exceptions) // 2
        odd = range(first, first + self.exceptions)
        people = [(cause, cause != (n in odd)) for cause in (True, False) for n in range(self.per_group)]
        return [{"cause": cause, "mediator": mediator, "effect": mediator} for cause, mediator in people]

    def case_setting(self) -> Json:
        return dict(zip(("present", "absent"), GROUPS[self.trait], strict=True))

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        return {"view": "funfair" if self.trait == "heavy" else "gym"}

    def methods(self) -> str:
        return (
            f"The mediator and the effect occurred in {self.per_group - self.exceptions} of {self.per_group} "
            f"people with the cause ({CAUSES[self.trait]}), and in {self.exceptions} of "
            f"{self.per_group} without it."
        )


PARADIGM = Mediators
