"""From the draft to the last place."""

from typing import TYPE_CHECKING, Any

import click

from causelab.cli.options import study_argument
from causelab.cli.output import print_table, say
from causelab.cli.prolific import actor, command, confirm, open_study, warn, yes_option
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.lab import Lab
    from causelab.store.studies import StoredStudy


@command.command()
@study_argument
def setup(study: str) -> None:
    """Print the link, and each ending's code with the action to choose for it."""
    from causelab.cli.studies import server_url
    from causelab.lab.codes import endings_of
    from causelab.prolific import endings, links, places

    lab, stored = open_study(study)
    with lab.db.read() as conn:
        design = places.design_of(lab, conn, stored)
    say(f"Link: {links.entry_link(f'{server_url(lab)}/s/{stored.name}', design.study.recruitment)}")
    if rules := design.study.recruitment.eligibility.in_words():
        say(f"The Method says that participants {rules}. Set those filters.")
    rows = [
        (name, stored.codes[name], how.action, how.return_reason)
        for name, how in endings.HANDLING.items()
        if name in endings_of(design.study)
    ]
    print_table(["ending", "code", "action", "reason"], rows)


@command.command()
def projects() -> None:
    """List the projects that a draft can go to, each with its workspace's funds."""
    from causelab.cli.studies import open_lab
    from causelab.prolific import api, wallets

    with api.connect(open_lab()) as prolific:
        every = wallets.every(prolific)
    rows = [
        (each.project.id, each.title, each.workspace.id, each.currency, wallets.available(each.funds))
        for each in every
    ]
    print_table(["project", "title", "workspace", "currency", "available"], rows)


@command.command()
@study_argument
@click.option("--project", default="", metavar="ID", help="Its workspace pays. Needed if there are several.")
@click.option("--reward", metavar="AMOUNT", help="For each person.  [default: Prolific's recommended rate]")
@click.option("--places", type=click.IntRange(1, 10**6), help="[default: those still to be filled]")
@click.option("--description", default="", help="What people read before they accept.")
@click.option("--signed/--unsigned", default=None, help="Have the workspace sign each link, if it can.")
@click.option(
    "--workspace", default="", metavar="ID", help="Short for --signed with this workspace's project."
)
def draft(study: str, reward: str | None, signed: bool | None, **wishes: Any) -> None:
    """Make or update the draft on Prolific, which spends nothing. The last line printed is its id.

    Project, reward, description and signing stay as in the draft or listing before, unless they are given.
    """
    from causelab.cli.studies import server_url
    from causelab.prolific import drafting, eligibility, money

    amount = None if reward is None else money.parse(reward, "The reward")
    signed = True if signed is None and wishes["workspace"] else signed
    lab, stored = open_study(study)
    wished = drafting.Wishes(reward=amount, signed=signed, **wishes)
    listing, cost, wallet, warnings = drafting.draft(lab, stored, server_url(lab), wished, actor())
    each, total = (money.show(pence, listing.currency) for pence in (listing.reward, cost))
    say(f"Drafted {listing.places:,} places at {each}. Publishing would cost {total} with fees and VAT.")
    say(f"Paid by: {wallet}. Filters: {', '.join(map(eligibility.spoken, listing.filters)) or 'none'}.")
    warn(warnings)
    click.echo(listing.id)


@command.command()
@study_argument
@click.argument("listing_id", metavar="PROLIFIC_STUDY_ID")
def link(study: str, listing_id: str) -> None:
    """Follow a study that was made on Prolific's site."""
    from causelab.prolific import linking

    warn(linking.link(*open_study(study), listing_id, actor()))
    say("The study is linked.")


def _buy(lab: "Lab", study: "StoredStudy", more: int | None, yes: bool) -> None:
    from causelab.prolific import recruiting

    order = recruiting.order(lab, study, more)
    say(f"{order}.")
    warn(order.warnings)
    confirm("Spend this?", yes)
    say(recruiting.buy(lab, study, more, order.stamp, actor()))


@command.command()
@study_argument
@yes_option
def publish(study: str, yes: bool) -> None:
    """Show the cost, and on confirmation publish the draft."""
    _buy(*open_study(study), None, yes)


@command.command("add-places")
@study_argument
@click.option("-n", "more", type=click.IntRange(1, 10**6), help="[default: as many as the cells are short]")
@yes_option
def add_places(study: str, more: int | None, yes: bool) -> None:
    """Show the cost, and on confirmation add places."""
    from causelab.prolific import following, places

    lab, stored = open_study(study, sync=True)
    listing = following.current(lab, stored)
    with lab.db.read() as conn:
        own = places.Places(conn, listing)
        more = more or own.short(places.shortfall(conn, stored, places.design_of(lab, conn, stored)))
        advice = " To refill those that are free, resume the study." * bool(own.phase == "full" and own.free)
    if not more:
        raise UserError(
            f"The places on Prolific are enough to fill every cell.{advice} To add some anyway, give -n."
        )
    _buy(lab, stored, more, yes)


def _move(study: str, name: str) -> None:
    from causelab.prolific import recruiting

    say(recruiting.move(*open_study(study), name, actor()))


@command.command()
@study_argument
def pause(study: str) -> None:
    """Pause recruiting. Whoever has begun can finish."""
    _move(study, "pause")


@command.command()
@study_argument
def resume(study: str) -> None:
    """Go on recruiting for the places already paid for, as after a pause or a return from a full study."""
    _move(study, "resume")


@command.command()
@study_argument
def stop(study: str) -> None:
    """Stop recruiting. Whoever has begun can finish."""
    _move(study, "stop")
