"""Watching a finished run."""

import json
import re

import pytest


def replay_of(site, study, person, arrive):
    """A new browser, on the run's page as the dashboard gives it: with the stored events in its boot data."""
    fields = ("load", "seq", "kind", "step", "at_ms")
    rows = site.rows(study, "events")
    events = [{name: row[name] for name in fields} | {"data": json.loads(row["data"])} for row in rows]
    viewer = arrive("about:blank")
    serve_replay(viewer.page, person.page.url, events)
    viewer.tab.goto(person.page.url)
    viewer.see()
    return viewer


def serve_replay(page, address, events):
    """Make a run's address show this page a replay of the events."""
    html = page.request.get(address).text()
    html = re.sub(r'(?<=id="boot">\{)', lambda _: f'"replay": {json.dumps(events)},', html)
    page.route(address, lambda route: route.fulfill(response=route.fetch(), body=html))
    page.route("**/events", lambda _: pytest.fail("A replay must send nothing."))


def press(viewer, name):
    viewer.page.get_by_role("button", name=name).click()
