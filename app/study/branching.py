"""What an `if` can ask of an earlier answer."""

from collections.abc import Collection, Mapping
from typing import Protocol

from causelab.spec import Json, Name, Spec


class Criterion(Spec):
    """What an earlier answer must be, if it is not simply one of some options."""

    at_least: float | None = None
    """For a number, or a rating as counted from its `low` end."""
    at_most: float | None = None
    """The same."""
    right: bool | None = None
    """For a question with `correct`: whether the answer was."""
    answered: bool = True
    """`false` is met by a question that was left empty or skipped."""


If = dict[Name, Criterion | list[str] | str]
Wanted = list[str] | Json
"""One question's part of an `if`, as a plan keeps it: the names of options, or the keys of a `Criterion`."""


class Given(Protocol):
    @property
    def options(self) -> Collection[str]: ...
    @property
    def number(self) -> float | None: ...
    @property
    def right(self) -> bool | None: ...


def wanted(conditions: If) -> dict[str, Wanted]:
    return {
        name: each.model_dump(exclude_defaults=True)
        if isinstance(each, Criterion)
        else [each]
        if isinstance(each, str)
        else each
        for name, each in conditions.items()
    }


def holds(demand: Wanted, answer: Given | None) -> bool:
    if isinstance(demand, list):
        return answer is not None and any(option in demand for option in answer.options)
    if answer is None or not demand.get("answered", True):
        return answer is None and not demand.get("answered", True)
    number = answer.number or 0
    return bool(
        demand.get("at_least", number) <= number <= demand.get("at_most", number)
        and demand.get("right", answer.right) == answer.right
    )


def in_words(conditions: Mapping[str, Wanted]) -> str:
    """What completes the words "only if"."""

    def said(demand: Wanted) -> str:
        if isinstance(demand, list):
            return " or ".join(f"“{option}”" for option in demand)
        bounds = [
            f"{key.replace('_', ' ')} {demand[key]:g}" for key in ("at_least", "at_most") if key in demand
        ]
        marks = ["right" if demand["right"] else "wrong"] if "right" in demand else []
        return " and ".join(bounds + marks) or ("given" if demand.get("answered", True) else "not given")

    return " and ".join(
        f"the answer to “{name.replace('_', ' ')}” was {said(each)}" for name, each in conditions.items()
    )
