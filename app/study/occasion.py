"""When in a run a step is shown: in which round and block, and for which item."""

from typing import NamedTuple

from causelab.spec import Json

BLOCK = "block"
_NOWHERE = (None, None, None, 1, None, None)


class Occasion(NamedTuple):
    round: int | None = None
    """The round's index in the design."""
    block: int | None = None
    """Inside a group with `times`: which time, from 1."""
    list: str | None = None
    item: str | None = None
    repetition: int = 1
    """How often this group has shown the item in this round, this time included."""
    position: int | None = None
    """The item's place among those that its group shows, from 1."""
    of: int | None = None
    """How many those are."""
    step: int = 0
    """For an answer: its place in the plan."""

    @classmethod
    def of_key(cls, key: Json, step: int) -> "Occasion":
        return cls._make((key["round"], *key.get("at", _NOWHERE), step))

    @property
    def in_key(self) -> Json:
        more = self[1:-1]
        return {"round": self.round} | ({"at": [*more]} if self.block or self.item else {})

    @property
    def slot(self) -> "Occasion":
        """Without what depends on one person's order."""
        return Occasion(*self[:5])
