"""A lab's own study, which names no paradigm."""

import json

import pytest

from causelab.lab import lifecycle
from causelab.study.document import StudyError
from causelab.study.loading import load
from tests.support.studies import LAB_DETAILS, InMemory, add_file

RATING = {"type": "slider", "text": "Did she cause it?", "low": "No", "high": "Yes"}
RATE = {"type": "questions", "text": "{item.story}", "questions": {"caused": RATING}}
YES_OR_NO = {"type": "choice", "text": "Did you notice?", "options": {"yes": "I did", "no": "I did not"}}
PHONES = {"min_width": 320, "min_height": 400}


def stories(count, **columns):
    """Each further column is a function of the row's number."""
    return [
        {"item": f"s{n}", "story": f"Story {n}."} | {name: of(n) for name, of in columns.items()}
        for n in range(count)
    ]


def asking(**questions):
    return {"type": "questions", "questions": questions}


LABELS = ["Not at all", "Hardly", "Somewhat", "Largely", "Entirely"]
ROWS = {"wind": "The wind", "boy": "The boy", "glass": "The thin glass"}
EVERY_KIND = asking(
    boxes={"type": "checkboxes", "text": "Which were there?", "options": ROWS, "at_most": 2},
    grid={"type": "matrix", "text": "How far did each break it?", "labels": LABELS, "rows": ROWS},
    pie={
        "type": "shares",
        "text": "Share out the blame.",
        "rows": {f"blame_{name}": text for name, text in ROWS.items()},
    },
    sure={"type": "scale", "text": "Are you sure?", "labels": LABELS},
)


def source(name="own", **keys):
    start = {"name": name, "title": "Ours", "public_title": "A study", "consent": "Do you agree?"}
    start |= {"target": 4, "lab": LAB_DETAILS, "order": list(keys.get("steps", ()))}
    return json.dumps(start | keys, indent=1, ensure_ascii=False)


def looping(items, steps=None, more=None, **rules):
    """The keys of a study that goes through one list."""
    steps = steps or {"rate": RATE}
    order = [{"for_each": "stories", "steps": list(steps)} | rules]
    return {"items": {"stories": items}, "steps": steps, "order": order} | (more or {})


def design(files=None, **keys):
    return load(source(**keys), InMemory(files or {}))


def problems(files=None, **keys):
    with pytest.raises(StudyError) as caught:
        design(files, **keys)
    return [f"{each.message} {each.fix}" for each in caught.value.problems]


def opened(lab, files=None, name="own", choice=None, **keys):
    with lab.db.write() as conn:
        study = lifecycle.find(conn, name) or lifecycle.create(conn, name, "", "test")
        study = lifecycle.save_draft(conn, study, source(name, **keys), "test")
        for file, content in (files or {}).items():
            add_file(conn, study, file, content)
    lifecycle.open_study(lab, study, "test", choice)
    with lab.db.read() as conn:
        return lifecycle.find(conn, name)
