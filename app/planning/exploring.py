"""An explorer's settings: reading them, and turning them into tasks and studies."""

import math
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from pydantic import ValidationError

from causelab.errors import NotFoundError, UserError
from causelab.paradigms.base import Paradigm
from causelab.paradigms.explorers import explorers
from causelab.paradigms.explorers.base import Explorer, Setting
from causelab.spec import Json, suggest
from causelab.study import catalog
from causelab.study.copying import written_out
from causelab.study.loading import extended
from causelab.study.merging import merge

MOST_CONDITIONS = 12
PEOPLE_PER_CONDITION = 32
FACTOR = "setting"


def explorer_of(family: str) -> Explorer:
    if family not in explorers():
        raise NotFoundError(f"There is no family `{family}` to explore. {suggest(family, explorers())}")
    return explorers()[family]


def read_setting(explorer: Explorer, texts: Mapping[str, str]) -> Setting:
    """Each slider's value, moved to its nearest step. What is not given has its default."""
    setting = {}
    for slider in explorer.sliders:
        try:
            value = float(texts.get(slider.name, slider.default))
        except ValueError:
            value = math.nan
        if not slider.low <= value <= slider.high:
            raise UserError(f"`{slider.name}` must be a number from {slider.low:g} to {slider.high:g}.")
        setting[slider.name] = round(slider.low + round((value - slider.low) / slider.step) * slider.step, 6)
    return setting


def task_of(explorer: Explorer, setting: Setting) -> Paradigm:
    try:
        return explorer.paradigm.model_validate(explorer.task(setting))
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(f"This setting gives no task. `{first['loc'][0]}`: {first['msg']}.") from None


def labels(count: int) -> list[str]:
    if count > MOST_CONDITIONS:
        raise UserError(f"A study made here has at most {MOST_CONDITIONS} conditions.")
    return list(ascii_uppercase[:count])


def study_source(
    explorer: Explorer,
    settings: Sequence[Setting],
    name: str,
    *,
    first: Sequence[str] = (),
    n: int | None = None,
) -> str:
    """A study file with a condition per setting, between participants.

    `first` are the models to list first. The target is `n`, rounded up to fill the cells evenly.
    """
    for setting in settings:
        task_of(explorer, setting)
    template, changes = explorer.template(settings)
    data = merge(
        extended(catalog.data(template)),
        dict.fromkeys(("task", "factors", "published", "departures", "analyses")),
    )
    tasks = dict(zip(labels(len(settings)), map(explorer.task, settings), strict=True))
    shared = {key: value for key, value in tasks["A"].items() if all(t[key] == value for t in tasks.values())}
    question = explorer.question
    analyses: list[Json] = [{"type": "descriptives", "question": question}]
    if len(tasks) > 1:
        own = {label: {key: task[key] for key in task if key not in shared} for label, task in tasks.items()}
        data["factors"] = {FACTOR: own}
        analyses.append({"type": "anova", "question": question, "factors": [FACTOR]})
    step = next(key for key, step in data["steps"].items() if question in step.get("questions", {}))
    models = {"models": list(dict.fromkeys([*first, *explorer.models]))}
    cells = len(tasks) * math.prod(map(len, data.get("counterbalance", {}).values()))
    data = merge(
        data,
        {
            "title": explorer.title,
            "summary": f"A new design, with the texts of {template}.",
            "target": math.ceil((n or PEOPLE_PER_CONDITION * len(tasks)) / cells) * cells,
            "task": shared,
            "steps": {step: {"questions": {question: models}}},
            "analyses": analyses,
        },
    )
    return written_out(merge(data, changes), name)
