"""What has been sent to each person, by approval or by bonus, and what may therefore not be sent again."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import Connection

from causelab.prolific import statuses
from causelab.store.prolific import attempts, ledger, submissions
from causelab.store.prolific.attempts import OPEN, State
from causelab.store.prolific.ledger import REWARD, TOP_UP, UNNAMED, Bonus
from causelab.store.prolific.submissions import Submission

UNEXPLAINED = "they have an unexplained bonus, which may be this one"


@dataclass
class Record:
    """One person's, over all of the study's listings."""

    submissions: list[Submission] = field(default_factory=list)
    approvals: dict[str, State] = field(default_factory=dict)
    """How the latest approval of each submission stands."""
    bonuses: list[Bonus] = field(default_factory=list)

    def sent(self, purpose: str) -> list[Bonus]:
        """Those that were paid or may have been."""
        return [each for each in self.bonuses if each.purpose == purpose and each.state != "owed"]

    @property
    def unexplained(self) -> list[Bonus]:
        return [each for each in self.bonuses if each.purpose == UNNAMED or each.unsure]

    def next_part(self, purpose: str) -> int:
        """Two instalments worked out from the same record get the same number, so only one is paid."""
        return max((each.part + 1 for each in self.bonuses if each.purpose == purpose), default=0)

    def is_approved(self, submission: Submission) -> bool:
        """Or its approval is on its way."""
        if submission.status in (statuses.RETURNED, statuses.REJECTED):
            return False
        return submission.status == statuses.APPROVED or self.approvals.get(submission.id) in OPEN

    def rewarded_apart_from(self, submission: Submission) -> bool:
        return bool(self.sent(REWARD)) or any(
            self.is_approved(each) for each in self.submissions if each.id != submission.id
        )

    def may_hold(self, reward: int) -> bool:
        """Whether their unexplained bonuses could be this reward."""
        return 0 < reward <= sum(each.amount for each in self.unexplained)

    def obstacle(self, line: Bonus) -> str | None:
        """Why this bonus must not be sent."""
        parts = [each.part for each in self.sent(line.purpose)]
        repeats = {TOP_UP: line.part in parts, REWARD: line.part <= max(parts, default=-1)}
        if repeats.get(line.purpose, bool(parts)):
            return "they have been sent this bonus before"
        if line.purpose == REWARD:
            if any(map(self.is_approved, self.submissions)):
                return "their reward is paid by an approval"
            if not parts and any(
                each.status in (statuses.AWAITING, *statuses.UNDER_WAY) for each in self.submissions
            ):
                return "their submission can still be approved, which would pay the reward again"
            if self.may_hold(line.amount):
                return UNEXPLAINED
        # A top-up is worked out afresh each time, so an earlier one can have any amount.
        alike = (line.purpose == TOP_UP or each.amount == line.amount for each in self.sent(UNNAMED))
        return UNEXPLAINED if any(alike) else None


def of_study(
    conn: Connection, study_id: int, people: Collection[str] | None = None
) -> defaultdict[str, Record]:
    """By person: everyone, or only these."""
    found: defaultdict[str, Record] = defaultdict(Record)
    known = submissions.of_study(conn, study_id, **({} if people is None else {"person": people}))
    for each in known.values():
        found[each.person].submissions.append(each)
    for attempt in attempts.of_study(
        conn, study_id, "approve", targets=None if people is None else list(known)
    ):
        found[known[attempt.target].person].approvals[attempt.target] = attempt.state
    for bonus in ledger.of_study(conn, study_id, people):
        found[bonus.person].bonuses.append(bonus)
    return found
