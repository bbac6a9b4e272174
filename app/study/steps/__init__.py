"""The kinds of step that any study may use."""

from typing import Annotated

from pydantic import Field

from causelab.study.steps.cases import Cases
from causelab.study.steps.diagram import Diagram
from causelab.study.steps.form import Questions, Quiz
from causelab.study.steps.page import Page
from causelab.study.steps.table import CaseTable
from causelab.study.steps.task import Task

AnyStep = Annotated[Page | Questions | Quiz | Task | Cases | CaseTable | Diagram, Field(discriminator="type")]
