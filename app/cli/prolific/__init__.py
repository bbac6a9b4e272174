"""The `causelab prolific` group, and what its commands share."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from causelab.cli.output import say
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.lab import Lab
    from causelab.prolific.pay.accounts import Books
    from causelab.store.studies import StoredStudy

people_argument = click.argument("people", metavar="[ID]...", nargs=-1)
yes_option = click.option("--yes", is_flag=True, help="Go ahead without asking.")


@click.group("prolific")
def command() -> None:
    """Recruit, review and pay on Prolific.

    `setup`, `upload`, `review`, `ids` and `mark-test` work without a token. The rest need PROLIFIC_TOKEN.
    """


def actor() -> str:
    from causelab.store.audit import COMMAND_LINE

    return COMMAND_LINE


def open_study(name: str, *, sync: bool = False) -> "tuple[Lab, StoredStudy]":
    from causelab.cli.studies import open_lab, stored

    lab = open_lab()
    study = stored(lab, name)
    if sync:
        from causelab.prolific.sync import sync_study

        sync_study(lab, study.id)
    return lab, study


def books_of(lab: "Lab", study: "StoredStudy") -> "Books":
    from causelab.prolific.pay.accounts import Books

    return Books.read(lab, study)


def warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")


def confirm(question: str, yes: bool) -> None:
    if yes:
        return
    try:
        agreed = click.confirm(question, err=True)
    except click.Abort:
        agreed = False
    if not agreed:
        raise UserError("Nothing was done." + ("" if sys.stdin.isatty() else " To go ahead, add --yes."))
