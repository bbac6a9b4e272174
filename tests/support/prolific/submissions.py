"""The stand-in's submissions, approvals and bonuses."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial

from flask import request

from tests.support.prolific.errors import find, flat_error, nested_error
from tests.support.prolific.studies import FULL, with_fees

LARGEST_PAGE = 20
STARTED = datetime(2026, 5, 4, 9, tzinfo=UTC)
DONE = ("AWAITING REVIEW", "APPROVED")


class Submissions:
    """While `slow`, each accepted approval or bonus waits in `queue` as a function, to call or to drop."""

    ROUTES = (
        ("POST", "studies/<key>/demographic-export", "export"),
        ("GET", "submissions", "listed"),
        ("GET", "submissions/<key>", "detail"),
        ("POST", "submissions/<key>/transition", "decide"),
        ("POST", "submissions/<key>/request-return", "request_return"),
        ("POST", "submissions/bulk-approve", "bulk_approve"),
        ("POST", "submissions/bonus-payments", "set_up"),
        ("POST", "bulk-bonus-payments/<key>/pay", "pay"),
    )

    def reset_submissions(self):
        self.submissions, self.batches, self.queue = {}, {}, []
        self.slow, self.next_link = False, None

    def submit(self, study, status="AWAITING REVIEW", code=None, seconds=300, ids=None):
        """Returns the parameters of the person's link."""
        ids = {name: self.new_id() for name in ("PROLIFIC_PID", "SESSION_ID")} | (ids or {})
        self.submissions[ids["SESSION_ID"]] = {
            "id": ids["SESSION_ID"],
            "person": ids["PROLIFIC_PID"],
            "study": study,
            "status": status,
            "code": code,
            "seconds": seconds,
            "bonuses": [],
            "reasons": None,
        }
        own = self.studies.get(study, {})
        if own.get("status") == "ACTIVE" and own.get("total_available_places") and not self.free(study):
            own["status"] = FULL
        return ids | {"STUDY_ID": study}

    def of(self, ids):
        return self.submissions[ids["SESSION_ID"]]

    def free(self, study):
        taken = sum(each["study"] == study and each["status"] in DONE for each in self.submissions.values())
        return max(0, self.studies[study]["total_available_places"] - taken)

    def catch_up(self):
        while self.queue:
            self.queue.pop(0)()

    def _accept(self, jobs):
        self.queue += jobs
        if not self.slow:
            self.catch_up()

    def _shared_fields(self, each):
        done = each["status"] not in ("RESERVED", "ACTIVE", "TIMED-OUT", "RETURNED")
        ended = (STARTED + timedelta(seconds=each["seconds"])).isoformat() if done else None
        return {
            "id": each["id"],
            "status": each["status"],
            "started_at": STARTED.isoformat(),
            "completed_at": ended,
        }

    def listed(self):
        page = request.args.get("page", 1, int)
        size = min(request.args.get("page_size", 20, int), LARGEST_PAGE)
        own = [e for e in list(self.submissions.values()) if request.args.get("study") in (None, e["study"])]
        if page > 1 and len(own) <= (page - 1) * size:
            return nested_error(404, "Invalid page.")
        rows = [
            self._shared_fields(each)
            | {"participant_id": each["person"], "study_code": each["code"]}
            | {"return_requested": each["reasons"] and STARTED.isoformat()}
            for each in own[(page - 1) * size : page * size]
        ]
        link = f"{request.base_url}?page={page + 1}" if len(own) > page * size else None
        return {"results": rows, "_links": {"next": {"href": self.next_link or link}}}

    def detail(self, key):
        each = find(self.submissions, key)
        named = {"participant": each["person"], "entered_code": each["code"], "study_id": each["study"]}
        return self._shared_fields(each) | named | {"bonus_payments": each["bonuses"]}

    def _approve(self, each):
        if each["status"] == "AWAITING REVIEW":
            each["status"] = "APPROVED"
            self.effects["approve"] += 1

    def decide(self, key):
        each = find(self.submissions, key)
        if request.json["action"] != "APPROVE" or each["status"] not in DONE:
            return flat_error(400, f"The submission {key} cannot be approved.")
        self._approve(each)
        return self.detail(key)

    def request_return(self, key):
        find(self.submissions, key)["reasons"] = request.json["request_return_reasons"]
        self.effects["return"] += 1
        return {"id": key, "return_requested": STARTED.isoformat()}

    def bulk_approve(self):
        chosen = [find(self.submissions, key) for key in request.json["submission_ids"]]
        if any(each["status"] not in DONE for each in chosen):
            return nested_error(400, "Some submissions are not awaiting review.")
        self._accept([partial(self._approve, each) for each in chosen])
        return json.dumps("The request to bulk approve has been made successfully.")

    def set_up(self):
        lines = [line.split(",") for line in request.json["csv_bonuses"].splitlines()]
        if any(self.submissions.get(key, {}).get("study") != request.json["study_id"] for key, _ in lines):
            return nested_error(400, {"csv_bonuses": ["Some ids are not in this study."]})
        key = self.new_id()
        self.batches[key] = [(to, int(Decimal(pounds) * 100)) for to, pounds in lines]
        amount = sum(pence for _, pence in self.batches[key])
        return {"id": key, "amount": amount, "total_amount": with_fees(amount)}, 201

    def _give(self, to, pence):
        self.submissions[to]["bonuses"].append(pence)
        self.effects["bonus"] += 1

    def pay(self, key):
        """Each call pays."""
        lines = find(self.batches, key)
        self.spend(self.studies[self.submissions[lines[0][0]]["study"]], sum(pence for _, pence in lines))
        self._accept([partial(self._give, *line) for line in lines])
        return json.dumps("Accepted."), 202

    def export(self, key):
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["Submission id", "Participant id", "Status", "Time taken", "Completion code", "Age"])
        for each in self.submissions.values():
            age = "CONSENT_REVOKED" if each["status"] == "RETURNED" else 30
            if each["study"] == key:
                writer.writerow([*map(each.get, ("id", "person", "status", "seconds", "code")), age])
        return text.getvalue()
