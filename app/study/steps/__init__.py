"""The kinds of step that any study may use. A subclass of `Step` with a `type`, in a module here, is one."""

from typing import Annotated

from causelab.study.kinds import KindsIn
from causelab.study.steps.base import Step

AnyStep = Annotated[Step, KindsIn(__name__)]
