"""Frozen versions, and what changed between them."""

from flask import Response, render_template, request

from causelab.errors import NotFoundError
from causelab.lab import Version
from causelab.lab.files import draft_digests
from causelab.store import reading, studies
from causelab.store.studies import StoredStudy
from causelab.study.appearance import differences
from causelab.web.context import lab
from causelab.web.dashboard import drafts
from causelab.web.dashboard.choices import whole_number
from causelab.web.dashboard.routing import study_route


def _every(study: StoredStudy) -> dict[int, Version]:
    with lab().db.read() as conn:
        return {
            number: lab().version(conn, id_) for number, id_ in studies.version_ids(conn, study.id).items()
        }


def _chosen(every: dict[int, Version], key: str, default: int | None = None) -> Version | None:
    """None stands for the draft."""
    number = whole_number(request.args, key, default)
    if number and number not in every:
        raise NotFoundError(f"This study has no version {number}.")
    return every[number] if number else None


@study_route("/versions", "analyst")
def versions(study: StoredStudy) -> str:
    every = _every(study)
    live = next((number for number, version in every.items() if version.id == study.live_version_id), None)
    old, new = _chosen(every, "old", live or max(every, default=None)), _chosen(every, "new")
    with lab().db.read() as conn:
        runs = reading.runs_per_version(conn, study.id, "live")
        files = new.files if new else draft_digests(conn, study.id)
        design = new.design if new else drafts.checked(conn, study)[0]
    fingerprints = list(dict.fromkeys(version.fingerprint for version in every.values()))
    return render_template(
        "dashboard/versions.html",
        versions=list(every.values()),
        designs={fingerprint: place for place, fingerprint in enumerate(fingerprints, 1)},
        runs=runs,
        old=old,
        new=new,
        apart=old
        and design
        and (new.fingerprint != old.fingerprint if new else design.fingerprint != old.design.fingerprint),
        seen=differences(old.design, old.files, design, files) if old and design else [],
        changes=drafts.changes(old.source, new.source if new else study.draft) if old else [],
        files=drafts.changed_files(old.files, files) if old else [],
    )


@study_route("/versions/file", "analyst")
def study_file(study: StoredStudy) -> Response:
    version = _chosen(_every(study), "version")
    name = f"{study.name}-version-{version.number}" if version else study.name
    headers = {"Content-Disposition": f"attachment; filename={name}.yaml"}
    return Response(version.source if version else study.draft, mimetype="text/yaml", headers=headers)
