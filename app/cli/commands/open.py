import sys
from typing import TYPE_CHECKING

import click

from causelab.cli.options import study_argument
from causelab.cli.output import say
from causelab.errors import UserError

if TYPE_CHECKING:
    from causelab.lab.pools import Choice, ChoiceError

MOST_LISTED = 20
LAB_PROMPTS = {
    "name": "Who runs the study (researcher and institution)",
    "contact": "An email address for participants",
    "ethics": "Who approved the study",
}


@click.command("open")
@study_argument
@click.option("--lab", "name", metavar="TEXT", help=f"{LAB_PROMPTS['name']}.")
@click.option("--contact", metavar="EMAIL", help=f"{LAB_PROMPTS['contact']}.")
@click.option("--ethics", metavar="TEXT", help=f"{LAB_PROMPTS['ethics']}.")
@click.option("--same-design", is_flag=True, help="After an edit: analyse the live runs with the new ones.")
@click.option("--new-design", is_flag=True, help="After an edit: keep the live runs apart from the new ones.")
def command(study: str, same_design: bool, new_design: bool, **details: str | None) -> None:
    """Freeze a version and take participants. The last line printed is the link.

    The lab's details come from `lab` in the study file, or from the options. Once there are live runs,
    any change to what participants see before their last rating needs --same-design or --new-design.
    """
    from causelab.cli.studies import drafted, open_lab, say_leftovers, server_url
    from causelab.lab import lifecycle
    from causelab.lab.pools import ChoiceError
    from causelab.prolific.links import entry_link, lab_link
    from causelab.store.audit import COMMAND_LINE

    if same_design and new_design:
        raise UserError("Give --same-design or --new-design, not both.")
    lab = open_lab()
    stored = drafted(lab, study)
    with lab.db.read() as conn:
        known = lifecycle.draft_design(conn, stored).study.lab
        live = lab.version(conn, stored.live_version_id).study.lab if stored.live_version_id else None
    given = dict(known or live or {}) | {key: value for key, value in details.items() if value}
    if given.keys() < LAB_PROMPTS.keys() and not sys.stdin.isatty():
        raise UserError(
            f"{lifecycle.NEEDS_LAB} Give --lab, --contact and --ethics, or add `lab` to the study file."
        )
    given = {key: given.get(key) or click.prompt(prompt, err=True) for key, prompt in LAB_PROMPTS.items()}
    if not known or given != known.model_dump():
        source = lifecycle.revised(lab, stored, lab=given)
        with lab.db.write() as conn:
            stored = lifecycle.save_draft(conn, stored, source, COMMAND_LINE)
    try:
        choice: Choice | None = "same" if same_design else "new" if new_design else None
        version = lifecycle.open_study(lab, stored, COMMAND_LINE, choice)
    except ChoiceError as error:
        raise UserError(_choices(error)) from None
    say_leftovers(version.source, version.design)
    say(lifecycle.announcement(lab, version))
    if not lab.public_url:
        say("The link works only on this machine. Set CAUSELAB_PUBLIC_URL to the server's public address.")
    address = f"{server_url(lab)}/s/{stored.name}"
    if shared := lab_link(address, version.study.recruitment):
        say(f"On a computer that participants share, this link always starts afresh: {shared}")
    click.echo(entry_link(address, version.study.recruitment))


def _choices(error: "ChoiceError") -> str:
    placement = error.placement
    listed, more = placement.differences[:MOST_LISTED], len(placement.differences) - MOST_LISTED
    lines = [f"Nothing was opened. {error}", *(f"  {difference}" for difference in listed)]
    lines += [f"  and {more:,} more"] if more > 0 else []
    lines += [f"--same-design  {placement.same}"] if placement.same else []
    return "\n".join([*lines, f"--new-design   {placement.own}"])
