from typing import Any

import click

from causelab.cli.garbage import collect_garbage_rarely
from causelab.cli.options import refuse_unused, study_argument
from causelab.cli.output import print_table
from causelab.cli.planning_options import (
    PEOPLE,
    calibration_options,
    choices_of,
    say_assumptions,
    simulating,
    simulation_options,
    truth_options,
)
from causelab.errors import UserError


@click.command("power")
@study_argument
@click.option(
    "-n", "sizes", type=PEOPLE, multiple=True, help="Participants. Repeatable.  [default: the target]"
)
@click.option("--curve", is_flag=True, help="Add samples from an eighth of N to twice N.")
@click.option(
    "--reach", type=float, metavar="POWER", help="Find the smallest even sample with this power instead."
)
@click.option(
    "--most", type=PEOPLE, default=2000, show_default=True, help="The largest sample that --reach tries."
)
@click.option("--reward", type=float, help="For --reach: pay per person.  [default: £9 an hour]")
@click.option("--fee", type=float, help="For --reach: the recruiter's fee in percent.  [default: 33.3]")
@click.option("--assumptions", is_flag=True, help="Print each condition's simulated mean and SD instead.")
@click.option("--alpha", type=float, default=0.05, show_default=True, help="The significance level.")
@truth_options
@calibration_options
@simulation_options
def command(study: str, sizes: tuple[int, ...], curve: bool, reach: float | None, **options: Any) -> None:
    """Simulate the statistical power of each planned test."""
    collect_garbage_rarely()
    from causelab.cli.studies import design_of
    from causelab.planning.cost import Price
    from causelab.planning.power import CURVE, PowerAnalysis
    from causelab.study.assumptions import assume

    if reach is not None and (sizes or curve):
        raise UserError("--reach finds the sample size itself, so leave out -n and --curve.")
    if reach is None:
        refuse_unused("without --reach", "most", "reward", "fee")
    if options["assumptions"]:
        refuse_unused("with --assumptions", "sizes", "curve", "reach", "alpha", "experiments", "seed")
    design = design_of(study)
    assumed = assume(design, choices_of(options))
    sizes = sizes or (design.study.target,)
    rounds = len(sizes) * (len(CURVE) if curve else 1) if reach is None else None
    columns = ["effect", "n", "power"]
    rows: list[tuple[object, ...]] = []
    with simulating(options, rounds) as simulation:
        analysis = PowerAnalysis(design, assumed, simulation, options["alpha"])
        notes: list[object] = [*analysis.notes]
        if options["assumptions"]:
            columns = ["question", "condition", "prediction", "mean", "sd", "observed_mean", "observed_sd"]
            for question in analysis.questions:
                for *simulated, seen in question.rows:
                    rows.append((question.name, *simulated, seen and seen.mean, seen and seen.sd))
        elif reach is None:
            every = sorted({size for n in sizes for size in (analysis.curve(n) if curve else [n])})
            rows = [(effect, n, analysis.at(n)[effect]) for effect in analysis.effects for n in every]
            if uneven := [str(n) for n in sizes if n % len(design.cells)]:
                notes.append(
                    f"{' or '.join(uneven)} people cannot fill the {len(design.cells)} cells evenly."
                )
        else:
            price = Price.of(design, options["reward"], options["fee"])
            for effect in analysis.effects:
                found = analysis.smallest(effect, reach, options["most"])
                rows.append(
                    (
                        effect,
                        found,
                        found and analysis.at(found)[effect],
                        found and f"{price.total(found):.2f}",
                    )
                )
            columns.append("cost")
            notes += [price, f"An empty row needs more than {options['most']:,} people, or has no effect."]
    print_table(columns, rows)
    say_assumptions(*analysis.questions, *notes, simulation=simulation)
