"""Which runs a table or report is about. Everything read through one selection is from one moment."""

import re
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, get_args

import orjson
from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.lab import Lab, Version
from causelab.lab.lifecycle import draft_design
from causelab.runs.answers import Answers
from causelab.spec import suggest
from causelab.store import fills, reading, studies
from causelab.store.runs import STATUSES, Mode, Run
from causelab.store.studies import StoredStudy
from causelab.study.design import Design

MODES: tuple[Mode, ...] = get_args(Mode)
ANY_STATUS = "all"


class Filters(NamedTuple):
    """The arguments of `select`, as a user asks for them."""

    mode: Mode = "live"
    versions: tuple[int, ...] = ()
    statuses: tuple[str, ...] = ()

    @classmethod
    def parse(cls, mode: str | None, versions: Iterable[str], statuses: Iterable[str]) -> "Filters":
        """A version or status may list several, with commas. Empty ones choose the default."""
        mode, numbers, names = mode or "live", _parts(versions), _parts(statuses)
        if mode not in MODES:
            raise UserError(f"There is no mode `{mode}`. {suggest(mode, MODES)}")
        for number in numbers:
            if not re.fullmatch("[0-9]{1,9}", number):
                raise UserError(f"A version is a number such as 1, not `{number}`.")
        for name in names:
            if name not in (known := (*STATUSES, ANY_STATUS)):
                raise UserError(f"There is no status `{name}`. {suggest(name, known)}")
        return cls(mode, tuple(map(int, numbers)), STATUSES if ANY_STATUS in names else names)

    def __str__(self) -> str:
        chosen = {"mode": [self.mode], "version": self.versions, "status": self.statuses}
        return "; ".join(f"{name} {', '.join(map(str, some))}" for name, some in chosen.items() if some)


def _parts(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for value in values for part in value.replace(",", " ").split()))


@dataclass
class Selection:
    lab: Lab
    conn: Connection
    study: StoredStudy
    mode: Mode = "live"
    version_numbers: Collection[int] = ()
    """Only these versions, which must share a design. By default, all that have the current design."""
    statuses: Collection[str] = ()
    """Runs with these statuses, excluded or not, in place of the analysed ones."""
    now: float = field(default_factory=time.time)

    @cached_property
    def all_versions(self) -> list[Version]:
        return [
            self.lab.version(self.conn, id_) for id_ in studies.version_ids(self.conn, self.study.id).values()
        ]

    @cached_property
    def versions(self) -> list[Version]:
        """The versions whose runs are analysed together, oldest first."""
        if not self.version_numbers:
            return [version for version in self.all_versions if version.fingerprint == self.pool.fingerprint]
        chosen = [version for version in self.all_versions if version.number in self.version_numbers]
        if missing := set(self.version_numbers) - {version.number for version in chosen}:
            raise UserError(f"`{self.study.name}` has no version {min(missing)}.")
        if len({version.fingerprint for version in chosen}) > 1:
            raise UserError("These versions are of different designs. Choose one design at a time.")
        return chosen

    @cached_property
    def listed_versions(self) -> list[Version]:
        """The versions that a table of everyone covers, whatever their design, oldest first."""
        if self.version_numbers:
            return self.versions
        return [v for v in self.all_versions if v.id in self._runs_per_version or v is self.current]

    @cached_property
    def _runs_per_version(self) -> dict[int, int]:
        return reading.runs_per_version(self.conn, self.study.id, self.mode)

    @cached_property
    def current(self) -> Version | None:
        """The version whose target, models and analyses apply. None while there is only a draft."""
        if self.version_numbers:
            return self.versions[-1]
        if self.mode == "live":
            version_id = self.study.live_version_id
        else:
            version_id = reading.latest_version(self.conn, self.study.id, self.mode)
        return self.lab.version(self.conn, version_id) if version_id else None

    @cached_property
    def design(self) -> Design:
        return self.current.design if self.current else draft_design(self.conn, self.study)

    @cached_property
    def designs(self) -> list[Design]:
        """`design`, then those of `versions` from the newest."""
        return [self.design, *(version.design for version in reversed(self.versions))]

    @cached_property
    def seen(self) -> Design:
        """The design of the newest version that anyone took, whose texts the codebook and report quote."""
        taken = [version for version in self.versions if version.id in self._runs_per_version]
        return taken[-1].design if taken else self.design

    @cached_property
    def pool(self) -> fills.Pool:
        fingerprint = self.current.fingerprint if self.current else self.design.fingerprint
        return fills.Pool(self.study.id, self.mode, fingerprint)

    @cached_property
    def surplus(self) -> set[int]:
        """The ids of runs that finished after their cell was full. Only live cells can be full."""
        if self.mode != "live":
            return set()
        # The quota is that of the design's newest version, whichever versions are selected.
        same = [version for version in self.all_versions if version.fingerprint == self.pool.fingerprint]
        live = [version for version in same if version.id == self.study.live_version_id]
        return reading.surplus(self.conn, self.pool, (live or same)[-1].design.quota) if same else set()

    @cached_property
    def other_designs(self) -> dict[tuple[int, ...], int]:
        """For each other design that has runs: the numbers of its versions with runs, and how many."""
        pools: dict[str, list[Version]] = {}
        for version in self.all_versions:
            if version.fingerprint != self.pool.fingerprint and version.id in self._runs_per_version:
                pools.setdefault(version.fingerprint, []).append(version)
        return {
            tuple(each.number for each in own): sum(self._runs_per_version[each.id] for each in own)
            for own in pools.values()
        }

    @property
    def set_aside(self) -> int:
        """How many runs have another design, and so are in no table but `participants` and `events`."""
        return sum(self.other_designs.values())

    def left_out(self, *, everyone: bool = False) -> list[str]:
        """A sentence on the runs of another design, and one on those of other modes, if there are any."""
        notes = []
        if self.set_aside and not (everyone or self.version_numbers):
            numbers = ", ".join(str(v.number) for v in self.listed_versions if v.id not in self._version_ids)
            notes.append(
                f"Runs of another design are left out: {self.set_aside:,}, of version {numbers}. "
                "Choose a version to get them."
            )
        counts = reading.runs_per_mode(self.conn, self.study.id)
        if others := [f"{counts[mode]:,} {mode}" for mode in MODES if mode != self.mode and mode in counts]:
            notes.append(
                f"Runs of another mode are left out: {', '.join(others)}. Choose a mode to get them."
            )
        return notes

    @cached_property
    def _version_ids(self) -> set[int]:
        return {version.id for version in self.versions}

    def version_of(self, run: Run) -> Version:
        return self.lab.version(self.conn, run.version_id)

    def analyses(self, run: Run) -> bool:
        """Whether the report analyses this run."""
        kept = self.design.study.admission.analyse_surplus or run.id not in self.surplus
        return run.counts and kept and run.version_id in self._version_ids

    def _wanted(self, run: Run, everyone: bool) -> bool:
        in_versions = run.version_id in self._version_ids or (everyone and not self.version_numbers)
        if self.statuses:
            return in_versions and run.status_at(self.now) in self.statuses
        return in_versions if everyone else self.analyses(run)

    def pages(self, *, everyone: bool = False) -> Iterator[list[Run]]:
        """The analysed runs or, with `everyone`, all runs of any status and design."""
        for page in reading.pages(self.conn, self.study.id, self.mode):
            if wanted := [run for run in page if self._wanted(run, everyone)]:
                yield wanted

    def answers(self, *, everyone: bool = False) -> Iterator[tuple[Run, Answers]]:
        for page in self.pages(everyone=everyone):
            yield from self.with_answers(page)

    def with_answers(self, runs: Sequence[Run]) -> Iterator[tuple[Run, Answers]]:
        """For up to a page of runs."""
        ids = [run.id for run in runs]
        keys, standing = reading.step_keys(self.conn, ids), reading.answer_lists(self.conn, ids)
        for run in runs:
            data = dict(zip(*map(orjson.loads, standing.get(run.id, ())), strict=True))
            design = self.version_of(run).design
            current = self.design if run.version_id in self._version_ids else None
            yield run, Answers(design, run.cell, orjson.loads(keys.get(run.id, "[]")), data, current)


@contextmanager
def select(
    lab: Lab,
    study_id: int,
    mode: Mode = "live",
    versions: Collection[int] = (),
    statuses: Collection[str] = (),
) -> Iterator[Selection]:
    with lab.db.read() as conn:
        yield Selection(lab, conn, studies.get(conn, study_id), mode, versions, statuses)
