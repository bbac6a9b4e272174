from typing import Any

import click

from causelab.cli.garbage import collect_garbage_rarely
from causelab.cli.options import study_argument
from causelab.cli.output import print_table
from causelab.cli.planning_options import (
    PEOPLE,
    calibration_options,
    choices_of,
    say_assumptions,
    simulating,
    simulation_options,
)


@click.command("recover")
@study_argument
@click.argument("models", nargs=-1)
@click.option("-n", type=PEOPLE, help="Participants.  [default: the target]")
@click.option("--question", help="The rating.  [default: the one with most models]")
@calibration_options
@simulation_options
def command(study: str, models: tuple[str, ...], n: int | None, question: str | None, **options: Any) -> None:
    """Simulate how often each model wins when each is true.

    A row is a true model, and a column a winner. `undecided` is how often the report would name no model,
    and `wrong` how often another than the true one. MODELS are all of the question's by default.
    """
    collect_garbage_rarely()
    from causelab.cli.studies import design_of
    from causelab.planning.recovery import contest, recover

    design = design_of(study)
    question, rivals = contest(design, question, models)
    n = n or design.study.target
    with simulating(options, len(rivals)) as simulation:
        found = recover(design, question, rivals, n, choices_of(options), simulation)
    rows = [(true, n, *row.wins.values(), row.undecided, row.wrong) for true, row in found.rows.items()]
    print_table(["true_model", "n", *rivals, "undecided", "wrong"], rows)
    say_assumptions(found.assumption, *found.notes, simulation=simulation)
