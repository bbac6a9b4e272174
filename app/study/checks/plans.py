"""Checks that build every cell's plan once, and report what goes wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from causelab.spec import Problem
from causelab.study.design import Design
from causelab.study.markup import TextError, fill
from causelab.study.plan import PlanTooLongError, build_plan
from causelab.study.stage import DraftingError

MOST_STEPS_IN_ALL_CELLS = 200_000


def problems(design: Design) -> Iterator[Problem]:
    for cell in design.cells:
        try:
            plan = build_plan(design, cell.number, seed=0)
            fill(design.study.debriefing, design.stage(cell.number).words)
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
        asking = Counter((key["step"], key["round"]) for key in plan.keys if "questions" in key)
        if asking and max(asking.values()) > 1:
            step = asking.most_common(1)[0][0][0]
            fix = "Copy the step, and give the copy's questions names of their own."
            yield Problem(("order",), f"`{step}` is asked twice, so its answers would be mixed up.", fix)
            return
