"""Which files a study uses, and whether they are at hand."""

from collections.abc import Mapping
from typing import NamedTuple

from causelab.errors import UserError
from causelab.spec import Path, Problem
from causelab.study import markup
from causelab.study.attachments import FileFacts, Files, MissingFileError
from causelab.study.checks.words import shown_texts
from causelab.study.schema import Study

_HOW = {
    "picture": "Show it with `![what it shows](NAME)`.",
    "clip": "Play it with `clip: NAME`.",
    "table": "List it under `items`.",
}


class Use(NamedTuple):
    name: str
    kind: str


Uses = dict[Use, Path]
"""Each with a place that names the file."""


def named_pictures(study: Study) -> Uses:
    """The pictures that the study's texts name. A name with a placeholder is known only from a plan."""
    found = {
        name: path
        for path, text in shown_texts(study)
        for name in markup.pictures_in(text)
        if "%7B" not in name
    }
    found |= {name: ("art", slot) for slot, name in study.art.items()}
    return {Use(name, "picture"): path for name, path in found.items()}


def files_used(study: Study) -> list[str]:
    """Of a study that has been loaded."""
    tables = (table.file for table in study.item_tables.values() if table.file)
    return sorted({*(use.name for use in named_pictures(study)), *study.attached, *tables})


def examined(uses: Mapping[Use, Path], files: Files) -> tuple[dict[str, FileFacts], list[Problem]]:
    found, problems = {}, []
    for (name, kind), path in uses.items():
        try:
            found[name] = facts = files.facts(name)
            if facts.kind != kind:
                problems.append(
                    Problem(path, f"`{name}` is a {facts.kind}, not a {kind}.", _HOW[facts.kind], quote=name)
                )
        except MissingFileError as error:
            problems.append(Problem(path, f"There is no {kind} `{name}`.", str(error), quote=name))
        except UserError as error:
            problems.append(Problem(path, str(error), "", quote=name))
    return found, problems
