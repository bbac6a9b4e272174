"""Reconciling with Prolific, and acting on the review list."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from causelab.cli.options import study_argument
from causelab.cli.output import print_table, say
from causelab.cli.prolific import actor, books_of, command, confirm, open_study, people_argument, yes_option
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.lab import Lab
    from causelab.prolific.approval import Chosen, Decision
    from causelab.store.studies import StoredStudy


@command.command("sync")
@study_argument
@click.option("--demographics", is_flag=True, help="Also fetch the demographic export.")
def sync_now(study: str, demographics: bool) -> None:
    """Fetch the submissions now. A running server does this by itself."""
    from causelab.prolific import demographic_export, following, sync

    lab, stored = open_study(study)
    count = sync.sync_study(lab, stored.id)
    listing = following.current(lab, stored)
    say(f"Status: {listing.status.lower()}. Places: {listing.places:,}. Submissions: {count:,}.")
    if demographics:
        say(f"Demographics joined: {demographic_export.fetch(lab, stored, actor()).with_run:,}.")


@command.command()
@study_argument
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--encoding", default="utf-8", show_default=True)
def upload(study: str, file: Path, encoding: str) -> None:
    """Read Prolific's demographic export: note returns and time-outs, and join the demographics."""
    from causelab.prolific import demographic_export

    say(str(demographic_export.upload(*open_study(study), file, actor(), encoding)))


@command.command("review")
@study_argument
def review_list(study: str) -> None:
    """Propose what to do about each person, as of the last sync or upload."""
    from causelab.prolific.review import review

    entries = review(books_of(*open_study(study)))
    rows = [
        (person, each and each.id, each and each.status, run and run.participant, proposal, reason)
        for person, each, run, proposal, reason, _ in entries
    ]
    print_table(["prolific_id", "submission", "prolific_status", "participant", "proposal", "reason"], rows)


@command.command()
@study_argument
def ids(study: str) -> None:
    """Print the ids to paste into Prolific's bulk approval."""
    from causelab.prolific.review import ids_to_approve, review

    entries = review(books_of(*open_study(study)))
    if unsure := sum(entry.proposal == "look" for entry in entries):
        say(f"Left out until you have looked closer: {unsure:,}. See `causelab prolific review`.")
    click.echo("".join(f"{person}\n" for person in ids_to_approve(entries)), nl=False)


def _act(lab: "Lab", study: "StoredStudy", decision: "Decision", chosen: "Chosen") -> None:
    from causelab.prolific import approval

    report = approval.act(lab, study, decision, chosen.ids, actor())
    if not report.complete:
        raise UserError(report.text)
    say(report.text)


@command.command()
@study_argument
@people_argument
@yes_option
def approve(study: str, people: tuple[str, ...], yes: bool) -> None:
    """Show the total, and on confirmation approve those proposed, or those named."""
    from causelab.prolific import approval

    lab, stored = open_study(study, sync=True)
    chosen = approval.choose(lab, stored, "approve", people)
    say(" ".join([f"To approve: {len(chosen.ids):,}, for {chosen.rewards} before fees.", *chosen.notes]))
    confirm("Pay this? It cannot be undone.", yes)
    _act(lab, stored, "approve", chosen)


@command.command("ask-return")
@study_argument
@people_argument
@yes_option
def ask_return(study: str, people: tuple[str, ...], yes: bool) -> None:
    """On confirmation, ask those proposed, or those named, to return their submissions."""
    from causelab.prolific import approval

    lab, stored = open_study(study, sync=True)
    chosen = approval.choose(lab, stored, "return", people)
    say(f"To be asked to return: {len(chosen.ids):,}.")
    confirm("Ask them?", yes)
    _act(lab, stored, "return", chosen)


@command.command("mark-test")
@study_argument
@click.argument("participant")
@click.option("--undo", is_flag=True, help="Make it a live run again.")
def mark_test(study: str, participant: str, undo: bool) -> None:
    """Mark a run from Prolific's Preview button as a test. `review` gives its PARTICIPANT name."""
    from causelab.prolific import previews

    previews.mark(*open_study(study), participant, actor(), test=not undo)
    say("The run is live again." if undo else "The run is now a preview, and its id can be used again.")
