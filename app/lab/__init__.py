"""One installation: its folder, secret and database, and the studies and people in it."""

import os
import re
import secrets
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import quote

import click
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from causelab import scratch
from causelab.errors import UserError
from causelab.store import copying, shared_secret, studies
from causelab.store.database import Database, UnavailableError
from causelab.store.migrate import migrate
from causelab.study.design import Design
from causelab.study.plan import typical_plans
from causelab.study.schema import Study
from causelab.study.typesetting import Typesetter


@dataclass(frozen=True)
class Version:
    """A frozen version of a study, ready to use."""

    id: int
    study_id: int
    number: int
    digest: str
    fingerprint: str
    source: str
    files: Mapping[str, str]
    """Each one's digest, by its name."""
    created_at: float
    design: Design

    @property
    def study(self) -> Study:
        return self.design.study

    @property
    def file_folder(self) -> str:
        """The address of its pictures and clips, relative to a participant's page."""
        return f"../pictures/{self.digest}/"

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter.of(self.study.language, self.file_folder)

    @cached_property
    def step_seconds(self) -> dict[str, float]:
        """By name, about how long a step takes, or the longest of its trials."""
        longest: dict[str, float] = {}
        for plan in typical_plans(self.design):
            for key, seconds in zip(plan.keys, plan.seconds, strict=True):
                longest[key["step"]] = max(seconds, longest.get(key["step"], 0))
        return longest


def _public_url(given: str) -> str | None:
    url = given.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^/?#\s]+(/[\w.~-]+)*", url):
        raise UserError("CAUSELAB_PUBLIC_URL must look like https://example.org or https://example.org/lab.")
    return url or None


class Lab:
    """Opens the installation that the environment names, creating and migrating it as needed."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        self.environment = environment
        self.home = Path(environment.get("CAUSELAB_HOME") or click.get_app_dir("causelab")).expanduser()
        self.public_url = _public_url(environment.get("CAUSELAB_PUBLIC_URL", ""))
        self._versions: dict[int, Version] = {}
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Cannot use {self.home}: {error.strerror}. Set CAUSELAB_HOME.") from error
        scratch.sweep(self.home)
        address = (
            environment.get("DATABASE_URL") or f"sqlite:///{quote(str(self.home.resolve()))}/causelab.db"
        )
        try:
            self.db = Database(address, on_erasure=self.remember_erasures)
        except OSError as error:
            raise UserError(f"Cannot make the database {error.filename}: {error.strerror}.") from error
        try:
            migrate(self.db, before=self._back_up_old)
        except (DBAPIError, UnavailableError) as error:
            self.close()
            cause = error.orig if isinstance(error, DBAPIError) else error.cause
            raise UserError(
                f"Cannot open the database {self.db.engine.url.set(query={})}: {cause}"
            ) from error

    def backup_path(self, occasion: str) -> Path:
        """A new name in the folder for the backups that causelab makes unasked."""
        (self.home / "backups").mkdir(mode=0o700, exist_ok=True)
        stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
        return self.home / "backups" / f"{stamp}-{secrets.token_hex(2)}-{occasion}.db"

    def _back_up_old(self, revision: str) -> None:
        if self.db.is_sqlite:
            copying.write_file(self.db, self.backup_path(f"before-upgrade-from-{revision}"))

    def remember_erasures(self, erasures: list[str]) -> None:
        """Keep them outside the database too, so that they outlast it and no restore undoes them."""
        scratch.sweep(self.home)
        descriptor = os.open(self.home / "erasures", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "w") as file:
            file.writelines(f"{erasure}\n" for erasure in erasures)
            file.flush()
            os.fsync(descriptor)

    def erasures(self) -> list[str]:
        with suppress(FileNotFoundError):
            return (self.home / "erasures").read_text().splitlines()
        return []

    @cached_property
    def secret(self) -> str:
        """The key that signs logins, made once. Machines that share a PostgreSQL find it there."""
        if not self.db.is_sqlite:
            return shared_secret.get(self.db)
        path = self.home / "secret"
        if not path.exists():
            # Linking a finished file never shows half a secret, and fails if another process was first.
            with tempfile.NamedTemporaryFile("w", dir=self.home) as new:
                new.write(secrets.token_hex(32))
                new.flush()
                os.fsync(new.fileno())
                with suppress(FileExistsError):
                    path.hardlink_to(new.name)
        return path.read_text().strip()

    def version(self, conn: Connection, version_id: int) -> Version:
        """Versions never change, so each process reads one once."""
        if version_id not in self._versions:
            stored = vars(studies.version(conn, version_id)).copy()
            design = Design(Study.model_validate_json(stored.pop("content")))
            self._versions[version_id] = Version(**stored, design=design)
        return self._versions[version_id]

    def close(self) -> None:
        self.db.close()

    def __reduce__(self) -> tuple[object, ...]:
        """As the argument of a job, a lab is opened once in each process."""
        return _opened, (tuple(self.environment.items()),)


@cache
def _opened(environment: tuple[tuple[str, str], ...]) -> Lab:
    return Lab(dict(environment))
