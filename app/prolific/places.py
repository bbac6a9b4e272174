"""How a listing's places stand against the cells that are still to be filled."""

import time
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sqlalchemy import Connection

from causelab.lab import Lab, lifecycle
from causelab.prolific import money, statuses
from causelab.store import fills, studies
from causelab.store.prolific import attempts, listings, submissions
from causelab.store.prolific.listings import Listing
from causelab.store.prolific.submissions import Submission
from causelab.store.studies import StoredStudy
from causelab.study.design import Design

Phase = Literal["draft", "recruiting", "paused", "full", "ended"]


def design_of(lab: Lab, conn: Connection, study: StoredStudy) -> Design:
    """What participants get, or until it is opened would get."""
    if study.live_version_id:
        return lab.version(conn, study.live_version_id).design
    return lifecycle.draft_design(conn, study)


def shortfall(conn: Connection, study: StoredStudy, design: Design) -> int:
    """How many more runs must count for every cell to be full."""
    live = studies.version(conn, study.live_version_id).fingerprint if study.live_version_id else ""
    filled = fills.of_pool(conn, fills.Pool(study.id, "live", live), time.time())
    return sum(max(0, design.quota - filled[cell.number].counted) for cell in design.cells)


def rewards(conn: Connection, study_id: int, run_ids: set[int]) -> str:
    """What these runs cost before fees. Empty if a reward is not known."""
    every = {each.id: each for each in listings.of_study(conn, study_id) if each.reward}
    if not (every and run_ids):
        return ""
    own, newest = submissions.listings_of_runs(conn, study_id), list(every.values())[-1]
    paying = (every.get(own.get(run_id) or "", newest) for run_id in run_ids)
    return money.total((each.reward, each.currency) for each in paying)


@dataclass(frozen=True)
class Places:
    """Read it while the connection is open."""

    conn: Connection
    listing: Listing

    @cached_property
    def _submissions(self) -> list[Submission]:
        return list(
            submissions.of_study(self.conn, self.listing.study_id, listing=[self.listing.id]).values()
        )

    @cached_property
    def free(self) -> int:
        return max(
            0, self.listing.places - sum(each.status in statuses.HOLD_A_PLACE for each in self._submissions)
        )

    @cached_property
    def phase(self) -> Phase:
        """A full study can go on. One that was stopped, or is wholly reviewed, has ended."""
        listing = self.listing
        if listing.status not in statuses.FINISHED:
            named: dict[str, Phase] = {statuses.DRAFT: "draft", statuses.PAUSED: "paused"}
            return named.get(listing.status, "recruiting")
        moves = attempts.of_study(
            self.conn, listing.study_id, "stop", "resume", "places", targets=[listing.id]
        )
        stopped = [each.kind for each in moves if each.state in attempts.DONE][-1:] == ["stop"]
        was_filled = len(self._submissions) >= listing.places
        return "full" if listing.status == statuses.FULL and was_filled and not stopped else "ended"

    def short(self, wanted: int) -> int:
        """How many places are missing, even if everyone still to come or under way ends up counting."""
        under_way = [each for each in self._submissions if each.status in statuses.UNDER_WAY]
        runs = submissions.live_runs(self.conn, self.listing.study_id, under_way).values()
        coming = len(under_way) - sum(run.status != "active" for run in runs)
        return max(0, wanted - coming - (0 if self.phase == "ended" else self.free))
