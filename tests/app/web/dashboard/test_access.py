import pytest
from sqlalchemy import select

from causelab.lab.accounts import links
from causelab.store import users
from causelab.store.tables import metadata
from tests.support import people
from tests.support.dashboard import PASSWORD, Visitor, account, words
from tests.support.studies import add_file

OWNERS = {"owner"}
EDITORS = OWNERS | {"editor"}
TEAM = EDITORS | {"analyst"}
ADMINS = {"admin"}
MEMBERS = TEAM | ADMINS | {"outsider"}
ANYONE = MEMBERS | {"nobody"}

# Who may use each view. A new route fails the tests until it is listed.
RULES = {
    view: allowed
    for allowed, views in [
        (ANYONE, "login log_in link use_link"),
        (MEMBERS, "studies new_study create_study search_everywhere log_out"),
        (MEMBERS, "account change_password create_token revoke_token job_statuses"),
        (ADMINS, "people invite_to_server withdraw_from_server reset_password change_standing"),
        (TEAM, "overview design latencies schedule versions study_file team log"),
        (TEAM, "monitor run_list search_runs run replay results look figure report_file export download"),
        (EDITORS, "review_opening open_study change_state change_target copy_study preview"),
        (EDITORS, "editor check_draft save_draft files upload_files draft_file remove_files"),
        (EDITORS, "exclude include erase fill_with_simulated"),
        (MEMBERS, "explore explored_figures search_designs create_explored"),
        (TEAM, "power power_curves power_samples model_recovery"),
        (EDITORS, "prolific prolific_review prolific_upload prolific_sync prolific_mark_test prolific_draft"),
        (EDITORS, "prolific_link prolific_buy prolific_move prolific_decide prolific_bonuses prolific_pay"),
        (EDITORS, "prolific_give_up prolific_cancel prolific_name prolific_draft_form"),
        (EDITORS, "prolific_accounts prolific_statement"),
        (OWNERS, "invite withdraw_invitation change_role"),
    ]
    for view in views.split()
}
# These have guards of their own, which their tests cover.
OTHER_BLUEPRINTS = {"api", "health", "paradigms", "participant", "static"}


def test_every_route_has_a_rule(app):
    endpoints = {rule.endpoint for rule in app.url_map.iter_rules()}
    guarded_here = {each for each in endpoints if each.partition(".")[0] not in OTHER_BLUEPRINTS}
    assert guarded_here == {f"dashboard.{view}" for view in RULES}


@pytest.fixture
def routes(lab, app, study):
    """Each view's method and an address at which it has something to show or change."""
    run, owner = people.complete(lab, study), account(lab, "founder", study, "owner")
    with lab.db.write() as conn:
        add_file(conn, study, "dot.svg", b"<svg/>")
        secret = links.invite(conn, owner, "A colleague", None, None)
    values = {"name": study.name, "participant": run.participant, "secret": secret, "user_id": owner.id}
    values |= {"cell": 1, "file": "dot.svg", "table": "ratings", "form": "csv"}
    values |= {"figure": "latencies", "format": "svg"}
    found = {}
    for view in RULES:
        (rule,) = app.url_map.iter_rules(f"dashboard.{view}")
        (method,) = rule.methods - {"HEAD", "OPTIONS"}
        path = app.url_map.bind("").build(rule.endpoint, {key: values[key] for key in rule.arguments})
        found[view] = method, path.removeprefix("/admin/")
    return found


def arrive(lab, app, study, who):
    if who == "nobody":
        visitor = Visitor(app)
        visitor.get("login")
        return visitor
    account(lab, who, study, who if who in TEAM else None, admin=who == "admin")
    return Visitor(app).log_in(who)


def send(visitor, method, path, **fields):
    stay = {"follow_redirects": False}
    return visitor.post(path, stay, **fields) if method == "POST" else visitor.get(path, **stay)


def everything_stored(lab):
    with lab.db.read() as conn:
        return {name: conn.execute(select(table)).all() for name, table in metadata.tables.items()}


TEMPTING = {"state": "closed", "target": "8", "reason": "No", "sure": "on", "role": "analyst", "note": "Me"}


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_whoever_is_not_allowed_is_refused_and_changes_nothing(lab, app, study, routes, who):
    visitor = arrive(lab, app, study, who)
    before = everything_stored(lab)
    for view, (method, path) in routes.items():
        if who in RULES[view]:
            continue
        reply = send(visitor, method, path, **TEMPTING)
        if who == "nobody":
            assert reply.location.startswith("/admin/login"), view
        elif who in TEAM or RULES[view] == ADMINS:
            assert reply.status_code == 403, view
        else:
            unknown = send(visitor, method, path.replace(study.name, "no-such-study"), **TEMPTING)
            assert (reply.status_code, words(reply)) == (404, words(unknown)), view
    assert everything_stored(lab) == before


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_whoever_is_allowed_gets_through(lab, app, study, routes, who):
    visitor = arrive(lab, app, study, who)
    visitor.post("studies/tiny/results/look", {"follow_redirects": False})
    for view in sorted(routes, key=lambda view: (view == "log_out", routes[view][0])):
        if who not in RULES[view]:
            continue
        method, path = routes[view]
        # A report is slow to draw, and an unknown mode is noticed only past the guard.
        skimmed = who != "analyst" and view in ("results", "figure", "report_file")
        reply = send(visitor, method, path + "?mode=unknown" * skimmed)
        # An empty form gets a 400 from its view.
        expected = {400} if skimmed else {200, 303, 400} if method == "POST" or view == "login" else {200}
        assert reply.status_code in ({404} if view == "revoke_token" else expected), view
        assert b"out of date" not in reply.data, view
        assert view == "log_out" or "/login" not in (reply.location or ""), view


def test_no_post_works_without_the_forms_token(lab, app, study, routes):
    account(lab, "both", study, "owner", admin=True)
    visitor, other = Visitor(app).log_in("both"), Visitor(app).log_in("founder")
    before = everything_stored(lab)
    for view, (method, path) in routes.items():
        for token in ("", other.token) if method == "POST" else ():
            reply = send(visitor, method, path, csrf_token=token, password=PASSWORD, **TEMPTING)
            assert (reply.status_code, "out of date" in reply.text) == (400, True), view
    assert everything_stored(lab) == before


def test_administrators_own_a_study_only_while_nobody_else_does(lab, study, admin):
    assert "tiny" in admin.get("").text
    assert "Invite someone" in admin.get("studies/tiny/team").text
    owner = account(lab, "owner", study, "owner")
    assert "tiny" not in admin.get("").text
    with lab.db.write() as conn:
        users.change(conn, owner.id, disabled=True)
    assert "tiny" in admin.get("").text


def test_an_outsider_is_shown_no_study(lab, study, join):
    run = people.complete(lab, study)
    outsider = join(None, "outsider")
    pages = [outsider.get(""), outsider.get("account"), outsider.post("find", terms=run.participant)]
    assert not [page for page in pages if "tiny" in page.text or page.status_code != 200]


def test_a_run_cannot_be_reached_through_another_study(lab, study, join):
    run, outsider = people.complete(lab, study), join(None, "outsider")
    own = outsider.post("new", **{"from": "mouse-gene-1a"}).request.path.split("/")[-2]
    assert outsider.get(f"studies/{own}/runs/{run.participant}").status_code == 404
    assert outsider.get(f"replay.{own}.{run.participant}").status_code == 404
    assert outsider.post(f"studies/{own}/runs/{run.participant}/erase", sure="on").status_code == 404
