"""Signed links, which let previews and simulated participants into a study that need not be open."""

import secrets
from typing import NamedTuple

from itsdangerous import BadData, URLSafeTimedSerializer

from causelab.errors import UserError
from causelab.lab import Version
from causelab.store.runs import Mode
from causelab.store.studies import StoredStudy

VALID_SECONDS = 30 * 24 * 3600


class Pass(NamedTuple):
    mode: Mode
    version_id: int
    cell: int | None = None
    """A cell to show, in place of the emptiest."""


def for_preview(version: Version, cell: int | None = None) -> Pass:
    cells = len(version.design.cells)
    if cell is not None and not 1 <= cell <= cells:
        raise UserError(f"There is no cell {cell}: this study's cells are numbered from 1 to {cells}.")
    return Pass("preview", version.id, cell)


def sign(study: StoredStudy, admitted: Pass) -> str:
    """The value of the link's `pass` parameter. No two are alike, so each preview is a fresh run."""
    return URLSafeTimedSerializer(study.link_key).dumps([*admitted, secrets.token_hex(4)])


def verify(study: StoredStudy, signed: str) -> Pass | None:
    try:
        return Pass(*URLSafeTimedSerializer(study.link_key).loads(signed, max_age=VALID_SECONDS)[:-1])
    except BadData:
        return None
