"""Checks of the factors, and of the task that each combination of levels gives."""

import json
import math
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from causelab.spec import Path, Problem
from causelab.study.design import SEQUENCE, Design
from causelab.study.order import groups
from causelab.study.validation import validate

MOST_CELLS = 2000
MOST_ROUNDS = 100
MOST_STAGES = 10_000


def size_problems(design: Design) -> Iterator[Problem]:
    rounds = math.prod(map(len, design.study.within.values()))
    if rounds > MOST_ROUNDS:
        yield Problem(("within",), f"{rounds:,} rounds are too many.", f"The limit is {MOST_ROUNDS}.")
        return
    cells = math.prod(map(len, design.between.values()))
    if cells > MOST_CELLS or cells * rounds > MOST_STAGES:
        fix = f"The limits are {MOST_CELLS:,} cells, and {MOST_STAGES:,} for cells times rounds."
        yield Problem(("factors",), f"{cells:,} cells are too many.", fix)


def problems(design: Design) -> Iterator[Problem]:
    naming = list(_naming_problems(design))
    yield from naming
    if naming:
        return
    target, cells = design.study.target, len(design.cells)
    if target % cells:
        options = [str(n) for n in (target // cells * cells, design.quota * cells) if n]
        message = f"{target} people do not divide evenly over {cells} cells."
        yield Problem(("target",), message, f"Use {' or '.join(options)}.")
    yield from _idle_factors(design)
    yield from _task_problems(design)


def _idle_factors(design: Design) -> Iterator[Problem]:
    """Factors whose levels nothing reads. Most likely, each is a misspelt parameter."""
    study = design.study
    questions = [question for step in study.steps.values() for question in step.asked.values()]
    read = {*design.paradigm.model_fields, *(name for group, _ in groups(study.order) for name in group.when)}
    read.update(factor for own in design.items.lists.values() for factor in own.varied_by)
    read.update(factor for question in questions for factor in question.factors_used)
    read.update(factor for step in study.steps.values() for _, when in step.conditions() for factor in when)
    for section, factors in study.sections.items():
        for name, levels in factors.items():
            if isinstance(levels, list) and name not in read:
                close = get_close_matches(name, read, n=1)
                fix = (
                    f"Did you mean `{close[0]}`?" if close else "List what each level changes, or remove it."
                )
                yield Problem((section, name), f"`{name}` changes nothing that a participant sees.", fix)


def _naming_problems(design: Design) -> Iterator[Problem]:
    taken = {*design.reserved, SEQUENCE, *design.paradigm.models}
    for section, factors in design.study.sections.items():
        for name, levels in factors.items():
            if name in taken:
                yield Problem(
                    (section, name), f"The name `{name}` is already a column.", "Rename the factor."
                )
            taken.add(name)
            if len(set(levels)) < len(levels):
                yield Problem((section, name), "A level is listed twice.", "Keep one.")
            for level, change in levels.items() if isinstance(levels, dict) else ():
                if not isinstance((change or {}).get("words", {}), dict):
                    path = (section, name, level, "words")
                    yield Problem(path, "This should hold `name: text` lines.", "Indent them under it.")


def _task_problems(design: Design) -> Iterator[Problem]:
    checked: set[str] = set()
    for cell in design.cells:
        for within in design.rounds:
            levels = {**cell.levels, **within}
            parameters = design.settings(levels)[0]
            if (key := json.dumps(parameters)) in checked:
                continue
            checked.add(key)
            task, found = validate(design.paradigm, parameters)
            for problem in [*found, *(task.problems() if task else ())]:
                yield Problem(_origin(design, levels, problem.path), problem.message, problem.fix)


def _origin(design: Design, levels: Mapping[str, str], path: Path) -> Path:
    """Where the file sets this parameter: in the last level that does, or else in `task`."""
    origin: Path = ("task",)
    deepest = max(1, _depth(design.study.task, path))
    for place, change in design.changes(levels):
        if _depth(change, path) >= deepest:
            origin, deepest = place, _depth(change, path)
    return (*origin, *path)


def _depth(data: Any, path: Path) -> int:
    """How much of the path the data has."""
    if path and isinstance(data, dict) and path[0] in data:
        return 1 + _depth(data[path[0]], path[1:])
    return 0
