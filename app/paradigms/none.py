"""What stands in for the paradigm of a study that names none."""

from typing import ClassVar

from causelab.paradigms.base import Paradigm


class NoParadigm(Paradigm):
    called: ClassVar = "A study without a `paradigm`"

    def methods(self) -> str:
        return ""
