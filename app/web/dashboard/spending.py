"""Who may spend the lab's money with the server's Prolific token, and the page on which they confirm it."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Literal

from flask import abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.prolific.client import has_token
from causelab.store.studies import StoredStudy
from causelab.web.context import lab
from causelab.web.dashboard.errors import LONGEST_FLASH
from causelab.web.dashboard.routing import View, study_route
from causelab.web.dashboard.visitor import user


def token_state() -> Literal["none", "withheld", "usable"]:
    """Anyone with an account can make a study and own it, so a role in one is not enough."""
    return "none" if not has_token(lab().environment) else "usable" if user().admin else "withheld"


def token_route(rule: str, back: str, method: str = "POST") -> Callable[[View], View]:
    """A route for those of a study's editors who are administrators. Errors are shown on the page `back`."""

    def add(view: View) -> View:
        @wraps(view)
        def guarded(study: StoredStudy) -> ResponseReturnValue:
            if token_state() == "withheld":
                abort(403, "Only the server's administrators may use its Prolific token.")
            try:
                return view(study)
            except UserError as error:
                # The form may have been on a confirmation page, which cannot be loaded again.
                flash(str(error)[:LONGEST_FLASH], "bad")
                return redirect(url_for(back), 303)

        study_route(f"/prolific{rule}", "editor", method, most_bytes=2_000_000)(guarded)
        return view

    return add


def confirmation(
    heading: str,
    figures: Mapping[str, str],
    label: str,
    back: str,
    notes: Sequence[str],
    fields: Mapping[str, object],
    lead: str = "",
) -> str:
    """A page whose button sends `fields`, and `confirmed`, to the same address. `notes` are warnings."""
    shown = {"heading": heading, "figures": figures, "label": label, "notes": notes, "lead": lead}
    return render_template("dashboard/prolific/confirm.html", back=url_for(back), fields=fields, **shown)
