"""The counterbalancing table, which needs no runs."""

from causelab.results.tables.columns import Column, Table, factor_columns
from causelab.results.tables.ratings import defined, models_by_question
from causelab.study.design import Design


def cells(design: Design) -> Table:
    """A row per cell. Predictions are listed where a cell has one task, so not for within factors."""
    declared = (model for models in models_by_question(design).values() for model in models)
    shared = [
        model
        for model in dict.fromkeys(declared)
        if model in design.paradigm.models.keys() - design.paradigm.personal_models
    ]
    models = [] if design.study.within else shared
    columns = [
        Column("cell", "integer", "The cell's number."),
        Column("condition", "string", "The between-participant condition.", design.conditions),
        *factor_columns(design.between),
        Column("quota", "integer", "Completed runs wanted in the cell."),
        *(Column(model, "number", design.paradigm.models[model]) for model in models),
    ]

    def predicted(cell: int) -> list[float | None]:
        return list(map(defined(design.predictions(cell)).get, models))

    rows = (
        (
            cell.number,
            cell.condition,
            *design.shown_levels(cell.number).values(),
            design.quota,
            *predicted(cell.number),
        )
        for cell in design.cells
    )
    return Table(columns, rows)
