"""Each person's account, as a page and as a file."""

from collections import defaultdict

from flask import Response, render_template, request

from causelab.prolific import money, review
from causelab.prolific.pay import statement
from causelab.prolific.pay.accounts import STANDINGS, Books
from causelab.results.csv_format import csv_chunks
from causelab.store import audit
from causelab.store.studies import StoredStudy
from causelab.web.context import lab
from causelab.web.dashboard.choices import Page
from causelab.web.dashboard.routing import study_route
from causelab.web.dashboard.spending import token_state
from causelab.web.dashboard.visitor import actor


@study_route("/prolific/accounts", "editor")
def prolific_accounts(study: StoredStudy) -> str:
    books, groups = Books.read(lab(), study), defaultdict(list)
    for account in statement.kept(books):
        groups[review.standing(account)].append(account)
    shown = next((name for name in STANDINGS if name == request.args.get("show")), None)
    chosen = [(name, each) for name in STANDINGS if shown in (None, name) for each in groups[name]]
    page = Page(len(chosen))
    return render_template(
        "dashboard/prolific/accounts.html",
        accounts=chosen[page.offset : page.offset + page.size],
        page=page,
        shown=shown,
        counts={name: len(own) for name, own in groups.items() if own},
        standings=STANDINGS,
        totals=statement.totals(books),
        listing=books.current,
        review=review,
        money=money,
        token=token_state(),
    )


@study_route("/prolific/accounts.csv", "editor")
def prolific_statement(study: StoredStudy) -> Response:
    content = b"".join(csv_chunks(statement.COLUMNS, statement.rows(Books.read(lab(), study))))
    with lab().db.write() as conn:
        audit.log(conn, actor(), study.id, audit.EXPORTED, "the Prolific accounts")
    response = Response(content, mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"{study.name}-accounts.csv")
    return response
