from typing import TYPE_CHECKING

import click

from causelab.cli.family_command import FILE, FamilyCommand
from causelab.cli.output import print_table, say

if TYPE_CHECKING:
    from causelab.modelling.request import Request


@click.command("predict", cls=FamilyCommand)
@click.argument("file", type=FILE, required=False)
def command(request: "Request") -> None:
    """Add each model's prediction to the rows of a file.

    FILE is CSV, TSV or XLSX, with a column for each input (w_c for --w-c). An option gives an input
    for every row. Without a file, the options are one case.

    \b
      causelab predict contingency tables.xlsx --column treated_with=N_11
      causelab predict race --w-c 0.8 --w-a 0.5 --alpha 0.25
    """
    from causelab.modelling.joining import carried, with_models
    from causelab.modelling.predictions import predict

    result = predict(request, say)
    own = [carried(result, place) for place in range(len(result.table.columns))]
    names, columns = zip(*with_models(result, own, say), strict=True)
    print_table(names, zip(*columns, strict=True))
