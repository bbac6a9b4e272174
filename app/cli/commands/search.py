from pathlib import Path
from typing import Any

import click

from causelab.cli.garbage import collect_garbage_rarely
from causelab.cli.output import print_table, progress, say
from causelab.cli.planning_options import PEOPLE, choices_of, simulation_options


@click.command("search")
@click.argument("family")
@click.argument("models", nargs=2, metavar="MODEL MODEL")
@click.option(
    "--conditions", type=int, default=4, show_default=True, help="Conditions, between participants."
)
@click.option(
    "--trials", type=int, default=60, show_default=True, help="The most cases that one person sees."
)
@click.option("--minutes", type=int, default=10, show_default=True, help="The longest that one person takes.")
@click.option(
    "-n", type=PEOPLE, default=64, show_default=True, help="Participants, rounded up to fill the cells."
)
@click.option(
    "--top", type=click.IntRange(1, 20), default=3, show_default=True, help="How many designs to list."
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the best as a study file."
)
@simulation_options
def command(family: str, models: tuple[str, str], top: int, output: Path | None, **options: Any) -> None:
    """Find the designs that tell two models apart best. FAMILY is race or contingency.

    Prints a row per condition. `recovery` is how often the report names the true model, for the worse of
    the two.
    """
    collect_garbage_rarely()
    from causelab.cli.studies import name_for, write_new
    from causelab.planning.exploring import explorer_of, labels, task_of
    from causelab.planning.power import Simulation
    from causelab.planning.search import Search

    explorer = explorer_of(family)
    budget = {key: options[key] for key in ("conditions", "trials", "minutes", "n")}
    name = name_for(output) if output else family
    search = Search(explorer, models, **budget, choices=choices_of(options), name=name)
    with progress("Searching", len(search.pools) + top) as advance:
        designs = []
        for candidate in search.ranked(advance)[:top]:
            designs.append(search.tried(candidate, Simulation(options["experiments"], options["seed"])))
            advance()
    sliders = [slider.name for slider in explorer.sliders]
    rows = []
    for rank, found in enumerate(designs, 1):
        study, trials = found.design.study, explorer.trials(found.settings)
        facts = rank, found.separation, found.recovery, study.target, trials, study.minutes
        for label, setting in zip(labels(len(found.settings)), found.settings, strict=True):
            predictions = task_of(explorer, setting).predictions()
            rows.append((*facts, label, *map(predictions.get, models), *map(setting.get, sliders)))
    columns = ["design", "separation", "recovery", "n", "trials", "minutes", "condition"]
    print_table([*columns, *models, *sliders], rows)
    response = search.response
    say(f"Either model is assumed to get a slope of {response.slope:g} and noise of SD {response.sd:g}.")
    if output:
        write_new(output, designs[0].source)
        say(f"Wrote design 1 to {output}. Next: causelab check {output}")
