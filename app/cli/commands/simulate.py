from typing import Any

import click

from causelab.cli.options import study_argument
from causelab.cli.output import progress, say
from causelab.cli.planning_options import (
    calibration_options,
    choices_of,
    response_options,
    say_assumptions,
    truth_options,
)


@click.command("simulate")
@study_argument
@click.option("-n", type=click.IntRange(1, 1_000_000), required=True, help="How many are to complete.")
@click.option("--seed", type=int, help="Gives the same data again, with a concurrency of 1.")
@click.option("--dropout", type=float, default=0, help="The chance that a person leaves midway.")
@click.option("--url", help="Go through this server over HTTP. It must use the same database.")
@click.option("--concurrency", type=click.IntRange(1, 1000), default=1, help="People at a time.")
@truth_options
@calibration_options
@response_options
def command(study: str, n: int, **options: Any) -> None:
    """Add simulated participants, who answer as `causelab power` assumes."""
    from causelab.cli.studies import drafted, open_lab
    from causelab.lab import lifecycle
    from causelab.runs.simulation import simulate
    from causelab.study.assumptions import assume

    lab = open_lab()
    stored, choices = drafted(lab, study), choices_of(options)
    how = {name: options[name] for name in ("seed", "dropout", "url", "concurrency")}
    with progress("Simulating", n) as advance:
        dropped = simulate(lab, stored, n, choices=choices, on_completion=advance, **how)
    design = lifecycle.freeze(lab, stored).design
    say_assumptions(*assume(design, choices).values())
    say(f"Simulated participants in {stored.name}: {n} completed and {dropped} dropped out.")
    table = "ratings" if design.study.ratings else "answers"
    say(f"To see their data: causelab export {stored.name} {table} --mode simulated")
