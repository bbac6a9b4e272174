"""Experimenters without a browser."""

import html
import re

from werkzeug.security import generate_password_hash

from causelab.lab import accounts, lifecycle
from causelab.store import audit, users

PASSWORD = "a long enough password"
_QUICK_HASH = generate_password_hash(PASSWORD, "pbkdf2:sha256:1")


def account(lab, name, study=None, role=None, admin=False):
    with lab.db.write() as conn:
        user = accounts.create(conn, f"{name}@example.org", f"The {name}", _QUICK_HASH, admin=admin)
        if role:
            users.set_role(conn, study.id, user.id, role)
    return user


def stored(lab, name="tiny"):
    with lab.db.read() as conn:
        return lifecycle.find(conn, name)


def logged(lab, study=None):
    """The audit log, oldest first, as (actor, action, detail)."""
    with lab.db.read() as conn:
        return [entry[1:] for entry in reversed(audit.entries(conn, study and study.id, 0, 1000))]


def words(reply):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", reply.text)).split())


def value_of(reply, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', reply.text)[1])


def content_of(reply, element_id):
    return html.unescape(re.search(rf'id="{element_id}"[^>]*>([^<]*)', reply.text)[1])


class Visitor:
    """One browser's cookies. Addresses are below `root`."""

    def __init__(self, app, root="/admin/"):
        self.client, self.root, self.token = app.test_client(), root, ""

    def get(self, path, **options):
        return self._seen(self.client.get(self.root + path, **{"follow_redirects": True} | options))

    def post(self, path, options=None, **fields):
        fields = {"csrf_token": self.token} | fields
        options = {"follow_redirects": True} | (options or {})
        return self._seen(self.client.post(self.root + path, data=fields, **options))

    def _seen(self, reply):
        reply.get_data()
        reply.close()
        if b'name="csrf_token"' in reply.data:
            self.token = value_of(reply, "csrf_token")
        return reply

    def try_login(self, name, password=PASSWORD, query="", **options):
        self.get("login")
        return self.post(f"login{query}", options, email=f"{name}@example.org", password=password)

    def log_in(self, name, password=PASSWORD):
        assert "Log out" in self.try_login(name, password).text
        return self

    @property
    def logged_in(self):
        return self.get("account", follow_redirects=False).status_code == 200

    def follow(self, link, **fields):
        """Open a one-time link and send its form."""
        path = link.partition("/admin/")[2]
        self.get(path)
        return self.post(path, **fields)
