"""What the questions with a list of options share."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from causelab.analysis.wording import listed
from causelab.spec import Json, Line, Problem, suggest
from causelab.study import markup
from causelab.study.branching import Wanted
from causelab.study.questions.base import Fill, Values
from causelab.study.questions.graded import Graded
from causelab.study.stage import Drafting, DraftingError
from causelab.study.typesetting import Typeset


class Options(Graded):
    summary: ClassVar = "counts"

    options: Annotated[dict[Line, Line] | list[Line], Field(min_length=2, max_length=50)]
    """Each option's name in the data and its label, or a list if they are alike. An empty one is left out."""
    shuffle: bool = False
    """Show the options in random order."""

    @property
    @abstractmethod
    def _correct(self) -> Sequence[str]:
        """As written: names, or placeholders."""

    @property
    def written_labels(self) -> dict[str, str]:
        return self.options if isinstance(self.options, dict) else {name: name for name in self.options}

    def _listed(self, text: str) -> list[str]:
        """The options that a placeholder's value names."""
        return [text]

    @property
    def is_check(self) -> bool:
        return bool(self._correct)

    @property
    def correct_varies(self) -> bool:
        return any(markup.placeholders_in(each) and each not in self.options for each in self._correct)

    def right_options(self, key: Json) -> Sequence[str]:
        right: Sequence[str] = key.get("correct", self._correct)
        return right

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if len(self.written_labels) < len(self.options):
            yield Problem(("options",), "An option is listed twice.", "Remove one.")
        for name in () if self.correct_varies else self._correct:
            if name not in self.options:
                yield Problem(
                    ("correct",), f"`{name}` is not one of the options.", suggest(name, self.options)
                )

    def demand_problems(self, demand: Wanted) -> Iterator[Problem]:
        if not isinstance(demand, list):
            yield from super().demand_problems(demand)
            return
        for name in demand:
            if name not in self.options:
                yield Problem((), f"`{name}` is not one of its options.", suggest(name, self.options))

    def labels(self, fill: Fill) -> dict[str, str]:
        return {name: markup.plain_line(fill(text)) for name, text in self.written_labels.items()}

    def values(self, fill: Fill) -> Values:
        return Values(labels=self.labels(fill))

    def methods(self, fill: Fill) -> str:
        options = listed(f"“{label}”" for label in self.labels(fill).values() if label)
        return f"Its options were {options}{', in random order' * self.shuffle}.{self.feedback_methods}"

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        labels = {
            name: drafting.line(text) for name, text in self.written_labels.items() if drafting.fill(text)
        }
        names = list(labels)
        if len(names) < 2:
            raise DraftingError(Problem(("options",), "Fewer than two options have a label.", "Fill one in."))
        if self.shuffle:
            drafting.rng.shuffle(names)
        key = {"options": names}
        if self.correct_varies:
            given = (part for each in self._correct for part in self._listed(drafting.fill(each)))
            key["correct"] = [self._meant(part, names, drafting) for part in given]
        # The browser gets places, since an option's name could give the right answer away.
        return {
            "options": [{"value": str(place), "label": labels[name]} for place, name in enumerate(names, 1)]
        }, key

    def _meant(self, given: str, names: Sequence[str], drafting: Drafting) -> str:
        """The option that a table names, by its name or by its label."""
        if given in names:
            return given
        alike = [
            n
            for n in names
            if given.casefold() in (n.casefold(), drafting.fill(self.written_labels[n]).casefold())
        ]
        if len(alike) != 1:
            raise DraftingError(
                Problem(("correct",), f"`{given[:60]}` is not one of the options.", suggest(given, names))
            )
        return alike[0]

    def _named(self, value: object, key: Json) -> str:
        for place, option in enumerate(key["options"], 1):
            if value == str(place):
                return str(option)
        raise ValueError("must be one of the options")

    def _places(self, names: Sequence[str], key: Json) -> list[str]:
        return [str(place) for place, option in enumerate(key["options"], 1) if option in names]

    def shown_labels(self, show: Json) -> Json:
        return {option["value"]: option["label"] for option in show["options"]}

    def solution(self, show: Json, key: Json) -> list[Typeset]:
        right = self._places(self.right_options(key), key)
        return [option["label"] for option in show["options"] if option["value"] in right]

    def on_the_page(self, demand: Wanted, key: Json) -> Json:
        return (
            {"among": self._places(demand, key)}
            if isinstance(demand, list)
            else super().on_the_page(demand, key)
        )
