"""Checks that build every cell's plan once, and report what goes wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from causelab.spec import Problem
from causelab.study.conditions import telling_cells
from causelab.study.design import Design
from causelab.study.markup import TextError, fill
from causelab.study.order import walk
from causelab.study.plan import PlanTooLongError, build_plan
from causelab.study.route import Route
from causelab.study.stage import DraftingError
from causelab.study.used_files import Use, Uses

MOST_STEPS_IN_ALL_CELLS = 200_000


def problems(design: Design, uses: Uses) -> Iterator[Problem]:
    """Adds the files that the plans name to `uses`."""
    for cell in design.cells:
        try:
            plan = build_plan(design, cell.number, seed=0)
            fill(design.study.debriefing, {**design.stage(cell.number).words, "bonus": ""})
            fill(design.study.consent, design.common_words)
        except PlanTooLongError as error:
            yield Problem(("order",), str(error), "Show fewer.")
            return
        except DraftingError as error:
            yield replace(error.problem, message=f"In cell {cell.number} ({cell.condition}): {error}")
            return
        except TextError as error:
            fix = "Give it a value under `words`, or in every level that shows this text."
            yield Problem(("words",), f"In cell {cell.number} ({cell.condition}): {error}", fix)
            return
        if not plan.keys:
            yield Problem(("order",), f"Cell {cell.number} has no step to show.", "Check each `when`.")
            return
        if len(plan.keys) * len(design.cells) > MOST_STEPS_IN_ALL_CELLS:
            fix = f"Keep cells times steps under {MOST_STEPS_IN_ALL_CELLS:,}."
            yield Problem(("order",), f"{len(plan.keys):,} steps are too many for so many cells.", fix)
            return
        for name, (kind, step) in plan.files.items():
            uses.setdefault(Use(name, kind), ("steps", step))
    yield from islice(_asked_twice(design), 1)


def _asked_twice(design: Design) -> Iterator[Problem]:
    for cell in telling_cells(design):
        times = Counter(
            (name, place.at.slot._replace(list=None))
            for name, place in walk(design.study.order, Route(design, cell.levels))
            if design.study.steps[name].shown and not place.practice
        )
        for (step, at), count in times.items():
            if count > 1:
                fix = "Copy the step, and give the copy's questions names of their own. Or use `times`."
                which = f" about `{at.item}`" if at.item else ""
                yield Problem(
                    ("order",), f"`{step}` is asked twice{which}, so its answers would be mixed up.", fix
                )
