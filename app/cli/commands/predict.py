from pathlib import Path
from typing import Any

import click

from causelab.cli import model_options
from causelab.cli.output import print_table, say


@model_options.add_to
@click.command("predict")
@click.argument("family", type=model_options.FAMILY)
@click.argument("file", type=model_options.FILE, required=False)
def command(family: str, file: Path | None, **options: Any) -> None:
    """Add each model's prediction to the rows of a file.

    FILE is CSV, TSV or XLSX, with a column for each input (w_c for --w-c). An option gives an input
    for every row. Without a file, the options are one case.

    \b
      causelab predict contingency tables.xlsx --column treated_with=N_11
      causelab predict race --w-c 0.8 --w-a 0.5 --alpha 0.25
    """
    from causelab.modelling.predictions import predict, with_models

    columns, rows = with_models(predict(model_options.request(family, file, options), say), say)
    print_table(columns, rows)
