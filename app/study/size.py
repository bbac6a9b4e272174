"""Work that is too quick to hand over for most studies, and too slow to do at once for some."""

import math
from collections.abc import Callable
from typing import TypeVar

from causelab import jobs
from causelab.study.schema import Study

T = TypeVar("T")
FEW_STAGES = 200


def as_job_if_large(label: str, study: Study, function: Callable[..., T], *arguments: object) -> T:
    """Do work that grows with a study's cells, rounds and items. If it has many, that is a job."""
    stages = math.prod(len(levels) for factors in study.sections.values() for levels in factors.values())
    stages *= max(1, sum(len(table.row_numbers) for table in study.item_tables.values()))
    if stages <= FEW_STAGES:
        return function(*arguments)
    return jobs.run(jobs.Job(label, function, arguments, quick=True))
