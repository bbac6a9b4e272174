"""From a study file's text to a valid study, or to every problem that it has."""

import math
import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from causelab.errors import NotFoundError
from causelab.spec import Json, Problem
from causelab.study import catalog, checks, document
from causelab.study.checks.analyses import applicable
from causelab.study.checks.words import pictures_used
from causelab.study.design import Design
from causelab.study.document import Document, StudyError
from causelab.study.interface import default_texts
from causelab.study.markup import reading_seconds
from causelab.study.merging import merge
from causelab.study.plan import typical_plans
from causelab.study.schema import Study
from causelab.study.size import as_job_if_large
from causelab.study.validation import parent_of, validate


def load(source: str, pictures: Collection[str] = ()) -> Design:
    """Read a study file. `pictures` names those at hand.

    The result stands alone: what the file extends, the default texts and the estimated duration are
    written into it, so a frozen version does not change with causelab. Raises StudyError.
    """
    return _load(source, frozenset(pictures))


@lru_cache(maxsize=64)
def _load(source: str, pictures: frozenset[str]) -> Design:
    return document.explaining(lambda text: _design(document.read_as_it_is(text), pictures), source)


def _design(file: Document, pictures: Collection[str]) -> Design:
    for path, text in file.spellings.items():
        # The schema does not look into what a level changes.
        if path[0] in ("factors", "within", "counterbalance") and path[3:-1] == ("words",):
            parent_of(file.data, path)[path[-1]] = text
    try:
        study, problems = validate(Study, extended(file.data), use_defaults=True, spellings=file.spellings)
    except NotFoundError as error:
        study, problems = None, [Problem(("extends",), str(error), "")]
    if study:
        reported = {problem.path for problem in problems}
        found = as_job_if_large("Checking the study", study, _problems_in, study)
        fresh = (problem for problem in found if problem.path not in reported)
        problems += (problem for problem in fresh if not _of_inherited_means(problem, file.data))
        problems += _missing_pictures(study, pictures)
    if problems or not study:
        # One slip can show in many cells, with other figures in each.
        distinct = {(each.path, each.quote, re.sub(r" [\d.]+", "", each.message)): each for each in problems}
        raise StudyError(sorted(map(file.locate, distinct.values()), key=lambda problem: problem.line or 0))
    return Design(as_job_if_large("Checking the study", study, _standing_alone, study))


def _standing_alone(study: Study) -> Study:
    as_written = Design(study)
    minutes = study.minutes or estimate_minutes(as_written)
    texts = default_texts(study.language) | study.texts
    return study.model_copy(update={"minutes": minutes, "texts": texts, "analyses": applicable(as_written)})


def _problems_in(study: Study) -> list[Problem]:
    return list(checks.problems_in(study))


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


def _missing_pictures(study: Study, pictures: Collection[str]) -> Iterator[Problem]:
    advice = "Put it beside the study file, or upload it in the dashboard; other sites cannot be used."
    for name, path in pictures_used(study).items():
        if name not in pictures:
            yield Problem(path, f"There is no picture `{name}`.", advice, quote=name)


def estimate_minutes(design: Design) -> int:
    return min(600, math.ceil(estimate_seconds(design) / 60))


def estimate_seconds(design: Design) -> float:
    """How long the slowest condition takes a steady reader, from consent to code."""
    steps = max(sum(plan.seconds) for plan in typical_plans(design))
    return steps + reading_seconds(design.study.consent + design.study.debriefing)
