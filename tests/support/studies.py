"""Studies to test with, and their tables."""

import json
import time

from causelab.lab import lifecycle
from causelab.lab.files import Upload, add_files
from causelab.results.selection import select
from causelab.results.tables import table
from causelab.study.attachments import Files, examine

LAB_DETAILS = {"name": "The test lab", "contact": "lab@example.org", "ethics": "Approved for testing."}

# Two conditions, one cell each, two trials: the quickest study that has every kind of step.
TINY = {
    "extends": "watchtower-2",
    "target": 4,
    "task": {"pigeons": 1},
    "factors": {"latency": {"G2/G4": None, "G3/G3": None, "G4/G2": None}},
    "counterbalance": {"first_tower": None, "target_tower": None, "orientation": None},
    "steps": {"test": {"questions": {"singular": {"orientation": "ascending"}}}},
    "published": None,
}
DOT = b"<svg/>"


class InMemory(Files):
    def __init__(self, contents):
        self.contents = contents

    @property
    def own(self):
        return self.contents

    def own_facts(self, name):
        return examine(name, self.contents[name])

    def own_content(self, name):
        return self.contents[name]


def add_file(conn, study, name, content):
    add_files(conn, study, [Upload(name, examine(name, content), content)], "test")


def source(name, **keys):
    """A study file that changes `keys` of the built-in study `name`, or of TINY if the name is `tiny`."""
    base = TINY if name == "tiny" and "extends" not in keys else {"extends": name}
    return json.dumps(base | {"name": name, "lab": LAB_DETAILS} | keys, indent=1, ensure_ascii=False)


def draft(lab, name="tiny", **keys):
    """Create the study, or replace its draft."""
    with lab.db.write() as conn:
        if study := lifecycle.find(conn, name):
            return lifecycle.save_draft(conn, study, source(name, **keys), "test")
        return lifecycle.create(conn, name, source(name, **keys), "test")


def opened(lab, name="tiny", choice=None, files=None, **keys):
    study = draft(lab, name, **keys)
    with lab.db.write() as conn:
        for file, content in (files or {}).items():
            add_file(conn, study, file, content)
    lifecycle.open_study(lab, study, "test", choice)
    with lab.db.read() as conn:
        return lifecycle.find(conn, name)


def rows(lab, study, name, mode="live", **filters):
    """A table as a list of dicts."""
    with select(lab, study.id, mode, **filters) as selection:
        selection.now = time.time()
        found = table(selection, name)
        return [dict(zip(found.names, row, strict=True)) for row in found.rows]
