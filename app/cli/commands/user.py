import click

from causelab.cli.output import print_table, say
from causelab.errors import NotFoundError


@click.group("user")
def command() -> None:
    """List the dashboard's accounts, or let a locked-out person back in."""


@command.command("list")
def list_users() -> None:
    """List the accounts."""
    from causelab.cli.studies import open_lab
    from causelab.store import users

    with open_lab().db.read() as conn:
        rows = [(user.email, user.name, user.admin, user.disabled) for user in users.every(conn)]
    print_table(["email", "name", "administrator", "disabled"], rows)


@command.command()
@click.argument("email")
def reset(email: str) -> None:
    """Print a one-time link on which this person sets a new password."""
    from causelab.cli.studies import open_lab, server_url
    from causelab.lab.accounts import links, normal_email
    from causelab.store import users

    lab = open_lab()
    with lab.db.write() as conn:
        user = users.with_email(conn, normal_email(email))
        if not user:
            raise NotFoundError(f"There is no account for {email}. `causelab user list` shows them all.")
        secret = links.reset(conn, user, None)
    say(f"This link sets a new password for {user.email}. It works once, within a day.")
    click.echo(server_url(lab) + links.path(secret))
