"""Runs made with Prolific's Preview button. They look like anyone's, so a person must mark them."""

from causelab.errors import NotFoundError, UserError
from causelab.lab import Lab
from causelab.prolific import reconcile
from causelab.store import audit, identities, runs, studies
from causelab.store.prolific import submissions
from causelab.store.studies import StoredStudy


def mark(lab: Lab, study: StoredStudy, participant: str, actor: str, *, test: bool = True) -> None:
    """Make a live run a preview, which frees its cell and its Prolific id, or undo that."""
    with lab.db.write() as conn:
        studies.get(conn, study.id, lock=True)
        found = runs.named(conn, study.id, participant) if participant.isalnum() else None
        if not found:
            raise NotFoundError("This study has no run of that name.")
        run, identity = runs.get(conn, found.id, lock=True), identities.of_run(conn, found.id)
        person = submissions.given_id(identity.person)
        if identity.source != "prolific":
            raise UserError("This run did not come by Prolific's link.")
        if (run.mode != "live") == test:
            return
        if test and submissions.of_study(conn, study.id, id=[identity.session]):
            raise UserError(
                "Prolific lists a submission for this run, so it is a person's. Exclude it instead."
            )
        if not test and identities.find(conn, study.id, "live", person):
            raise UserError("This person has begun another live run since. Mark that one as a test first.")
        runs.save(conn, run, begun=reconcile.confirm(lab, conn, run))
        submissions.move(conn, run, person, "preview" if test else "live")
        audit.log(conn, actor, study.id, "marked as a test" if test else "unmarked a test", run.participant)
