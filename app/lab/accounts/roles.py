"""Who may do what in a study."""

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.store import audit, credentials, studies, users
from causelab.store.users import Role, User

ROLES: dict[Role, str] = {
    "analyst": "Sees and exports the data, without recruiter ids. Changes nothing.",
    "editor": "Also edits and runs the study, reviews runs and sees recruiter ids.",
    "owner": "Also decides who is on the team.",
}
"""Each role may do all that those before it may."""


def allows(role: Role | None, needed: Role) -> bool:
    return role is not None and list(ROLES).index(role) >= list(ROLES).index(needed)


def of_user(conn: Connection, user: User) -> dict[int, Role]:
    """A person's role in each study that they may know of, by its id.

    Administrators own the studies that have no owner, such as those made on the command line.
    """
    if user.disabled:
        return {}
    given = users.roles(conn, user.id)
    return given | dict.fromkeys(users.ownerless(conn), "owner") if user.admin else given


def assign(conn: Connection, study_id: int, user: User, role: Role | None, actor: str) -> None:
    """Give someone a role, or with None take them off the team."""
    studies.get(conn, study_id, lock=True)
    was_owned = study_id not in users.ownerless(conn)
    users.set_role(conn, study_id, user.id, role)
    if was_owned and study_id in users.ownerless(conn):
        raise UserError("A study needs an owner. Make someone else an owner first.")
    if role != "owner":
        credentials.remove_links(conn, study_id=study_id, made_by=user.id)
    audit.log(conn, actor, study_id, "changed the team", f"{user.email}: {role or 'removed'}")
