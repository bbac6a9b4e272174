"""Prolific's demographic export: its statuses reconcile the runs, and the rest joins the tables."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from causelab.batching import batches
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import answers, api, reconcile, statuses
from causelab.store import audit, demographics
from causelab.store.demographics import Facts
from causelab.store.prolific import listings, submissions
from causelab.store.prolific.submissions import Submission
from causelab.store.studies import StoredStudy
from causelab.tabular import Sheet, cells, read_table

SUBMISSION, PERSON, STATUS, CODE = "Submission id", "Participant id", "Status", "Completion code"
NO_VALUE = ("CONSENT_REVOKED", "DATA_EXPIRED")
MOST_ROWS, MOST_COLUMNS, LONGEST_VALUE = 200_000, 200, 1000
_ADVICE = "Download the demographic data from the study's page on Prolific."
# Times would single a person out in Prolific's own lists, and the others hold ids or codes.
_NOT_DEMOGRAPHIC = re.compile(r"(.*_)?(id|pid|at|url|ip|code|datetime)|status|time_taken")
_LIKE_AN_ID = re.compile(r"[0-9a-f]{24}", re.IGNORECASE)


class Imported(NamedTuple):
    submissions: int
    with_run: int
    returned: int

    def __str__(self) -> str:
        return (
            f"Submissions: {self.submissions:,}. With a run: {self.with_run:,}. Returned: {self.returned:,}."
        )


def upload(
    lab: Lab, study: StoredStudy, source: Path | bytes, actor: str, encoding: str = "utf-8"
) -> Imported:
    """The whole file is checked before any of it is stored. Uploading it again changes nothing."""
    table = read_table(source, expect=[SUBMISSION, PERSON, STATUS, CODE], encoding=encoding)
    if len(table.rows) > MOST_ROWS or len(table.columns) > MOST_COLUMNS:
        raise UserError(f"{table.name} may have at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")
    with lab.db.read() as conn:
        arrivals = submissions.arrivals(conn, study.id)
        ids = {name.lower(): name for each in arrivals for name in (each.person, each.session)}
        sessions = {each.session for each in arrivals} | submissions.of_study(conn, study.id).keys()
    rows = _rows(table, ids, set(study.codes.values()))
    if not any(each.id in sessions or each.code.upper() in study.codes.values() for each, _ in rows):
        raise UserError(f"{table.name} has none of this study's submissions or codes. Is it another study's?")

    with_run = 0
    for some in batches(rows, reconcile.AT_A_TIME):
        with lab.db.write() as conn:
            found = reconcile.take_in(lab, conn, study.id, [each for each, _ in some])
            # The runs are locked, so an erasure cannot slip in between this check and the write.
            kept = {key: run.id for key, run in found.items() if not (run.erased or run.returned)}
            demographics.put(conn, {kept[each.id]: facts for each, facts in some if each.id in kept})
            with_run += len(found)
    imported = Imported(len(rows), with_run, sum(each.status == statuses.RETURNED for each, _ in rows))
    with lab.db.write() as conn:
        audit.log(conn, actor, study.id, "read Prolific's demographic export", str(imported))
    return imported


def fetch(lab: Lab, study: StoredStudy, actor: str) -> Imported:
    """`upload`, with the exports that the API gives."""
    with lab.db.read() as conn:
        listed = {each.listing for each in submissions.of_study(conn, study.id).values()}
        every = [listing for listing in listings.of_study(conn, study.id) if listing.id in listed]
    if not every:
        raise UserError("Prolific lists no submissions to this study yet.")
    with api.connect(lab) as prolific:
        each = [upload(lab, study, prolific.demographic_export(listing.id), actor) for listing in every]
    return Imported(*map(sum, zip(*each, strict=True)))


def _rows(table: Sheet, known_ids: dict[str, str], codes: set[str]) -> list[tuple[Submission, Facts]]:
    for column in (SUBMISSION, PERSON, STATUS):
        table.position(column, _ADVICE)
    ids, people = _ids(table, SUBMISSION, known_ids), _ids(table, PERSON, known_ids)
    entered = table.texts(CODE) if table.find(CODE) is not None else [""] * len(ids)
    facts = _facts(table, {text.upper() for text in (*ids, *people, *codes)})
    rows: dict[str, tuple[Submission, Facts]] = {}
    for place, status in enumerate(table.texts(STATUS)):
        submission = Submission(ids[place], people[place], statuses.tidy(status), entered[place])
        row = submission, {name: values[place] for name, values in facts.items()}
        if rows.setdefault(submission.id, row) != row:
            raise UserError(f"{table.where(place, SUBMISSION)}: an earlier row has this id too. Keep one.")
    return list(rows.values())


def _ids(table: Sheet, column: str, known: dict[str, str]) -> list[str]:
    texts = table.texts(column)
    for place, text in enumerate(texts):
        if not re.fullmatch(answers.ID, text):
            cause = (
                "a spreadsheet has turned this id into a number" if "E+" in text.upper() else "this is no id"
            )
            raise UserError(f"{table.where(place, column)}: {cause}. {_ADVICE}")
    # Prolific's ids are in lower case, whatever a spreadsheet has made of them.
    return [known.get(text.lower(), text.lower()) for text in texts]


def _facts(table: Sheet, private: set[str]) -> dict[str, Sequence[str | int | None]]:
    """By column. Whatever its name, a column with an id or a code in it is left out."""
    facts: dict[str, Sequence[str | int | None]] = {}
    for column in table.columns:
        name = "_".join(re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", column).lower()))[:50]
        if not name or _NOT_DEMOGRAPHIC.fullmatch(name):
            continue
        texts = table.texts(column)
        if not any(text.upper() in private or _LIKE_AN_ID.search(text) for text in set(texts)):
            values = {text: _value(text) for text in set(texts)}
            facts[name] = [values[text] for text in texts]
    return facts


def _value(text: str) -> str | int | None:
    if not text or text.upper() in NO_VALUE or text.upper() in ("NA", "N/A", "#N/A"):
        return None
    numbers = set(cells.readings(text).values())
    whole = [int(number) for number in numbers if number.is_integer() and abs(number) < 10**9]
    return whole[0] if len(whole) == 1 else text.replace("\0", "")[:LONGEST_VALUE]
