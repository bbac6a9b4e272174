"""What the questions that ask for several ratings at once share."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import Annotated

from pydantic import Field

from causelab.spec import Json, Line, Name, Spec
from causelab.study.questions.base import Answer, Question
from causelab.study.questions.rating import Rating
from causelab.study.stage import Drafting


class Part(Spec):
    """A row that has models of its own."""

    text: Line
    """Its label."""
    models: list[Name] = []
    """The models that predict it."""


class InRows(Question):
    rows: Annotated[dict[Name, Line | Part], Field(min_length=2, max_length=50)]
    """Each row's label, under the name that its rating has in the data."""
    shuffle: bool = False
    """Show the rows in random order."""

    @abstractmethod
    def row_rating(self, own: Json) -> Rating:
        """One row as a question, given its `text` and any `models` of its own."""

    def _label(self, name: str) -> str:
        row = self.rows[name]
        return row.text if isinstance(row, Part) else row

    @cached_property
    def _ratings(self) -> dict[str, Rating]:
        return {
            name: self.row_rating(
                {"text": f"{self.text}\n\n{self._label(name)}"}
                | ({"models": row.models} if isinstance(row, Part) else {})
            )
            for name, row in self.rows.items()
        }

    def parts(self, name: str) -> Mapping[str, Question]:
        return self._ratings

    def shown_rows(self, drafting: Drafting) -> Json:
        names = drafting.rng.sample(list(self.rows), len(self.rows)) if self.shuffle else self.rows
        return {"rows": [{"id": name, "label": drafting.line(self._label(name))} for name in names]}

    def answers(self, name: str, value: object, key: Json) -> Iterator[Answer]:
        if not isinstance(value, dict) or not value.keys() <= self.rows.keys():
            raise ValueError("must have a value for each of its rows")
        return (rating.read(row, value[row], key) for row, rating in self._ratings.items() if row in value)

    def respond(self, name: str, key: Json, belief: Callable[[str], float], rng: Random) -> object:
        return {row: rating.simulate(key, belief(row), rng) for row, rating in self._ratings.items()}
