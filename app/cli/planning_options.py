"""The options that `power`, `recover`, `search` and `simulate` share. Light enough for `--help`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from causelab.cli.options import mode_option
from causelab.cli.output import say
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.planning.power import Simulation
    from causelab.study.assumptions import Choices

Command = Callable[..., None]
PEOPLE = click.IntRange(1, 1_000_000)


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


calibration_options = _together(
    click.option("--published", metavar="STUDY", help="Calibrate on this study's published results."),
    click.option("--pilot", metavar="STUDY", help="Calibrate on this study's participants, of --mode."),
    mode_option,
    click.option(
        "--correlation", type=float, help="The share of the noise's variance that is a person's own."
    ),
)
truth_options = _together(
    click.option("--model", help="The model that people follow.  [default: each question's first]"),
    click.option(
        "--means",
        type=click.Choice(["model", "observed"]),
        help="Where the conditions' means come from.  [default: the model, unless observed ones refute it]",
    ),
)
response_options = _together(
    click.option("--slope", type=float, help="How far beliefs move when a prediction moves by 1."),
    click.option("--sd", type=float, help="The SD of beliefs on 0 to 1, before they are cut to the scale."),
)
simulation_options = _together(
    response_options,
    click.option(
        "--experiments",
        type=click.IntRange(1, 1_000_000),
        default=2000,
        show_default=True,
        help="How many to simulate, at most.",
    ),
    click.option("--seed", type=click.IntRange(0), default=0, help="Another seed gives other experiments."),
)


def choices_of(options: dict[str, Any]) -> "Choices":
    from causelab.cli.studies import design_of, open_lab, stored
    from causelab.planning.pilot import pilot
    from causelab.results.selection import select
    from causelab.study.assumptions import Choices, published_elsewhere

    evidence = None
    if options.get("pilot") and options.get("published"):
        raise UserError("Calibrate on one thing: give --pilot or --published.")
    if options.get("pilot"):
        lab = open_lab()
        with select(lab, stored(lab, options["pilot"]).id, options["mode"]) as selection:
            evidence = pilot(selection)
    elif options.get("mode", "live") != "live":
        raise UserError("--mode chooses the runs of a pilot, so it needs --pilot.")
    elif options.get("published"):
        evidence = published_elsewhere(design_of(options["published"]))
    return Choices(evidence, *map(options.get, ("model", "means", "slope", "sd", "correlation")))


@contextmanager
def simulating(options: dict[str, Any], rounds: int | None) -> Iterator["Simulation"]:
    """With a progress bar over so many rounds of experiments, or one that only counts if that is unknown."""
    from causelab.cli.output import progress
    from causelab.planning.power import Simulation

    with progress("Simulating", rounds and rounds * options["experiments"]) as advance:
        yield Simulation(options["experiments"], options["seed"], lambda n, done: advance(done))


def say_assumptions(*lines: object, simulation: "Simulation | None" = None) -> None:
    if not (lines or simulation):
        return
    say(f"{simulation or ''} Assumptions:".strip())
    for line in lines:
        say(f"- {line}")
