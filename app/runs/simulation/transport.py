"""How simulated people reach the study: by the functions that the server calls, or through a server."""

import secrets
import time
from collections.abc import Iterator
from typing import Any, Protocol

import httpx
import orjson

from causelab.batching import batches
from causelab.errors import UserError
from causelab.lab import Lab, passes
from causelab.lab.passes import Pass
from causelab.runs import events
from causelab.runs.enrol import enrol
from causelab.runs.record import record
from causelab.spec import Json
from causelab.store.identities import Identity
from causelab.store.studies import StoredStudy

PATIENCE_SECONDS = 60


class Transport(Protocol):
    def enter(self, seed: int) -> str:
        """Consent, and return the run's token."""

    def send(self, token: str, log: Iterator[Json]) -> None:
        """Return once every event is acknowledged."""

    def close(self) -> None: ...


class Direct:
    """Sends events in batches, as a browser does that has been offline."""

    def __init__(self, lab: Lab, study: StoredStudy, admitted: Pass) -> None:
        self.lab, self.study, self.admitted = lab, study, admitted

    def enter(self, seed: int) -> str:
        visit = secrets.token_hex(16)
        return enrol(self.lab, self.study.id, Identity("anonymous", visit, visit), self.admitted, seed).token

    def send(self, token: str, log: Iterator[Json]) -> None:
        for batch in batches(log, events.MOST_EVENTS):
            record(self.lab, token, events.parse(orjson.dumps({"events": batch})))

    def close(self) -> None:
        pass


class OverHttp:
    """Loads the pages and saves each event by itself. Like a browser, it retries until it is heard."""

    def __init__(self, url: str, study: StoredStudy, admitted: Pass) -> None:
        if not url.startswith(("http://", "https://")):
            raise UserError("The server's address must start with http:// or https://.")
        self.client = httpx.Client(
            base_url=url, timeout=30, limits=httpx.Limits(max_keepalive_connections=None)
        )
        self.entry, self.query = f"s/{study.name}", {"pass": passes.sign(study, admitted)}
        try:
            self.client.get("healthz")
        except httpx.TransportError as error:
            self.close()
            raise UserError(f"No server answers at {url}: {error}. Start it with `causelab serve`.") from None

    def enter(self, seed: int) -> str:
        self._request("GET", self.entry, 200, params=self.query)
        form = {**self.query, "decision": "agree", "visit": secrets.token_hex(16), "seed": seed}
        token = self._request("POST", self.entry, 303, data=form).headers["location"].rpartition("/")[2]
        self._request("GET", f"r/{token}", 200)
        return token

    def send(self, token: str, log: Iterator[Json]) -> None:
        for event in log:
            self._request("POST", f"r/{token}/events", 200, json={"events": [event]})

    def _request(self, method: str, path: str, expected: int, **options: Any) -> httpx.Response:
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.05
        while True:
            try:
                response = self.client.request(method, path, **options)
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
            else:
                if response.status_code == expected:
                    return response
                cause = f"status {response.status_code}"
                if response.status_code < 500 and response.status_code not in (408, 429):
                    raise UserError(
                        f"The server answered with {cause}. It must use the same database as this command: "
                        "check CAUSELAB_HOME and DATABASE_URL."
                    )
            if time.monotonic() > deadline:
                raise UserError(f"The server has not answered for {PATIENCE_SECONDS} s: {cause}.")
            time.sleep(pause)
            pause = min(2 * pause, 2)

    def close(self) -> None:
        self.client.close()
