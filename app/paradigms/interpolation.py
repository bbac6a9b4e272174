"""A mutation and a disease go together in mice; a mechanism between them is discovered afterwards.

After Stephan, Tentori, Pighin and Waldmann (in Stephan 2019, appendix G). The general steps show the cases
and the diagram. This module holds the data, the models and the names of a link's ends.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from causelab.analysis.models import chain
from causelab.paradigms.base import Case, Paradigm, contingency_cases
from causelab.spec import Json, Problem

GroupSize = Annotated[int, Field(ge=1, le=250)]
Count = Annotated[int, Field(ge=0, le=250)]


class Interpolation(Paradigm):
    """Participants learned how a mutation and a disease go together in mice, and then what links the two."""

    carriers: GroupSize = 24
    """Mice with the mutation."""
    others: GroupSize = 24
    """Mice without it."""
    carriers_ill: Count
    """Mice with the mutation that have the disease."""
    others_ill: Count
    """Mice without the mutation that have the disease."""
    links: Annotated[int, Field(ge=1, le=20)] = 1
    """For the models: the links from the mutation to the disease in the diagram shown."""
    asked_link: Annotated[int, Field(ge=1, le=100)] = 1
    """The link whose ends fill `{parent}` and `{child}`. Past the last link, counting starts again."""

    words: ClassVar = {
        "mutation": "The mutation's name, as a label.",
        "cause": "The same, as it stands in a sentence.",
        "effect": "The disease's name.",
    }
    placeholders: ClassVar = {
        "mice": "The number of mice.",
        "parent": "The start of the link asked about: the word `cause`, or `middle_1`, `middle_2` and so on.",
        "child": "Its end: one of those middle words, or `effect`.",
    }
    art: ClassVar = ("mouse", "gene", "mutation", "stomach", "disease", "cells", "enzyme", "shield")
    scenes: ClassVar = {"overview": "A mouse, with close-ups of the mutation and the disease."}
    variables: ClassVar = {"cause": "The mouse carries the mutation.", "effect": "It has the disease."}
    models: ClassVar = chain.MODELS

    def problems(self) -> Iterator[Problem]:
        for group in ("carriers", "others"):
            if (ill := getattr(self, f"{group}_ill")) > (size := getattr(self, group)):
                message = f"{ill} mice cannot be ill in a group of {size}."
                yield Problem((f"{group}_ill",), message, f"Lower it, or raise `{group}`.")

    @property
    def _link(self) -> int:
        return (self.asked_link - 1) % self.links + 1

    def in_effect(self) -> Json:
        return {"asked_link": self._link}

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        names = ["cause", *(f"middle_{place}" for place in range(1, self.links)), "effect"]
        ends = {"parent": names[self._link - 1], "child": names[self._link]}
        named = {end: words[name] for end, name in ends.items() if name in words}
        return named | {"mice": str(self.carriers + self.others)}

    def cases(self) -> list[Case]:
        return contingency_cases(
            self.carriers_ill,
            self.carriers - self.carriers_ill,
            self.others_ill,
            self.others - self.others_ill,
        )

    def predictions(self) -> dict[str, float]:
        values = chain.predict(self.carriers_ill / self.carriers, self.others_ill / self.others, self.links)
        return {name: float(value) for name, value in values.items()}

    def methods(self) -> str:
        relation = "direct" if self.links == 1 else f"indirect, over {self.links} links"
        return (
            f"The disease occurred in {self.carriers_ill} of {self.carriers} mice with the mutation "
            f"and {self.others_ill} of {self.others} without it. The relation was then said to be {relation}."
        )


PARADIGM = Interpolation
