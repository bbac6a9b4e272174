from typing import TYPE_CHECKING, Any

import click

from causelab.cli.family_command import FILE, FamilyCommand
from causelab.cli.output import print_table, say

if TYPE_CHECKING:
    from causelab.modelling.request import Request


@click.command("score", cls=FamilyCommand)
@click.argument("file", type=FILE)
@click.option("--rating", required=True, metavar="COLUMN", help="The column of ratings.")
@click.option(
    "--scale",
    required=True,
    type=float,
    nargs=2,
    metavar="LOW HIGH",
    help="The ratings that mean least and most. For a reversed scale, give the larger first.",
)
@click.option("--model", "models", multiple=True, metavar="NAME", help="Score only this model. Repeatable.")
@click.option(
    "--points",
    type=click.IntRange(min=2),
    metavar="N",
    help="The scale's points.  [default: every whole number, if the ratings are whole]",
)
@click.option(
    "--condition",
    "conditions",
    multiple=True,
    metavar="COLUMN",
    help="Fit the means of these conditions, not single rows. Repeat it to cross factors.",
)
@click.option("--participant", metavar="COLUMN", help="Who rated, if a person has several rows.")
@click.option("--by", metavar="COLUMN", help="Fit within each level of this factor.")
@click.option(
    "--table",
    type=click.Choice(["fits", "likelihood", "participants"]),
    default="fits",
    help="r and RMSE (default), a comparison of the evidence, or each person's best model.",
)
@click.option("--intervals", is_flag=True, help="Add 95% intervals that resample participants.")
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="The bootstrap's seed.")
def command(request: "Request", **options: Any) -> None:
    """Score the models against the ratings in a file.

    FILE is CSV, TSV or XLSX, with a row for each rating or mean and a column for each input (w_c for
    --w-c). An option gives an input for every row.

    \b
      causelab score race ratings.csv --rating belief --scale 0 10 --condition group
    """
    from causelab.modelling.scores import score
    from causelab.modelling.scoring_request import Scoring

    table = score(request, Scoring(**options), say)
    print_table(list(table.columns), table.itertuples(index=False))
