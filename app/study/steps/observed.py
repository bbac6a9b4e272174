"""What the steps that show cases share: the variables, and where the cases come from."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from causelab.paradigms.base import Case
from causelab.spec import Json, Line, Name, Problem, Spec, suggest
from causelab.study.stage import Drafting, DraftingError
from causelab.study.steps.base import ParadigmClass, Step

MOST_CASES = 500


class Variable(Spec):
    """Something that is present or absent in each case."""

    label: Line
    """Its name, as participants read it."""
    present: Line
    """Describes a case that has it."""
    absent: Line
    """Describes a case that lacks it."""


class Row(Spec):
    """Cases that are alike."""

    has: list[Name]
    """The variables that are present. The others are absent."""
    count: Annotated[int, Field(ge=0, le=MOST_CASES)] = 1
    """How many such cases there are."""


class Observed(Step):
    unit: Line
    """What a case is called, before its number: `Mouse` gives Mouse 1, Mouse 2 and so on."""
    variables: Annotated[dict[Name, Variable], Field(min_length=1, max_length=6)]
    """The variables to show, from left to right. Without `rows`, they are among the paradigm's."""
    rows: Annotated[list[Row], Field(min_length=1, max_length=MOST_CASES)] | None = None
    """Cases of your own. By default they are the paradigm's, which its models rest on, with its pictures."""
    only: dict[Name, bool] = {}
    """Show only the cases with these values, as in `{cause: false}`."""

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        if not (self.rows or paradigm.variables):
            fix = "List them under `rows`, as in `- {has: [cause, effect], count: 6}`."
            yield Problem(("variables",), f"{paradigm.called} has no cases of its own.", fix)
            return
        known = self.variables if self.rows else paradigm.variables
        used = [((key, name), name) for key in ("variables", "only") for name in getattr(self, key)]
        in_rows = [(("rows", n, "has"), name) for n, row in enumerate(self.rows or ()) for name in row.has]
        for path, name in (*used, *in_rows):
            if name not in known:
                yield Problem(path, f"There is no variable `{name}`.", suggest(name, known))

    @property
    def worded(self) -> set[str]:
        return super().worded | {"unit", "present", "absent"}

    @property
    def data_outline(self) -> object:
        return [list(self.variables), self.model_dump(include={"rows", "only"})]

    def cases(self, drafting: Drafting) -> list[Case]:
        """The cases to show, in the order listed, with the values of the shown variables alone."""
        every: list[Case] = [] if self.rows else drafting.stage.task.cases()
        for row in self.rows or ():
            every += [{name: name in row.has for name in self.variables}] * row.count
        kept = [case for case in every if self.only.items() <= case.items()]
        path = ("only" if self.only else "rows" if self.rows else "variables",)
        if not kept:
            raise DraftingError(Problem(path, "There is no case to show.", "Check the counts, and `only`."))
        if len(kept) > MOST_CASES:
            fix = f"The limit is {MOST_CASES}."
            raise DraftingError(Problem(path, f"{len(kept):,} cases are too many.", fix))
        return [{name: case[name] for name in self.variables} for case in kept]

    def legend(self, drafting: Drafting) -> Json:
        """What the browser needs to show any of the cases. `setting` is for the paradigm's pictures."""
        variables = [
            {"name": name} | {key: drafting.line(text) for key, text in variable}
            for name, variable in self.variables.items()
        ]
        setting = None if self.rows else drafting.stage.task.case_setting()
        return {"unit": drafting.line(self.unit), "variables": variables, "setting": setting}


def packed(case: Case) -> str:
    """A case for the browser: per variable, 1 if it is present and 0 if not."""
    return "".join("01"[present] for present in case.values())
