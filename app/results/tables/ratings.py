"""A row per rating, beside the models' predictions."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from causelab.analysis.columns import ENDS, WITHIN_CONDITION
from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.occasions import Occasions
from causelab.results.tables.questions import wording
from causelab.study.conditions import inner_levels, is_by_item
from causelab.study.design import Design
from causelab.study.levels import label

RATED = [
    Column(
        "rating",
        "number",
        "What was clicked, counted from the left end of the scale, or the right in right-to-left text.",
    ),
    Column(
        "reversed",
        "boolean",
        "Whether the scale's high end came first: on the left, or the right in right-to-left text.",
    ),
    Column(
        "score",
        "number",
        "The rating on 0 to 1, with the scale's orientation undone. Empty if its scene was missed.",
        minimum=0,
        maximum=1,
    ),
]
MISSED = Column(
    "scene_missed",
    "boolean",
    "Whether the rating rests on trials that were not seen. It is then not analysed.",
)
WITHIN = Column(
    WITHIN_CONDITION,
    "string",
    "The round's levels, the block, and the item if a model is its column. With `condition`, it names the "
    "whole condition.",
)
SCALE_ENDS = [
    Column(name, "number", f"The models' value that stands for a score of {score} in this question.")
    for score, name in enumerate(ENDS)
]


def model_column(design: Design, model: str, questions: Iterable[str]) -> Column:
    """It says how to read the model against the scores of these questions, unless the two run alike."""
    notes = []
    for name in questions:
        low, high = design.study.ratings[name].model_ends
        if (low, high) != (0, 1):
            way = "runs against it" if low > high else "has another range"
            notes.append(f" The score of {name} {way}: {low:g} predicts a score of 0, and {high:g} one of 1.")
    return Column(model, "number", design.models[model] + "".join(notes))


def defined(predictions: Mapping[str, float]) -> dict[str, float]:
    return {model: float(value) for model, value in predictions.items() if not math.isnan(value)}


def models_by_question(design: Design) -> dict[str, list[str]]:
    """The models that each rating declares, then any more that its analyses need."""
    models = {name: list(rating.models) for name, rating in design.study.ratings.items()}
    for analysis in design.study.analyses:
        own = models.get(analysis.question, [])
        own += [model for model in analysis.models_used(design.scope) if model not in own]
    return models


def ratings(selection: Selection) -> Table:
    design = selection.design
    wanted = models_by_question(design)
    models = list(dict.fromkeys(model for own in wanted.values() for model in own))
    ends = {name: rating.model_ends for name, rating in design.study.ratings.items()}
    rescaled, occasions = set(ends.values()) - {(0, 1)}, Occasions(selection, without=models)
    by_item = {name: is_by_item(design, name) for name in wanted}
    has_within = bool(design.study.within or design.items.blocks or any(by_item.values()))
    can_skip = any(each.skippable for each in selection.designs)

    def rows() -> Iterator[Sequence[object]]:
        for run, answers in selection.answers():
            start = (*c.run_values(selection, run), *design.shown_levels(run.cell).values())
            values = occasions.of(answers)
            for at, name, answer in answers.given_or_skipped():
                if answer.score is None if answer else name not in wanted:
                    continue
                predicted = defined(answers.predictions(at, wanted[name]))
                inner = has_within and inner_levels(design, at, by_item=by_item[name])
                yield (
                    *start,
                    *values(at),
                    name,
                    *((answer.value, answer.reversed, answer.usable_score) if answer else (None,) * 3),
                    *map(predicted.get, models),
                    bool(answer and answer.missed),
                    *([label(inner.values()) if inner else None] if has_within else ()),
                    *(ends[name] if rescaled else ()),
                    answer and answer.ms,
                    *[not answer] * can_skip,
                )

    wordings = {
        name: wording(selection.seen, rating) for name, rating in selection.seen.study.ratings.items()
    }
    columns = [
        *c.run_columns(selection),
        *c.factor_columns(design.between),
        *occasions.columns,
        Column("question", "string", "The question's name in the study file.", list(wanted), wordings),
        *RATED,
        *(
            model_column(design, model, (name for name in wanted if model in wanted[name]))
            for model in models
        ),
        MISSED,
        *([WITHIN] if has_within else ()),
        *(SCALE_ENDS if rescaled else ()),
        c.RESPONSE_TIME,
        *[c.SKIPPED] * can_skip,
    ]
    return Table(columns, rows())
