"""Bonuses, top-ups, and what is still owed."""

from typing import TYPE_CHECKING, TextIO

import click

from causelab.cli.options import study_argument
from causelab.cli.output import say
from causelab.cli.prolific import (
    actor,
    books_of,
    command,
    confirm,
    open_study,
    people_argument,
    warn,
    yes_option,
)
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.lab import Lab
    from causelab.prolific.pay.owed import Wanted
    from causelab.store.studies import StoredStudy


def _pay(lab: "Lab", study: "StoredStudy", wanted: "Wanted", yes: bool) -> None:
    from causelab.prolific.pay import bonuses

    quote = bonuses.quote(lab, study.id, wanted)
    say(f"Bonuses: {len(quote.lines):,}, for {quote.amount}. With fees and VAT: {quote.total}.")
    warn(quote.notes)
    confirm("Pay this? It cannot be undone.", yes)
    say(f"Bonuses sent: {bonuses.pay(lab, study.id, quote.key, actor()):,}. Prolific pays within minutes.")


@command.command()
@study_argument
@click.argument("file", required=False, type=click.File(encoding="utf-8-sig", errors="replace"))
@click.option("--amount", help="In place of FILE: pay this to everyone who is approved.")
@click.option("--name", default="bonus", show_default=True, help="Nobody gets a bonus of one name twice.")
@yes_option
def bonus(study: str, file: TextIO | None, amount: str | None, name: str, yes: bool) -> None:
    """Show the total, and on confirmation pay bonuses. FILE has lines of `id,amount`."""
    from causelab.prolific import money
    from causelab.prolific.pay import owed

    if (file is None) == (amount is None):
        raise UserError("Give either a FILE or --amount.")
    lab, stored = open_study(study, sync=True)
    books = books_of(lab, stored)
    if file:
        wanted = owed.from_list(books, file.read(), name)
    else:
        wanted = owed.for_everyone(books, money.parse(amount or "", "The amount"), name)
    _pay(lab, stored, wanted, yes)


@command.command("top-up")
@study_argument
@click.option("--hourly", metavar="AMOUNT", help="The hourly rate to reach.  [default: Prolific's minimum]")
@yes_option
def top_up(study: str, hourly: str | None, yes: bool) -> None:
    """Show what is owed because the median time ran over, and on confirmation pay it."""
    from causelab.prolific import money
    from causelab.prolific.pay import owed

    rate = None if hourly is None else money.parse(hourly, "The hourly rate")
    lab, stored = open_study(study, sync=True)
    _pay(lab, stored, owed.top_up(books_of(lab, stored), rate), yes)


@command.command()
@study_argument
@people_argument
@yes_option
def pay(study: str, people: tuple[str, ...], yes: bool) -> None:
    """Pay by bonus what is still owed: earned or failed bonuses, and rewards that cannot be approved."""
    from causelab.prolific.pay import owed

    lab, stored = open_study(study, sync=True)
    _pay(lab, stored, owed.still_owed(books_of(lab, stored), people), yes)
