"""One-time links: to the first account, to an invitation and to a new password."""

from sqlalchemy import Connection

from causelab.errors import NotFoundError, UserError
from causelab.lab import Lab, accounts
from causelab.lab.accounts import roles
from causelab.store import audit, credentials, users
from causelab.store.credentials import Link
from causelab.store.users import Role, User

DAY = 24 * 3600
INVITATION_DAYS = 7
SPENT = "This link has been used, withdrawn or has expired. Ask for a new one."


def path(secret: str) -> str:
    """Where a link leads, below the server's address."""
    return f"/admin/link/{secret}"


def first_account(lab: Lab) -> str | None:
    """The secret of a link that makes the first account. None once there is one."""
    with lab.db.write() as conn:
        return None if users.every(conn) else credentials.add_link(conn, DAY, kind="first")


def invite(conn: Connection, by: User, note: str, study_id: int | None, role: Role | None) -> str:
    """Whoever opens the link may make an account, and with theirs takes `role` in the study.

    No mail is sent, so an address proves nothing: holding the link is what admits a person.
    """
    note = accounts.one_line(note, "the name of the person you are inviting")
    if study_id in users.ownerless(conn):
        # Otherwise an administrator would lose sight of the study on inviting its first owner.
        roles.assign(conn, study_id, by, "owner", by.email)
    audit.log(conn, by.email, study_id, "invited", f"{note}: {role}" if role else note)
    values = {"made_by": by.id, "study_id": study_id, "role": role}
    return credentials.add_link(conn, INVITATION_DAYS * DAY, note, kind="invitation", **values)


def withdraw(conn: Connection, digest: str, study_id: int | None, actor: str) -> None:
    for link in credentials.valid_links(conn, kind="invitation", study_id=study_id):
        if link.digest == digest:
            credentials.remove_links(conn, digest=digest)
            audit.log(conn, actor, study_id, "withdrew an invitation", link.note)


def reset(conn: Connection, user: User, by: User | None) -> str:
    """A link on which `user` sets a new password. `by` is None on the command line."""
    if user.disabled:
        raise UserError(f"The account {user.email} is disabled. An administrator can enable it under People.")
    credentials.remove_links(conn, user_id=user.id)
    audit.log(conn, by.email if by else audit.COMMAND_LINE, None, "made a password link", user.email)
    return credentials.add_link(conn, DAY, kind="reset", user_id=user.id, made_by=by.id if by else None)


def find(conn: Connection, secret: str) -> Link:
    for link in credentials.valid_links(conn, digest=credentials.digest(secret)):
        return link
    raise NotFoundError(SPENT)


def _spend(conn: Connection, link: Link) -> None:
    # Each start of the server prints a link to the first account, and they are spent together.
    which = {"kind": "first"} if link.kind == "first" else {"digest": link.digest}
    if not credentials.remove_links(conn, **which):
        raise NotFoundError(SPENT)


def register(conn: Connection, link: Link, email: str, name: str, password_hash: str) -> User:
    """Make an account by an invitation, or by the first link, which makes an administrator."""
    user = accounts.create(conn, email, name, password_hash, admin=link.kind == "first")
    accept(conn, link, user)
    return user


def accept(conn: Connection, link: Link, user: User) -> None:
    """Spend an invitation on an account. It never lowers a role."""
    _spend(conn, link)
    if (
        link.study_id
        and link.role
        and not roles.allows(users.roles(conn, user.id).get(link.study_id), link.role)
    ):
        roles.assign(conn, link.study_id, user, link.role, user.email)


def set_password(conn: Connection, link: Link, password_hash: str) -> User:
    _spend(conn, link)
    user = users.get(conn, link.user_id or 0)
    assert user
    accounts.set_password(conn, user, password_hash)
    return user
