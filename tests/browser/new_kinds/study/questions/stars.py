"""A rating in stars."""

from typing import Literal

from causelab.study.questions import Rating


class Stars(Rating):
    """A menu with an entry for each number of stars."""

    type: Literal["stars"]
    symbol: str = "★"
    """What a star looks like."""

    @property
    def spacing(self) -> float:
        return 1

    @property
    def instrument(self) -> str:
        return f"a menu of up to {self.max:g} stars"
