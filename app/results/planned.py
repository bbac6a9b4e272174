"""Running the tests that a study file declares. Reports and power analysis share this."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.inference import Columns, UntestableError
from causelab.study.analyses import Analysis, Outcome, Scores
from causelab.study.checks.words import strings_in
from causelab.study.conditions import conditions_asked, levels_among
from causelab.study.design import Design
from causelab.study.items.lists import as_level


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
    columns |= {name: np.array([*map(as_level, ratings[name])], dtype=object) for name in _of_items(design)}
    outcomes = []
    for analysis in design.study.analyses:
        if analysis.question not in design.study.ratings:
            continue
        keep = np.isin(columns["question"], analysis.questions)
        rows = {name: column[keep] for name, column in columns.items()}
        asked = analysis.declared(design.scope) | _levels_asked(design, tuple(analysis.questions))
        try:
            outcome = analysis.test(Scores(rows, values[..., keep], design.scope, asked))
        except UntestableError as error:
            outcome = Outcome(notes=[str(error)])
        if outcome:
            outcomes.append((analysis, outcome))
    return outcomes


def _of_items(design: Design) -> list[str]:
    """The blocks' and items' factors that an analysis names."""
    named = {text for each in design.study.analyses for _, text in strings_in(each.model_dump())}
    return [name for name in design.scope.of_items if name in named]


@lru_cache(maxsize=64)
def _levels_asked(design: Design, questions: tuple[str, ...]) -> dict[str, list[str]]:
    return levels_among(
        design, (each for name in questions for each in conditions_asked(design, name, by_item=True))
    )
