"""Live participants over HTTP, who retry as the browser does, and remember what the server acknowledged."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from causelab.store import events
from causelab.store.database import UnavailableError
from tests.support.people import prolific_ids, script, stored_run


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Waited in vain."
        time.sleep(0.02)
    return result


class Visitors:
    def __init__(self, lab, url, study="tiny"):
        self.lab, self.study = lab, study
        self.client = httpx.Client(base_url=url, verify=False, timeout=60, limits=httpx.Limits())
        self.acknowledged, self.statuses = set(), Counter()
        self._allowance, self._leaving = threading.Semaphore(10**9), False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()

    def post(self, path, **options):
        """Until it is heard. A failure to connect is counted as status 0."""

        def attempt():
            assert not self._leaving
            try:
                response = self.client.post(path, **options)
            except httpx.TransportError:
                self.statuses[0] += 1
                return None
            self.statuses[response.status_code] += 1
            return response if response.status_code < 500 else None

        return wait_until(attempt)

    def consent(self, ids=None):
        """The run's token, or None if the person is turned away."""
        response = self.post(f"s/{self.study}", data=(ids or prolific_ids()) | {"decision": "agree"})
        return response.headers.get("location", "").rpartition("/")[2] or None

    def script(self, token):
        def attempt():
            with suppress(UnavailableError):
                return script(self.lab, token)

        return wait_until(attempt)

    def save(self, token, *batch):
        state = self.post(f"r/{token}/events", json={"events": batch}).raise_for_status().json()
        self.acknowledged.update((token, event["load"], event["seq"]) for event in batch)
        return state

    def take_part(self):
        token = self.consent()
        for event in self.script(token):
            self._allowance.acquire()
            state = self.save(token, event)
        return state["ending"]

    @contextmanager
    def crowd(self, people):
        """People who take part at once, but save only as `let_save` allows until the block ends."""
        self._allowance = threading.Semaphore(0)
        with ThreadPoolExecutor(people) as pool:
            futures = [pool.submit(self.take_part) for _ in range(people)]
            try:
                yield
            except BaseException:
                self._leaving = True
                raise
            finally:
                self._allowance.release(people * 1000)
        self.endings = [future.result() for future in futures]

    def let_save(self, saves, wait_for=0):
        """Allow that many more, and return while those beyond `wait_for` are under way."""
        goal = len(self.acknowledged) + wait_for
        self._allowance.release(saves)
        wait_until(lambda: len(self.acknowledged) >= goal)

    def assert_nothing_lost(self):
        """Every acknowledged event is stored once, and its run has taken account of it."""
        for token, sent in Counter(token for token, _, _ in self.acknowledged).items():
            run = stored_run(self.lab, token)
            with self.lab.db.read() as conn:
                stored = events.of_runs(conn, [run.id])
            assert {(token, event.load, event.seq) for event in stored} <= self.acknowledged
            assert [event.number for event in stored] == list(range(sent))
            assert (run.event_count, run.answered.count("1")) == (sent, sum(event.stands for event in stored))

    def assert_all_paid(self, study):
        assert {ending["code"] for ending in self.endings} == {study.codes["completed"]}
        self.assert_nothing_lost()
