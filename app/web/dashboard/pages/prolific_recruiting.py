"""Drafting, publishing and running a study on Prolific. Whatever spends money first shows its total."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.prolific import api, drafting, following, linking, money, places, recruiting, statuses, wallets
from causelab.store.prolific import listings
from causelab.store.studies import StoredStudy
from causelab.web.context import lab, public_url
from causelab.web.dashboard.choices import whole_number
from causelab.web.dashboard.routing import done
from causelab.web.dashboard.spending import confirmation, token_route
from causelab.web.dashboard.visitor import actor


@token_route("/draft", ".prolific", "GET")
def prolific_draft_form(study: StoredStudy) -> str:
    try:
        with api.connect(lab()) as prolific:
            every, trouble = wallets.every(prolific), ""
    except UserError as error:
        every, trouble = [], str(error)
    with lab().db.read() as conn:
        design, listing = (
            places.design_of(lab(), conn, study),
            following.current_of(listings.of_study(conn, study.id)),
        )
        wanted = places.shortfall(conn, study, design)
    return render_template(
        "dashboard/prolific/draft.html",
        design=design,
        wallets=every,
        trouble=trouble,
        available=wallets.available,
        listing=listing,
        drafted=listing and listing.status == statuses.DRAFT,
        wanted=wanted,
        typed=request.form,
        money=money,
    )


@token_route("/draft", ".prolific")
def prolific_draft(study: StoredStudy) -> ResponseReturnValue:
    form = request.form
    server_url = public_url("participant.consent_page", name=study.name).removesuffix(f"/s/{study.name}")
    try:
        wishes = drafting.Wishes(
            reward=money.parse(form["reward"], "The reward") if form.get("reward", "").strip() else None,
            places=whole_number(form, "places"),
            description=form.get("description", ""),
            project=form.get("project", ""),
            signed="signed" in form,
        )
        listing, cost, _, warnings = drafting.draft(lab(), study, server_url, wishes, actor())
    except UserError as error:
        flash(str(error), "bad")
        return prolific_draft_form(study), 400
    # The page itself says what stands in the way of publishing.
    for warning in warnings:
        if warning != linking.not_ready(lab(), study, listing):
            flash(warning, "warn")
    total = money.show(cost, listing.currency)
    return done(f"The draft is on Prolific. Publishing would cost {total} with fees and VAT.", ".prolific")


@token_route("/link", ".prolific")
def prolific_link(study: StoredStudy) -> ResponseReturnValue:
    for warning in linking.link(lab(), study, request.form["listing"], actor()):
        flash(warning, "warn")
    return done("The study is linked, and will be synced.", ".prolific")


@token_route("/buy", ".prolific")
def prolific_buy(study: StoredStudy) -> ResponseReturnValue:
    form, more = request.form, whole_number(request.form, "more")
    if "confirmed" in form:
        return done(recruiting.buy(lab(), study, more, form.get("stamp", ""), actor()), ".prolific")
    order = recruiting.order(lab(), study, more)
    listing = order.listing
    total = money.show(order.cost, listing.currency)
    figures = {
        "Places": f"{order.places:,}",
        "Reward": money.show(listing.reward, listing.currency),
        "Total with fees and VAT": total,
    }
    if funds := wallets.available(order.funds):
        figures["In the workspace"] = funds
    heading = "Add places on Prolific" if more else "Publish on Prolific"
    fields = {"more": more or "", "stamp": order.stamp}
    lead = listing.wallet and f"Paid by {listing.wallet}."
    return confirmation(heading, figures, f"Spend {total}", ".prolific", order.warnings, fields, lead)


@token_route("/move", ".prolific")
def prolific_move(study: StoredStudy) -> ResponseReturnValue:
    move = request.form["move"]
    if move == "stop" and "confirmed" not in request.form:
        notes = ["Whoever has begun can finish. To recruit again afterwards, you need a new draft."]
        return confirmation("Stop recruiting", {}, "Stop recruiting", ".prolific", notes, {"move": move})
    return done(recruiting.move(lab(), study, move, actor()), ".prolific")
