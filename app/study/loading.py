"""From a study file's text to a valid study, or to every problem that it has."""

import math
import re
from functools import lru_cache

from causelab.errors import NotFoundError
from causelab.spec import Json, Problem
from causelab.study import catalog, checks, document
from causelab.study.attachments import BUILT_IN, Files
from causelab.study.checks.analyses import applicable
from causelab.study.design import Design
from causelab.study.document import Document, StudyError
from causelab.study.interface import default_texts
from causelab.study.items.source import read_items, with_row
from causelab.study.markup import reading_seconds
from causelab.study.merging import merge
from causelab.study.plan import typical_plans
from causelab.study.schema import Study
from causelab.study.size import as_job_if_large
from causelab.study.used_files import examined, named_pictures
from causelab.study.validation import parent_of, validate

FILLED_IN = ("item_tables", "attached")
"""Keys that a study has once it is loaded. A file's own are not believed."""


def load(source: str, files: Files = BUILT_IN) -> Design:
    """Read a study file, with the pictures, clips and tables that it names among `files`.

    The result stands alone: what the file extends, its items, the default texts and the estimated duration
    are written into it, so a frozen version does not change with causelab. Raises StudyError.
    """
    return _load(source, files)


@lru_cache(maxsize=64)
def _load(source: str, files: Files) -> Design:
    return document.explaining(lambda text: _design(document.read_as_it_is(text), files), source)


def _design(file: Document, files: Files) -> Design:
    for path, text in file.spellings.items():
        # The schema does not look into what a level changes.
        if path[0] in ("factors", "within", "counterbalance") and path[3:-1] == ("words",):
            parent_of(file.data, path)[path[-1]] = text
    try:
        data = {key: value for key, value in extended(file.data).items() if key not in FILLED_IN}
        study, problems = validate(Study, data, use_defaults=True, spellings=file.spellings)
    except NotFoundError as error:
        study, problems = None, [Problem(("extends",), str(error), "")]
    if study:
        reported = {problem.path for problem in problems}
        study, found = _completed(study, files)
        fresh = (problem for problem in found if problem.path not in reported)
        problems += (
            with_row(each, study.item_tables) for each in fresh if not _of_inherited_means(each, file.data)
        )
    if problems or not study:
        # One slip can show in many cells, with other figures in each.
        distinct = {(each.path, each.quote, re.sub(r" [\d.]+", "", each.message)): each for each in problems}
        raise StudyError(sorted(map(file.locate, distinct.values()), key=lambda problem: problem.line or 0))
    return Design(as_job_if_large("Checking the study", study, _standing_alone, study))


def _completed(study: Study, files: Files) -> tuple[Study, list[Problem]]:
    """The study with what its files add, and its problems."""
    tables, problems = {}, list[Problem]()
    for name, source in study.items.items():
        table, found = read_items(source, files)
        problems += (problem.under("items", name) for problem in found)
        if table:
            tables[name] = table
    study = study.model_copy(update={"item_tables": tables})
    if problems:
        return study, problems
    problems, planned = as_job_if_large("Checking the study", study, checks.survey, study)
    named = named_pictures(study)
    facts, missing = examined(planned | named, files)
    attached = {use.name: facts[use.name] for use in sorted(planned.keys() - named) if use.name in facts}
    return study.model_copy(update={"attached": attached}), problems + missing


def _standing_alone(study: Study) -> Study:
    as_written = Design(study)
    minutes = study.minutes or estimate_minutes(as_written)
    texts = default_texts(study.language) | study.texts
    return study.model_copy(update={"minutes": minutes, "texts": texts, "analyses": applicable(as_written)})


def _of_inherited_means(problem: Problem, own: Json) -> bool:
    """Whether it is about inherited means, which may name a question or condition that the file drops."""
    if problem.path[:2] != ("published", "means"):
        return False
    return problem.path[2] not in ((own.get("published") or {}).get("means") or {})


def extended(data: Json) -> Json:
    """A file's data laid over that of the built-in study that it `extends`."""
    own = {key: value for key, value in data.items() if key != "extends"}
    if "extends" not in data:
        return own
    base = extended(catalog.data(str(data["extends"])))
    for key in ("choices", "departures"):
        if isinstance(own.get(key), list):
            own[key] = base.get(key, []) + own[key]
    return merge(base, own)


def estimate_minutes(design: Design) -> int:
    return min(600, math.ceil(estimate_seconds(design) / 60))


def estimate_seconds(design: Design) -> float:
    """How long the slowest condition takes a steady reader, from consent to code."""
    steps = max(sum(plan.seconds) for plan in typical_plans(design))
    return steps + reading_seconds(design.study.consent + design.study.debriefing)
