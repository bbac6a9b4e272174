"""Put the predictions beside the columns that they were made from."""

from collections.abc import Sequence
from contextlib import suppress

from causelab.errors import UserError
from causelab.modelling.predictions import Predictions
from causelab.modelling.request import Say
from causelab.results.csv_format import Copied
from causelab.tabular import cells
from causelab.tabular.sheet import quote

Column = tuple[str, Sequence[object]]


def with_models(result: Predictions, own: Sequence[Sequence[object]], say: Say) -> list[Column]:
    """The table's columns, whose values are `own`, and then a column for each model.

    A model with the name of an input, such as `alpha`, repeats and completes that input's column, and takes
    its place. Any other column that has a model's name is renamed.
    """
    table, models = result.table, dict(result.models)
    names, columns = list(table.columns), list(own)
    for place, name in enumerate(table.columns):
        model = name.casefold()
        if model not in result.models:
            continue
        if result.located.get(model) == [name] and model in models:
            columns[place] = models.pop(model).tolist()
            continue
        while names[place].casefold() in models or names.count(names[place]) > 1:
            names[place] += "_in_file"
        say(f"{table.name} already has a column {quote(name)}, which is kept as {quote(names[place])}.")
    return [*zip(names, columns, strict=True), *((name, values.tolist()) for name, values in models.items())]


def carried(result: Predictions, place: int) -> Sequence[object]:
    """A column of the file as it is, but with a decimal point in its numbers, as in the predictions."""
    table = result.table
    name = table.columns[place]
    if name in result.numbers and table.find(name) == place:
        return [cells.plain(value) for value in result.numbers[name].tolist()]
    found = [Copied(cell.strip()) if isinstance(cell := row[place], str) else cell for row in table.rows]
    if table.separator == ";" and any("," in str(cell) for cell in found):
        # A column that cannot be read as numbers is text.
        with suppress(UserError):
            return [cells.plain(value) for value in table.numbers(name)]
    return found
