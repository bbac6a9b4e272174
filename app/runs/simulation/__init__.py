"""Fill a study with simulated participants."""

import secrets
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from causelab.errors import UserError
from causelab.lab import Lab, Version
from causelab.lab.lifecycle import freeze
from causelab.lab.passes import Pass
from causelab.runs.enrol import SEED_BITS
from causelab.runs.simulation.person import Person
from causelab.runs.simulation.transport import Direct, OverHttp, Transport
from causelab.store import runs
from causelab.store.studies import StoredStudy
from causelab.study.assumptions import Assumption, Choices, assume


def simulate(
    lab: Lab,
    study: StoredStudy,
    n: int,
    *,
    seed: int | None = None,
    choices: Choices | None = None,
    dropout: float = 0,
    url: str | None = None,
    concurrency: int = 1,
    on_completion: Callable[[], object] = lambda: None,
) -> int:
    """Run the study's draft until `n` more people have completed it, and return how many dropped out.

    They answer as a power analysis with these `choices` assumes. With one at a time, a seed gives the
    same data again.
    """
    if not 0 <= dropout <= 0.95:
        raise UserError("The dropout must be between 0 and 0.95.")
    version = freeze(lab, study)
    assumed = assume(version.design, choices or Choices())
    admitted, seed = Pass("simulated", version.id), secrets.randbits(SEED_BITS) if seed is None else seed
    transport: Transport = OverHttp(url, study, admitted) if url else Direct(lab, study, admitted)

    def fill_place(place: int) -> int:
        rng, dropped = Random(f"{seed} {place}"), 0
        while not _take_part(lab, version, transport, assumed, rng, leaves=rng.random() < dropout):
            dropped += 1
        on_completion()
        return dropped

    with closing(transport), ThreadPoolExecutor(concurrency) as pool:
        return sum(pool.map(fill_place, range(n)))


def _take_part(
    lab: Lab,
    version: Version,
    transport: Transport,
    assumed: Mapping[str, Assumption],
    rng: Random,
    *,
    leaves: bool,
) -> bool:
    """Whether the person completed."""
    token = transport.enter(rng.getrandbits(SEED_BITS))
    with lab.db.write() as conn:
        run = runs.with_token(conn, token, lock=True)
        assert run
        keys = runs.step_keys(conn, run.id)
        person = Person(version.design, run.cell, keys, assumed, rng)
        # Simulated people take no time, so their start is moved back by the time they would have taken.
        run.started_at -= person.seconds
        runs.save(conn, run)
    events = list(person.events())
    transport.send(token, iter(events[: rng.randint(1, len(events) - 1)] if leaves else events))
    if leaves:
        with lab.db.write() as conn:
            run = runs.get(conn, run.id, lock=True)
            run.lease_until = time.time()
            runs.save(conn, run)
    return not leaves
