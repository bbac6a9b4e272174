"""Running the tests that a study file declares. Reports and power analysis share this."""

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.inference import Columns, UntestableError
from causelab.study.analyses import Analysis, Outcome, Scores
from causelab.study.conditions import conditions_asked, levels_among
from causelab.study.design import Design


def run_analyses(
    design: Design, ratings: Columns, scores: ArrayLike | None = None
) -> list[tuple[Analysis, Outcome]]:
    """Each of the study's analyses that has tests, with their outcome, in the order of its file.

    `ratings` has the columns of that table: `participant`, `question`, `score` and one per factor.
    `scores`, of shape (experiments, rows), stands in for `score` to test many simulated experiments at once.
    """
    values = np.asarray(ratings["score"] if scores is None else scores, dtype=float)
    columns = {
        name: np.asarray(ratings[name], dtype=object) for name in ("participant", "question", *design.factors)
    }
    outcomes = []
    for analysis in design.study.analyses:
        keep = np.isin(columns["question"], analysis.questions)
        rows = {name: column[keep] for name, column in columns.items()}
        conditions = [each for question in analysis.questions for each in conditions_asked(design, question)]
        asked = analysis.declared(design.scope) | levels_among(design, conditions)
        try:
            outcome = analysis.test(Scores(rows, values[..., keep], design.scope, asked))
        except UntestableError as error:
            outcome = Outcome(notes=[str(error)])
        if outcome:
            outcomes.append((analysis, outcome))
    return outcomes
