"""Run causal-learning experiments online, and score the answers against computational models.

The names in `__all__` are the public interface, together with `causelab.analysis`. Each is imported when it
is first used, so that importing one model, or starting the command, loads nothing else.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from causelab.analysis.models.checks import InputError, Range
    from causelab.analysis.models.family import Family, Model
    from causelab.analysis.models.inputs import Number, Series, Setting
    from causelab.errors import UserError
    from causelab.family_registry import families
    from causelab.modelling.library import predict, score
    from causelab.paradigms.base import FOR_MODELS, Paradigm, Trial
    from causelab.spec import Problem, Reported, Spec
    from causelab.study.design import Design
    from causelab.study.document import StudyError
    from causelab.study.files import load_study

__all__ = [
    "FOR_MODELS",
    "Design",
    "Family",
    "InputError",
    "Model",
    "Number",
    "Paradigm",
    "Problem",
    "Range",
    "Reported",
    "Series",
    "Setting",
    "Spec",
    "StudyError",
    "Trial",
    "UserError",
    "families",
    "load_study",
    "predict",
    "score",
]

_HOMES = {
    "analysis.models.checks": ("InputError", "Range"),
    "analysis.models.family": ("Family", "Model"),
    "analysis.models.inputs": ("Number", "Series", "Setting"),
    "errors": ("UserError",),
    "family_registry": ("families",),
    "modelling.library": ("predict", "score"),
    "paradigms.base": ("FOR_MODELS", "Paradigm", "Trial"),
    "spec": ("Problem", "Reported", "Spec"),
    "study.design": ("Design",),
    "study.document": ("StudyError",),
    "study.files": ("load_study",),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
