"""Prolific's endpoints, with their answers checked and put into causelab's terms."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import answers, client, money
from causelab.prolific.answers import Balance, Batch, Detail, Named, RemoteStudy
from causelab.prolific.client import ProlificError, RefusedError
from causelab.spec import Json
from causelab.store.prolific.submissions import Submission

PAGE_SIZE, MOST_PAGES = 100, 2000
LOOKUPS_AT_ONCE = 4

Answer = TypeVar("Answer", bound=BaseModel)
Found = TypeVar("Found")


def checked_id(text: str, what: str) -> str:
    """An id that someone typed, fit to stand in an address."""
    if not re.fullmatch(answers.ID, text.strip()):
        raise UserError(f"{what} has only letters and digits. It is in the address of its page on Prolific.")
    return text.strip()


def each_of(ids: Collection[str], look_up: Callable[[str], Found]) -> dict[str, Found]:
    """Several lookups at a time. The first failure ends them."""
    with ThreadPoolExecutor(LOOKUPS_AT_ONCE) as pool:
        return dict(zip(ids, pool.map(look_up, ids), strict=True))


def _read(shape: type[Answer], given: httpx.Response | Json) -> Answer:
    try:
        return (
            shape.model_validate(given)
            if isinstance(given, dict)
            else shape.model_validate_json(given.content)
        )
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"])) or "its body"
        raise ProlificError(f"Prolific's answer is not as expected, at {where}.") from None


@contextmanager
def connect(lab: Lab) -> Iterator["Api"]:
    """Call Prolific only outside a transaction, so that its slowness never holds a lock."""
    with client.connect(lab.environment) as http:
        yield Api(http)


class Api:
    def __init__(self, http: client.Client) -> None:
        self._send, self._public = http.send, http.public

    def _rows(self, path: str, query: Callable[[int, int], Json]) -> list[Json]:
        """`query` takes the page's number and the rows so far. A link only says that there is a next page."""
        found: dict[str, Json] = {}
        for number in range(1, MOST_PAGES + 1):
            before = len(found)
            try:
                page = _read(answers.Page, self._send("GET", path, params=query(number, before)))
            except RefusedError as refusal:
                if refusal.code == 404 and number > 1:
                    break
                raise
            found |= {str(row.get("id")): row for row in page.results}
            if page.has_next is False or len(found) == before:
                break
        return list(found.values())

    def _named(self, path: str) -> list[Named]:
        rows = self._rows(path, lambda _, so_far: {"limit": PAGE_SIZE, "offset": so_far})
        return [_read(Named, row) for row in rows]

    def workspaces(self) -> list[Named]:
        return self._named("workspaces/")

    def projects(self, workspace_id: str) -> list[Named]:
        return self._named(f"workspaces/{workspace_id}/projects/")

    def project(self, project_id: str) -> Named:
        return _read(Named, self._send("GET", f"projects/{project_id}/"))

    def studies(self, project_id: str) -> list[Named]:
        return self._named(f"projects/{project_id}/studies/")

    def balance(self, workspace_id: str) -> Balance:
        """Empty if the account may not see it."""
        try:
            return _read(Balance, self._send("GET", f"workspaces/{workspace_id}/balance/"))
        except RefusedError as refusal:
            if refusal.code not in (403, 404):
                raise
            return Balance()

    def choices(self) -> dict[str, dict[str, str]]:
        """By filter, the label of each choice by its id."""
        rows = _read(answers.Page, self._send("GET", "filters/")).results
        filters = (_read(answers.Filter, row) for row in rows)
        return {
            each.filter_id: {key: str(label) for key, label in (each.choices or {}).items()}
            for each in filters
        }

    def cost(self, reward: int, places: int) -> int:
        """With fees and VAT."""
        body = {"reward": reward, "total_available_places": places}
        return round(_read(answers.Cost, self._send("POST", "study-cost-calculator/", json=body)).total_cost)

    def create_study(self, fields: Json) -> RemoteStudy:
        return _read(RemoteStudy, self._send("POST", "studies/", json=fields))

    def study(self, listing_id: str) -> RemoteStudy:
        return _read(RemoteStudy, self._send("GET", f"studies/{listing_id}/"))

    def change_study(self, listing_id: str, fields: Json) -> RemoteStudy:
        return _read(RemoteStudy, self._send("PATCH", f"studies/{listing_id}/", json=fields))

    def move_study(self, listing_id: str, action: str) -> RemoteStudy:
        response = self._send("POST", f"studies/{listing_id}/transition/", json={"action": action})
        return _read(RemoteStudy, response)

    def submissions(self, listing_id: str) -> list[Submission]:
        query = {"study": listing_id, "page_size": PAGE_SIZE, "ordering": "started_at"}
        rows = self._rows("submissions/", lambda number, _: query | {"page": number})
        return [_read(answers.Listed, row).submission(listing_id) for row in rows]

    def details(self, submission_ids: Collection[str]) -> dict[str, Detail]:
        return each_of(submission_ids, lambda one: _read(Detail, self._send("GET", f"submissions/{one}/")))

    def approve_many(self, submission_ids: Sequence[str]) -> None:
        """Success means accepted, not done."""
        self._send("POST", "submissions/bulk-approve/", json={"submission_ids": list(submission_ids)})

    def approve(self, submission_id: str) -> None:
        self._send("POST", f"submissions/{submission_id}/transition/", json={"action": "APPROVE"})

    def request_return(self, submission_id: str, reason: str) -> None:
        body = {"request_return_reasons": [reason]}
        self._send("POST", f"submissions/{submission_id}/request-return/", json=body)

    def set_up_bonuses(self, listing_id: str, amounts: Mapping[str, int]) -> Batch:
        """This one call takes pounds or dollars."""
        lines = "\n".join(f"{to},{money.plain(amount)}" for to, amount in amounts.items())
        body = {"study_id": listing_id, "csv_bonuses": lines}
        return _read(Batch, self._send("POST", "submissions/bonus-payments/", json=body))

    def pay_bonuses(self, batch_id: str) -> None:
        """Prolific pays again each time that it gets this call."""
        self._send("POST", f"bulk-bonus-payments/{batch_id}/pay/", once=True, json={})

    def demographic_export(self, listing_id: str) -> bytes:
        return self._send("POST", f"studies/{listing_id}/demographic-export/", json={}).content

    def public_keys(self) -> list[Json]:
        return _read(answers.Keys, self._public("/.well-known/study/jwks.json")).keys
