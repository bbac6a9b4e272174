"""Three servers, each with the script of one participant. Every save is awaited before the next is sent."""

import html
import os
import re
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import orjson
from sqlalchemy import func, select
from websockets.asyncio.client import connect

from benchmarks import otree_peer
from benchmarks.load.client import Browser, Participant, Timings
from causelab.lab import Lab
from causelab.store import tables
from tests.support.people import prolific_ids, script
from tests.support.postgres import Cluster
from tests.support.server import Process, Server, free_port
from tests.support.studies import opened

DATABASES = ("SQLite", "PostgreSQL")
STUDY, TRIALS, SAVES = "watchtower-2", 26, 34
WORKERS = min(4, os.cpu_count() or 1)
TRIAL = {"planned_ms": 2650.0, "shown_ms": 2650.0, "frame_rate": 60.0, "dropped_frames": 0}

Contender = tuple[Process, Participant]


@contextmanager
def storage(database: str) -> Iterator[tuple[Path, str | None]]:
    """An empty folder and, for PostgreSQL, the address of a new cluster with its default settings."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="causelab-benchmark-")))
        if database == "SQLite":
            yield folder, None
        else:
            cluster = Cluster()
            stack.callback(cluster.remove)
            yield folder, cluster.new_database()


@dataclass
class Causelab:
    """Live participants. Valid answers depend on the plan, so the client reads that from the database."""

    lab: Lab
    server: Server
    entries: Timings = field(default_factory=Timings)
    acknowledged: int = 0

    async def participant(self, saves: Timings, think: Callable[[], Awaitable[None]] | None = None) -> None:
        ids = prolific_ids()
        with closing(Browser(self.server.url)) as browser:
            with self.entries.one():
                await browser.get(f"/s/{STUDY}?{urlencode(ids)}")
                await browser.submit(decision="agree", **ids)
            for event in script(self.lab, browser.path.removeprefix("/r/")):
                if think:
                    await think()
                with saves.one():
                    reply = await browser.post(f"{browser.path}/events", orjson.dumps({"events": [event]}))
                self.acknowledged += 1
        assert orjson.loads(reply)["ending"]["name"] == "completed"

    def stored_events(self) -> int:
        with self.lab.db.read() as conn:
            return conn.execute(select(func.count()).select_from(tables.events)).scalar_one()


@contextmanager
def causelab_serving(database: str) -> Iterator[Causelab]:
    with storage(database) as (folder, url):
        environment = {"CAUSELAB_HOME": str(folder)} | ({"DATABASE_URL": url} if url else {})
        with closing(Lab(environment)) as lab:
            opened(lab, STUDY, target=200_000)
            with Server(environment, workers=WORKERS) as server:
                yield Causelab(lab, server)


@contextmanager
def causelab(database: str, _people: int) -> Iterator[Contender]:
    with causelab_serving(database) as served:
        yield served.server, served.participant
        assert served.stored_events() == served.acknowledged


@contextmanager
def otree(database: str, people: int) -> Iterator[Contender]:
    async def participant(saves: Timings) -> None:
        with closing(Browser(server.url)) as browser:
            await browser.get(join)
            await browser.submit(consent=True)
            await browser.submit()
            page = (await browser.submit(quiz=2)).decode()
            address = re.findall(r'id="otree-live"\s+data-socket-url="([^"]+)"', page)[0]
            address = f"ws://{browser.host}{html.unescape(address)}"
            async with connect(address, open_timeout=None, ping_interval=None, proxy=None) as socket:
                for trial in range(1, TRIALS + 1):
                    with saves.one():
                        await socket.send(orjson.dumps({"trial": trial, **TRIAL}).decode())
                        assert orjson.loads(await socket.recv())["live_method_payload"] == {"saved": trial}
            # The connection has lain idle for as long as oTree keeps one open.
            browser.close()
            await browser.submit()
            await browser.submit(rating=7)
            await browser.submit(age=30, gender="x")
            assert "/End/" in browser.path

    with storage(database) as (folder, url), otree_peer.serve(folder, url) as server:
        join = otree_peer.make_seats(server.url, people)
        yield server, participant


@contextmanager
def bare(database: str, _people: int) -> Iterator[Contender]:
    """It has no pages, so its participant is only causelab's number of saves."""

    async def participant(saves: Timings) -> None:
        with closing(Browser(server.url)) as browser:
            for trial in range(SAVES):
                with saves.one():
                    await browser.post("/save", orjson.dumps({"trial": trial, **TRIAL}))

    port = free_port()
    options = f"--bind 127.0.0.1:{port} --workers {WORKERS} --threads 4"
    options += " --keep-alive 60 --no-control-socket --preload"
    command = [sys.executable, "-m", "gunicorn", *options.split(), "benchmarks.load.bare:create_app()"]
    with (
        storage(database) as (folder, url),
        Process(command, port, {"DATABASE_URL": url or f"sqlite:///{folder}/bare.db"}) as server,
    ):
        yield server, participant
