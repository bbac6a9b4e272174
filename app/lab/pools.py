"""Which of a study's versions are balanced and analysed together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from sqlalchemy import Connection

from causelab.analysis.wording import listed
from causelab.errors import UserError
from causelab.lab import Lab, Version
from causelab.store import reading, studies
from causelab.store.studies import StoredStudy
from causelab.study.appearance import Difference, differences
from causelab.study.design import Design
from causelab.study.size import as_job_if_large

Choice = Literal["same", "new"]
Digests = tuple[tuple[str, str], ...]
MOST_LOGGED_PLACES = 10


@dataclass(frozen=True)
class Option:
    """A pool that a draft could go to."""

    fingerprint: str
    versions: Sequence[int] = ()
    """The numbers of those that have live runs in it."""
    runs: int = 0
    set_aside: int = 0
    """Live runs that count toward the target now, and then would not."""

    @property
    def earlier(self) -> str:
        return f"version{'s' * (len(self.versions) > 1)} {listed(map(str, self.versions))}"

    def __str__(self) -> str:
        """What going there means."""
        if not self.runs:
            kept = "Counting starts from zero."
        else:
            kept = (
                f"The live runs of {self.earlier} ({self.runs:,}) count, and are analysed with the new ones."
            )
        if not self.set_aside:
            return kept
        return (
            f"The live runs so far ({self.set_aside:,}) are kept, but will not count toward the target or be "
            f"analysed with the new ones. {kept.replace(' count,', ' count again,')}"
        )


@dataclass(frozen=True)
class Placement:
    """Where a draft can go when it is opened."""

    own: Option
    """The pool of the runs that saw just this draft, or else an empty one."""
    needs_choice: bool = False
    same: Option | None = None
    """A pool with the same cells, trials and scales, whose runs saw something else."""
    compared: Version | None = None
    differences: Sequence[Difference] = ()
    """From `compared`."""
    kept: Option | None = None
    """The live version's pool, where the draft stays unless someone chooses otherwise."""

    @property
    def question(self) -> str:
        """Why there is something to choose."""
        if self.same:
            return "This edit changes what participants see before their last rating."
        return "This edit changes the cells, trials or scales."

    def chosen(self, choice: Choice | None) -> Option:
        """Raises ChoiceError."""
        if choice == "same" and self.same:
            return self.same
        if choice == "new" or (choice == "same" and self.own.runs):
            return self.own
        if self.needs_choice:
            raise ChoiceError(self)
        return self.kept or self.own

    def logged(self, option: Option) -> str:
        """For the study's log, after the version's number."""
        if option is self.same and self.compared:
            places = list(dict.fromkeys(each.place for each in self.differences))
            named = ", ".join(places[:MOST_LOGGED_PLACES] + ["…"] * (len(places) > MOST_LOGGED_PLACES))
            return (
                f", as the same design as version {self.compared.number}, from which it differs in: {named}"
            )
        if option is self.own and self.compared:
            return f", back in the design of {option.earlier}" if option.runs else ", as a new design"
        return ""


class ChoiceError(UserError):
    """Live runs are at stake, so someone must say whether the draft is the same design."""

    def __init__(self, placement: Placement) -> None:
        ask = (
            "Say whether it is the same design or a new one."
            if placement.same
            else "It can only be another design."
        )
        super().__init__(f"{placement.question} {ask}")
        self.placement = placement


@lru_cache(maxsize=64)
def _differences(old: Design, old_files: Digests, new: Design, new_files: Digests) -> list[Difference]:
    compared = old, dict(old_files), new, dict(new_files)
    return as_job_if_large("Comparing the versions", new.study, differences, *compared)


class Pools:
    """A study's versions and their live runs.

    A stored fingerprint only names a pool. Designs are compared as this release sees them, so an upgrade
    that works fingerprints out anew parts no version from its runs.
    """

    def __init__(self, lab: Lab, conn: Connection, study: StoredStudy) -> None:
        every = [lab.version(conn, id_) for id_ in studies.version_ids(conn, study.id).values()]
        self.live = next((version for version in every if version.id == study.live_version_id), None)
        self._current = self.live.fingerprint if self.live else ""
        self.versions = sorted(
            every, key=lambda v: (v is not self.live, v.fingerprint != self._current, -v.number)
        )
        """The live one, then the others of its pool, then the rest, newest first."""
        self.runs = Counter(reading.runs_per_version(conn, study.id, "live"))
        """Live runs, by their version's id."""

    def option(self, fingerprint: str) -> Option:
        taken = [v for v in self.versions if v.fingerprint == fingerprint and self.runs[v.id]]
        set_aside = self.option(self._current).runs if fingerprint != self._current else 0
        return Option(
            fingerprint, sorted(v.number for v in taken), sum(self.runs[v.id] for v in taken), set_aside
        )

    def place(self, design: Design, files: Mapping[str, str]) -> Placement:
        def changes(version: Version) -> list[Difference]:
            return _differences(version.design, tuple(version.files.items()), design, tuple(files.items()))

        alike = [version for version in self.versions if version.design.fingerprint == design.fingerprint]
        if not self.runs:
            return Placement(self._empty(design, alike))
        taken = [version for version in alike if self.runs[version.id]]
        twin = next((version for version in taken if not changes(version)), None)
        own = self.option(twin.fingerprint) if twin else self._empty(design, alike)
        if twin and twin.fingerprint == self._current:
            return Placement(own)
        live = next((version for version in alike if version is self.live), None)
        edited = bool(live and changes(live))
        others = [version for version in taken if version.fingerprint == self._current or not twin]
        near = live if edited and self.option(self._current).runs else next(iter(others), None)
        same, compared = self.option(near.fingerprint) if near else None, near or self.live
        stays = own.fingerprint == self._current or bool(live and not edited)
        return Placement(
            own,
            not stays and bool(own.set_aside or same),
            same,
            compared,
            changes(compared) if compared else (),
            self.option(self._current) if stays else None,
        )

    def _empty(self, design: Design, alike: Sequence[Version]) -> Option:
        """A pool of this design that has no live runs, or a new one."""
        names = {version.fingerprint for version in self.versions}
        new = f"{design.fingerprint}-{len(names)}" if design.fingerprint in names else design.fingerprint
        options = (self.option(version.fingerprint) for version in alike)
        return next((option for option in options if not option.runs), self.option(new))
