"""A study's tabs, and what every page's layout needs."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, cast

from flask import g, request, url_for
from flask_wtf.csrf import generate_csrf

from causelab.errors import UserError
from causelab.spec import Json
from causelab.store.studies import StoredStudy
from causelab.store.users import Role
from causelab.study import document
from causelab.web.dashboard import visitor
from causelab.web.dashboard.routing import ACCESS


class Tab(NamedTuple):
    """Shown to those who may use its view, and marked on every page below that view's address."""

    group: str
    label: str
    view: str
    keeps_mode: bool = False


TABS = [
    Tab("", "Overview", "overview"),
    Tab("Prepare", "Design", "design"),
    Tab("Prepare", "Power", "power"),
    Tab("Prepare", "Edit", "editor"),
    Tab("Prepare", "Files", "files"),
    Tab("Prepare", "Versions", "versions"),
    Tab("Collect", "Prolific", "prolific"),
    Tab("Collect", "Monitor", "monitor", keeps_mode=True),
    Tab("Collect", "Runs", "run_list", keeps_mode=True),
    Tab("Analyse", "Results", "results", keeps_mode=True),
    Tab("Analyse", "Export", "export", keeps_mode=True),
    Tab("Manage", "Team", "team"),
    Tab("Manage", "Log", "log"),
]


def title_of(study: StoredStudy) -> str:
    """The draft's title, read from its own line, which is quick and works when the rest has problems."""
    line = re.search(r"^title:.*(\n +\S.*)*", study.draft, re.MULTILINE)
    return (line and _title(line[0])) or study.name


@lru_cache(maxsize=1024)
def _title(line: str) -> str | None:
    with suppress(UserError):
        return str(document.read(line).data.get("title") or "")[:300]
    return None


def _links() -> list[Json]:
    here, mode = request.script_root + request.path, g.get("mode", "live")
    tabs = [tab for tab in TABS if visitor.may(cast(Role, ACCESS[tab.view]))]
    current = [tab for tab in tabs if here.startswith(url_for(f".{tab.view}"))][-1:]
    return [
        tab._asdict()
        | {"url": url_for(f".{tab.view}", mode=mode if tab.keeps_mode and mode != "live" else None)}
        | {"current": tab in current}
        for tab in tabs
    ]


def page_context() -> Json:
    if "study" not in g:
        return {"me": g.get("user")}
    return {"me": g.get("user"), "study": g.study, "study_title": title_of(g.study), "tabs": _links}


GLOBALS = {"may": visitor.may, "csrf_token": generate_csrf}
