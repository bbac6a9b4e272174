"""Each person's account, the payments made, and corrections to both."""

from typing import TYPE_CHECKING

import click

from causelab.cli.options import study_argument
from causelab.cli.output import print_table, say
from causelab.cli.prolific import actor, books_of, command, open_study, people_argument, warn
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.lab import Lab
    from causelab.store.studies import StoredStudy


def _freshest(name: str) -> "tuple[Lab, StoredStudy]":
    """What is stored can be read even while Prolific cannot."""
    from causelab.prolific.sync import sync_study

    lab, study = open_study(name)
    try:
        sync_study(lab, study.id)
    except UserError as error:
        warn([f"This is as of the last sync. {error}"])
    return lab, study


@command.command()
@study_argument
def accounts(study: str) -> None:
    """For each person and purpose: what is due, what was sent, and what Prolific confirms."""
    from causelab.prolific.pay import statement

    print_table(statement.COLUMNS, statement.rows(books_of(*_freshest(study))))


@command.command()
@study_argument
@click.option(
    "--give-up", "lost", metavar="ID", help="Count what Prolific does not show of it as owed again."
)
def payments(study: str, lost: str | None) -> None:
    """List the bonus payments. One that is `sent` or `accepted` is not yet confirmed."""
    from causelab.prolific import money
    from causelab.prolific.pay import bonuses, settling
    from causelab.results.tables.columns import timestamp

    lab, stored = _freshest(study)
    if lost:
        say(f"Bonuses that are owed again: {settling.give_up(lab, stored.id, lost, actor()):,}.")
    with lab.db.read() as conn:
        made = bonuses.made(conn, stored.id)
    rows = [
        (e.id, timestamp(e.at), len(e.lines), money.plain(e.total), e.state, e.currency, e.lines[0].purpose)
        for e in made
    ]
    print_table(["id", "at", "bonuses", "total", "state", "currency", "purpose"], rows)


@command.command("name-bonus")
@study_argument
@click.argument("amount")
@click.argument("name")
@people_argument
def name_bonus(study: str, amount: str, name: str, people: tuple[str, ...]) -> None:
    """Say what the unexplained bonuses of this AMOUNT were for, as in `reward`. Nothing is paid."""
    from causelab.prolific import money
    from causelab.prolific.pay import owed, settling

    lab, stored = open_study(study)
    pence, purpose = money.parse(amount, "The amount"), owed.purpose_of(name)
    say(f"Bonuses named “{purpose}”: {settling.name(lab, stored.id, purpose, pence, people, actor()):,}.")


@command.command("cancel-bonus")
@study_argument
@click.argument("name")
def cancel_bonus(study: str, name: str) -> None:
    """Stop owing the bonuses of this NAME that did not go through."""
    from causelab.prolific.pay import owed, settling

    lab, stored = open_study(study)
    say(f"Bonuses cancelled: {settling.cancel(lab, stored.id, owed.purpose_of(name), actor()):,}.")
