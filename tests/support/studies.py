"""Studies to test with, and their tables."""

import json
import time

from causelab.lab import lifecycle
from causelab.lab.pictures import add_picture
from causelab.results.selection import select
from causelab.results.tables import table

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


def opened(lab, name="tiny", choice=None, pictures=None, **keys):
    study = draft(lab, name, **keys)
    with lab.db.write() as conn:
        for file, content in (pictures or {}).items():
            add_picture(conn, study, file, content, "test")
    lifecycle.open_study(lab, study, "test", choice)
    with lab.db.read() as conn:
        return lifecycle.find(conn, name)


def rows(lab, study, name, mode="live", **filters):
    """A table as a list of dicts."""
    with select(lab, study.id, mode, **filters) as selection:
        selection.now = time.time()
        found = table(selection, name)
        return [dict(zip(found.names, row, strict=True)) for row in found.rows]
