import click

from causelab.cli.output import print_table, say


@click.group("token")
def command() -> None:
    """Make, list and revoke the tokens that read the API."""


@command.command()
@click.argument("name")
@click.option("--study", "names", multiple=True, help="Read only this study. Repeatable.  [default: all]")
@click.option("--days", type=int, default=90, show_default=True, help="How long it lasts.")
def create(name: str, names: tuple[str, ...], days: int) -> None:
    """Make a read-only token. The last line printed is the token, which is not shown again."""
    from causelab.cli.studies import open_lab, stored
    from causelab.lab import tokens

    lab = open_lab()
    limited = [stored(lab, study) for study in names]
    with lab.db.write() as conn:
        secret = tokens.create(conn, name, None, [study.id for study in limited], days)
    say(f"This token reads {', '.join(study.name for study in limited) or 'every study'} for {days} days.")
    click.echo(secret)


@command.command("list")
def list_tokens() -> None:
    """List everyone's valid tokens."""
    from datetime import UTC, datetime

    from causelab.cli.studies import open_lab
    from causelab.store import audit, credentials, studies, users

    with open_lab().db.read() as conn:
        names = {study.id: study.name for study in studies.every(conn)}
        emails = {user.id: user.email for user in users.every(conn)}
        found = credentials.valid_tokens(conn)
    rows = [
        (
            token.id,
            token.name,
            emails[token.user_id] if token.user_id else audit.COMMAND_LINE,
            " ".join(names[study_id] for study_id in token.study_ids) or "all",
            datetime.fromtimestamp(token.expires_at, UTC).date().isoformat(),
        )
        for token in found
    ]
    print_table(["id", "name", "made_by", "studies", "expires"], rows)


@command.command()
@click.argument("token_id", metavar="ID", type=int)
def revoke(token_id: int) -> None:
    """End a token at once. `causelab token list` gives its ID."""
    from causelab.cli.studies import open_lab
    from causelab.lab import tokens

    with open_lab().db.write() as conn:
        tokens.revoke(conn, token_id, None)
    say(f"Token {token_id} is revoked.")
