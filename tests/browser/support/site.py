"""A running server, as an experimenter uses it."""

import json
import secrets
from dataclasses import dataclass
from urllib.parse import urlencode

from causelab.lab import Lab, passes
from causelab.study.loading import extended
from tests.support import studies
from tests.support.people import prolific_ids
from tests.support.server import Server


@dataclass
class Site:
    lab: Lab
    server: Server

    def open(self, built_in=None, **keys):
        """A new live study: a built-in one, or the tiny one, with `keys` changed."""
        base = {"extends": built_in} if built_in else studies.TINY
        return studies.opened(self.lab, f"study-{secrets.token_hex(4)}", **base | keys)

    def open_part(self, built_in=None, *, order=None, steps=None, **keys):
        """The same without its analyses, so that factors can go too, and with only the steps in `order`."""
        base = {"extends": built_in} if built_in else studies.TINY
        whole = extended(base)
        order = order or whole["order"]
        unused = {name: None for name in whole["steps"] if f'"{name}"' not in json.dumps(order)}
        steps = base.get("steps", {}) | unused | (steps or {})
        return self.open(built_in, order=order, steps=steps, analyses=[], published=None, **keys)

    def link(self, study, parameters=None):
        """A new person's Prolific link, or the link with these parameters."""
        query = urlencode(prolific_ids() if parameters is None else parameters)
        return f"{self.server.url}/s/{study.name}?{query}"

    def preview_link(self, study, cell=None):
        signed = passes.sign(study, passes.Pass("preview", study.live_version_id, cell))
        return self.link(study, {"pass": signed})

    def rows(self, study, table, mode="live"):
        """A table, with unfinished and withdrawn runs too."""
        return studies.rows(self.lab, study, table, mode, statuses=("active", "completed", "withdrawn"))

    def events(self, study, kind):
        """The step and data of each event of this kind."""
        return [
            (row["step"], json.loads(row["data"]))
            for row in self.rows(study, "events")
            if row["kind"] == kind
        ]

    def interruptions(self, study):
        return [data["reason"] for _, data in self.events(study, "interrupt")]
