"""Who has come, by which link, and for which version of which study."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import abort, g
from sqlalchemy import Connection

from causelab.lab import Version, lifecycle, passes
from causelab.lab.passes import Pass
from causelab.prolific import entry_token, links
from causelab.store import identities
from causelab.store.identities import Identity
from causelab.store.runs import Mode
from causelab.store.studies import StoredStudy
from causelab.study.schema import Recruitment
from causelab.web.context import lab
from causelab.web.stamps import stamp_of

Parameters = Callable[[Iterable[str]], Mapping[str, Sequence[str]]]
"""Gives the values that a link or a form has for these names."""


@dataclass(frozen=True)
class Arrival:
    study: StoredStudy
    version: Version
    admitted: Pass | None
    identity: Identity
    fields: dict[str, str]
    """The link's parameters, which the consent form passes on."""
    unchecked: bool

    @property
    def mode(self) -> Mode:
        return self.admitted.mode if self.admitted else "live"

    @property
    def is_anonymous(self) -> bool:
        """Whether only the key in the browser tells this person from the next one at the same computer."""
        return self.mode == "live" and self.identity.source == "anonymous"

    @cached_property
    def consent(self) -> str:
        return self.version.typesetter.fill(self.version.study.consent, self.version.design.common_words)

    @property
    def consent_stamp(self) -> str:
        return stamp_of(self.consent)


def arrive(conn: Connection, name: str, parameters: Parameters, visit: str) -> Arrival:
    """Aborts if the link leads nowhere or lacks an id. `visit` is the key that the browser remembers."""
    own = parameters(("pass", entry_token.PARAMETER, links.LAB_PARAMETER))
    fields = {key: values[-1] for key, values in own.items()}
    # That a draft exists is not for outsiders to know, so an unknown name gets the same answers.
    study = lifecycle.find(conn, name) or abort(403 if "pass" in fields else 404)
    admitted = (passes.verify(study, fields["pass"]) or abort(403)) if "pass" in fields else None
    version_id = admitted.version_id if admitted else study.live_version_id or abort(404)
    version = g.version = lab().version(conn, version_id)
    recruitment = Recruitment(source="anonymous") if admitted else version.study.recruitment
    if recruitment.source != "anonymous":
        fields.pop(links.LAB_PARAMETER, None)
    ids = links.ids(recruitment, parameters(links.id_parameters(recruitment)))
    identity = links.identify(recruitment, ids, visit) or abort(400)
    link = entry_token.judge(conn, study.id, identity, fields.get(entry_token.PARAMETER, ""))
    if link == "refused" and not identities.find(conn, study.id, "live", identity.person):
        abort(403)
    return Arrival(study, version, admitted, identity, fields | ids, link == "unchecked")
