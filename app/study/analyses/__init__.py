"""The analyses that a study file fixes beforehand.

A subclass of `Analysis` with a `type`, in a module here, is a kind of analysis.
"""

from typing import Annotated

from causelab.study.analyses.base import Analysis
from causelab.study.analyses.data import Outcome, QuestionRows, Scores
from causelab.study.kinds import KindsIn

AnyAnalysis = Annotated[Analysis, KindsIn(__name__)]

__all__ = ["Analysis", "AnyAnalysis", "Outcome", "QuestionRows", "Scores"]
