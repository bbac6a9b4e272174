"""Approvals and bonuses. Whatever spends money first shows its total."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.prolific import approval, money
from causelab.prolific.pay import bonuses, owed, settling
from causelab.prolific.pay.accounts import Books
from causelab.store.prolific.ledger import EARNED
from causelab.store.studies import StoredStudy
from causelab.web.context import lab
from causelab.web.dashboard.errors import LONGEST_FLASH
from causelab.web.dashboard.routing import done, study_route
from causelab.web.dashboard.spending import confirmation, token_route, token_state
from causelab.web.dashboard.visitor import actor

FINAL = "Prolific cannot take a payment back."


@token_route("/decide", ".prolific_review")
def prolific_decide(study: StoredStudy) -> ResponseReturnValue:
    decision: approval.Decision = "approve" if request.form["decision"] == "approve" else "return"
    people = request.form.get("people", "").split()
    if "confirmed" in request.form:
        report = approval.act(lab(), study, decision, people, actor())
        flash(report.text[:LONGEST_FLASH], "good" if report.complete else "bad")
        return redirect(url_for(".prolific_review"), 303)
    chosen = approval.choose(lab(), study, decision, people)
    figures = {"Submissions": f"{len(chosen.ids):,}"}
    fields = {"decision": decision, "people": " ".join(chosen.ids)}
    if decision == "return":
        notes = sorted({f"They are told: “{each['message']}”" for each in chosen.facts.values()})
        return confirmation("Ask to return", figures, "Ask them", ".prolific_review", notes, fields)
    figures["Total before fees"] = chosen.rewards
    label = f"Approve and pay {chosen.rewards}"
    return confirmation("Approve", figures, label, ".prolific_review", chosen.notes, fields, FINAL)


@study_route("/prolific/bonuses", "editor")
def prolific_bonuses(study: StoredStudy) -> str:
    with lab().db.read() as conn:
        books, made = Books(lab(), conn, study), bonuses.made(conn, study.id)
    return render_template(
        "dashboard/prolific/bonuses.html",
        books=books,
        listing=books.current,
        outstanding=owed.outstanding(books),
        earned=EARNED,
        payments=made,
        may_give_up=settling.may_give_up,
        typed=request.form,
        money=money,
        token=token_state(),
    )


def _wanted(study: StoredStudy) -> owed.Wanted:
    form = request.form
    hourly, amount, listed, name = (
        form.get(key, "").strip() for key in ("hourly", "amount", "lines", "bonus_name")
    )
    books = Books.read(lab(), study)
    if "owed" in form:
        return owed.still_owed(books, purpose=form["owed"] or None)
    if "hourly" in form:
        return owed.top_up(books, money.parse(hourly, "The hourly rate") if hourly else None)
    if bool(amount) == bool(listed):
        raise UserError("Give either one amount for everyone, or a list.")
    if amount:
        return owed.for_everyone(books, money.parse(amount, "The amount"), name)
    return owed.from_list(books, listed, name)


@token_route("/bonuses/pay", ".prolific_bonuses")
def prolific_pay(study: StoredStudy) -> ResponseReturnValue:
    if "confirmed" in request.form:
        sent = bonuses.pay(lab(), study.id, request.form["quote"], actor())
        return done(f"Bonuses sent: {sent:,}. Prolific pays within minutes.", ".prolific_bonuses")
    try:
        quote = bonuses.quote(lab(), study.id, _wanted(study))
    except UserError as error:
        flash(str(error), "bad")
        return prolific_bonuses(study), 400
    figures = {
        "People": f"{len({line.person for line in quote.lines}):,}",
        "Largest bonus": quote.largest,
        "All bonuses": quote.amount,
        "Total with fees and VAT": quote.total,
    }
    label, fields = f"Pay {quote.total}", {"quote": quote.key}
    return confirmation("Pay bonuses", figures, label, ".prolific_bonuses", quote.notes, fields, FINAL)


@token_route("/bonuses/give-up", ".prolific_bonuses")
def prolific_give_up(study: StoredStudy) -> ResponseReturnValue:
    count = settling.give_up(lab(), study.id, request.form["payment"], actor())
    return done(
        f"Bonuses that Prolific does not show, and that are owed again: {count:,}.", ".prolific_bonuses"
    )


@token_route("/bonuses/cancel", ".prolific_bonuses")
def prolific_cancel(study: StoredStudy) -> ResponseReturnValue:
    count = settling.cancel(lab(), study.id, owed.purpose_of(request.form["purpose"]), actor())
    return done(f"Bonuses cancelled: {count:,}.", ".prolific_bonuses")


@token_route("/bonuses/name", ".prolific_bonuses")
def prolific_name(study: StoredStudy) -> ResponseReturnValue:
    form = request.form
    purpose, amount = owed.purpose_of(form["purpose"]), money.parse(form["amount"], "The amount")
    count = settling.name(lab(), study.id, purpose, amount, (), actor())
    return done(f"Bonuses named “{purpose}”: {count:,}.", ".prolific_bonuses")
