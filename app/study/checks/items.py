"""Checks of what steps take from items: first that the columns exist, then each row in each condition."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from causelab.spec import Path, Problem, suggest
from causelab.study import markup
from causelab.study.checks.words import OF_ITEM, placeholders_of
from causelab.study.design import Design
from causelab.study.items.lists import ItemList
from causelab.study.items.of_study import COUNTERS
from causelab.study.occasion import Occasion
from causelab.study.order import Group, Place, walk
from causelab.study.plan import Planner
from causelab.study.route import Route
from causelab.study.stage import DraftingError
from causelab.study.typesetting import Typesetter
from causelab.study.used_files import Use, Uses

OUTSIDE = "Put the step in a group with `for_each`."


def problems(design: Design) -> Iterator[Problem]:
    for name, place in walk(design.study.order):
        if name not in design.study.steps or (place.loop and place.loop not in design.items.loops):
            continue
        items = design.items.of(place.loop) if place.loop else None
        for path, placeholder in placeholders_of(design.study, name, OF_ITEM):
            column, quote = placeholder.removesuffix("?"), f"{{{OF_ITEM}{placeholder}}}"
            if not items:
                yield Problem(path, f"`{quote}` is used where there is no item.", OUTSIDE, quote=quote)
            elif column not in (*items.columns, *COUNTERS):
                message = f"The list `{place.loop and place.loop.for_each}` has no column `{column}`."
                yield Problem(path, message, suggest(column.lower(), items.columns), quote=quote)
        if items and not place.repeated:
            yield from _outside_rounds(design, name, place, items)
        if not place.practice:
            yield from _model_problems(design, name, items)


def _outside_rounds(design: Design, step: str, place: Place, items: ItemList) -> Iterator[Problem]:
    within = design.study.within.keys()
    for _, placeholder in placeholders_of(design.study, step, OF_ITEM):
        variants = items.columns.get(column := placeholder.removesuffix("?"))
        if variants and all(within & when.keys() for _, when in variants):
            message = f"`{column}` varies within participants, but nothing says in which round an item comes."
            fix = "Add `rotate: true` to its group to show each item in one round, or `repeat: true` for all."
            yield Problem(("order", *place.path[:-2]), message, fix)


def _model_problems(design: Design, step: str, items: ItemList | None) -> Iterator[Problem]:
    columns = {design.items.exported[column]: column for column in items.columns} if items else {}
    for name, question in design.study.steps[step].shown.items():
        path = ("steps", step, "questions", name, "models")
        ratings = (design.study.ratings.get(part) for part in question.parts(name))
        for model, (low, high) in dict.fromkeys(
            (model, rating.model_range) for rating in ratings if rating for model in rating.models
        ):
            if not items or model not in columns:
                if model in design.items.models:
                    message = f"The model `{model}` is a column of items that this step is not shown for."
                    yield Problem(path, message, "Add it to the list of this step." if items else OUTSIDE)
            elif reason := items.why_not_numeric(columns[model]):
                yield Problem(path, f"The column `{model}` cannot be a model. {reason}", "")
            elif low < high and (outside := items.outside(columns[model], low, high)):
                message = f"`{model}` is {outside[1]:g} for `{outside[0]}`, outside {low:g} to {high:g}."
                fix = "Mend it, or give the values for the scale's ends, as in `model_range: [0, 100]`."
                yield Problem(path, message, fix)


def of_rows(design: Design) -> tuple[list[Problem], Uses]:
    """Build every step for every item. Gives the slips, and the files that the items name."""
    slips: dict[object, Problem] = {}
    uses: Uses = {}
    for name, place in walk(design.study.order):
        if not (place.loop and any(placeholders_of(design.study, name, OF_ITEM))):
            continue
        for planner, at in _occasions(design, name, place, place.loop):
            row: Path = ("items", at.list or "", design.items.of(place.loop).rows[at.item or ""])
            drafting = replace(planner.drafting(at), unshown={})
            try:
                list(design.study.steps[name].build(drafting))
            except (DraftingError, markup.TextError) as error:
                slip = _slip(design, error, row, drafting.stage.levels)
                slips.setdefault((row, str(error)), slip)
            for file, kind in drafting.files.items():
                uses.setdefault(Use(file, kind), row)
    return list(slips.values()), uses


def _slip(
    design: Design, error: DraftingError | markup.TextError, row: Path, levels: Mapping[str, str]
) -> Problem:
    if isinstance(error, DraftingError):
        return replace(error.problem, path=row)
    if not error.placeholder.startswith(OF_ITEM):
        return Problem(
            row, str(error), "Give it a value under `words`, or in every level that shows this text."
        )
    column = error.placeholder.removeprefix(OF_ITEM)
    varied = {factor for _, when in design.items.lists[str(row[1])].columns[column] for factor in when}
    at = (
        f" at {', '.join(level for factor, level in levels.items() if factor in varied)}"
        if varied & levels.keys()
        else ""
    )
    return Problem(
        row, f"`{column}` is empty{at}.", f"Fill it in. If it may be empty, write `{{{error.placeholder}?}}`."
    )


def _occasions(design: Design, name: str, place: Place, loop: Group) -> Iterator[tuple[Planner, Occasion]]:
    """Each item, in one cell and round of all those that give the step the same words and levels."""
    step, items = design.study.steps[name], design.items.of(loop)
    telling = {*items.varied_by, *(factor for when in place.conditions for factor in when)}
    telling.update(factor for question in step.shown.values() for factor in question.when)
    words = sorted({word for _, word in placeholders_of(design.study, name, "")})
    stages: dict[object, tuple[int, int | None]] = {}
    for cell in design.cells:
        for index in range(len(design.rounds)) if place.repeated else [None]:
            stage = design.stage(cell.number, index)
            alike = (*map(stage.levels.get, sorted(telling)), *map(stage.words.get, words))
            stages.setdefault(alike, (cell.number, index))
    for number, index in stages.values():
        planner, route = (
            Planner(design, number, Random(0), Typesetter()),
            Route(design, design.cell(number).levels),
        )
        for item in dict.fromkeys([*items.matching(loop.where), *loop.fixed]):
            at = Occasion(index, list=loop.for_each, item=item)
            if all(route.meets(when, at) for when in place.conditions):
                yield planner, at._replace(block=1 if place.in_blocks else None)
