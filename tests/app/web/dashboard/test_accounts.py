import re

import pytest
from sqlalchemy import select

from causelab.lab import tokens
from causelab.lab.accounts import links, logins
from causelab.store import users
from causelab.store.tables import metadata
from tests.support import both_databases, people, studies
from tests.support.clock import pass_time
from tests.support.dashboard import PASSWORD, Visitor, account, content_of, logged, value_of, words

NEW = {"name": "A newcomer", "email": " New@Example.org ", "password": "another long password"}


def user(lab, name):
    with lab.db.read() as conn:
        return users.with_email(conn, f"{name}@example.org")


def invitation(owner, role="editor"):
    return content_of(owner.post("studies/tiny/team/invite", note="A colleague", role=role), "secret")


@both_databases
def test_the_first_link_makes_one_administrator_and_no_more(lab, app):
    earlier, later = (links.path(links.first_account(lab)) for _ in range(2))
    assert "no account yet" in words(Visitor(app).get(""))
    assert "Welcome, A newcomer" in words(Visitor(app).follow(later, **NEW))
    assert user(lab, "new").admin
    assert Visitor(app).get(earlier.removeprefix("/admin/")).status_code == 404
    assert links.first_account(lab) is None


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"password": "short"}, "10 to 200"),
        ({"email": "nobody"}, "Give an email"),
        ({"name": " \0"}, "your name"),
    ],
)
def test_a_mistake_in_the_form_leaves_the_link_usable(lab, app, fault, message):
    link = links.path(links.first_account(lab))
    assert message in words(Visitor(app).follow(link, **NEW | fault))
    assert "Welcome" in words(Visitor(app).follow(link, **NEW))


def test_a_wrong_password_and_an_unknown_address_fail_alike(app, owner):
    wrong, unknown = Visitor(app).try_login("owner", "wrong"), Visitor(app).try_login("stranger")
    assert (wrong.status_code, words(wrong)) == (unknown.status_code, words(unknown))
    assert "do not match" in words(wrong)


@both_databases
def test_guessing_is_stopped_for_a_while_without_locking_out_other_places(app, owner, monkeypatch):
    guesser = Visitor(app)
    assert [guesser.try_login("owner", "wrong").status_code for _ in range(6)] == [400] * 5 + [429]
    assert guesser.try_login("owner").status_code == 429
    assert "Log out" in Visitor(app).try_login("owner", environ_base={"REMOTE_ADDR": "127.0.0.2"}).text
    pass_time(monkeypatch, 16)
    guesser.log_in("owner")


def test_guesses_from_many_places_are_limited_too(lab, owner):
    for place in range(50):
        with pytest.raises(logins.UserError, match="do not match"):
            logins.authenticate(lab, "owner@example.org", "wrong", f"place {place}")
    with pytest.raises(logins.ThrottledError):
        logins.authenticate(lab, "owner@example.org", PASSWORD, "a new place")


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/admin/account", "/admin/account"), ("//example.org/admin/", "/admin/"), ("/admin/%0Ax", "/admin/")],
)
def test_a_login_leads_on_only_within_the_dashboard(app, owner, wanted, reached):
    assert (
        Visitor(app).try_login("owner", query=f"?next={wanted}", follow_redirects=False).location == reached
    )


def test_logging_out_ends_a_copy_of_the_cookie_too(app, owner):
    copy = Visitor(app)
    copy.client.set_cookie(
        "causelab", owner.client.get_cookie("causelab", path="/admin").value, path="/admin"
    )
    assert copy.logged_in
    owner.post("logout")
    assert not copy.logged_in


def test_a_login_ends_after_two_weeks(owner, monkeypatch):
    pass_time(monkeypatch, 15 * 24 * 60)
    assert not owner.logged_in


def test_changing_the_password_ends_every_other_login(app, owner):
    laptop = Visitor(app).log_in("owner")
    assert "not your current" in words(owner.post("account/password", current="x", password=NEW["password"]))
    assert laptop.logged_in
    owner.post("account/password", current=PASSWORD, password=NEW["password"])
    assert (owner.logged_in, laptop.logged_in) == (True, False)
    assert laptop.try_login("owner").status_code == 400
    laptop.log_in("owner", NEW["password"])


def test_a_locked_out_owner_gets_back_in_by_a_command(app, owner, causelab):
    for _ in range(5):
        Visitor(app).try_login("owner", "wrong")
    link = causelab("user", "reset", "Owner@example.org").stdout.splitlines()[-1]
    assert "password is changed" in words(Visitor(app).follow(link, password=NEW["password"]))
    assert not owner.logged_in
    Visitor(app).log_in("owner", NEW["password"])
    assert Visitor(app).get(link.partition("/admin/")[2]).status_code == 404
    assert "no account for" in causelab("user", "reset", "x@example.org", fails=True).stderr
    assert "owner@example.org,The owner" in causelab("user", "list").stdout


def test_an_administrator_resets_a_password_and_invites_to_the_server(lab, app, owner, admin):
    link = content_of(admin.post(f"people/{user(lab, 'owner').id}/reset"), "secret")
    Visitor(app).follow(link, password=NEW["password"])
    Visitor(app).log_in("owner", NEW["password"])
    Visitor(app).follow(content_of(admin.post("people/invite", note="A student"), "secret"), **NEW)
    assert not user(lab, "new").admin
    assert ("admin@example.org", "made a password link", "owner@example.org") in logged(lab)


@both_databases
def test_an_invitation_gives_its_role_once(lab, app, owner):
    link, newcomer = invitation(owner), Visitor(app)
    newcomer.follow(link, **NEW)
    assert newcomer.get("studies/tiny/edit").status_code == 200
    assert "Invite someone" not in newcomer.get("studies/tiny/team").text
    assert Visitor(app).get(link.partition("/admin/")[2]).status_code == 404


def test_someone_with_an_account_joins_by_the_link_and_never_loses_a_role_by_it(owner, join):
    colleague = join(None, "colleague")
    colleague.follow(invitation(owner, "editor"))
    colleague.follow(invitation(owner, "analyst"))
    assert colleague.get("studies/tiny/edit").status_code == 200


def test_an_invitation_cannot_take_over_an_account(app, owner):
    reply = Visitor(app).follow(invitation(owner), **NEW | {"email": "owner@example.org"})
    assert "already has an account" in words(reply)
    Visitor(app).log_in("owner")


@pytest.mark.parametrize("end", ["withdrawn", "expired", "its maker is removed"])
def test_an_invitation_ends(lab, app, owner, join, monkeypatch, end):
    path = invitation(owner).partition("/admin/")[2]
    assert Visitor(app).get(path).status_code == 200
    if end == "withdrawn":
        owner.post("studies/tiny/team/withdraw", link=value_of(owner.get("studies/tiny/team"), "link"))
    elif end == "expired":
        pass_time(monkeypatch, 8 * 24 * 60)
    else:
        join("owner", "second").post(f"studies/tiny/team/{user(lab, 'owner').id}", remove="")
    assert Visitor(app).get(path).status_code == 404


def test_the_last_owner_and_the_last_administrator_stay(lab, owner, admin):
    assert "needs an owner" in words(owner.post(f"studies/tiny/team/{user(lab, 'owner').id}", role="editor"))
    assert "needs an administrator" in words(admin.post(f"people/{user(lab, 'admin').id}", standing="member"))
    assert "Invite someone" in owner.get("studies/tiny/team").text
    assert user(lab, "admin").admin


def test_an_administrator_who_hands_out_a_study_keeps_it(app, study, admin):
    Visitor(app).follow(invitation(admin, "owner"), **NEW)
    assert admin.get("studies/tiny/").status_code == 200


def reads(client, token, name="tiny"):
    with client.get(
        f"/api/v1/studies/{name}/ratings.csv", headers={"Authorization": f"Bearer {token}"}
    ) as reply:
        return reply.status_code == 200


@pytest.mark.parametrize("end", ["revoked", "expired", "removed from the team", "disabled"])
def test_a_token_reads_its_studies_until_it_ends(lab, client, study, owner, admin, join, monkeypatch, end):
    analyst, other = join("analyst"), studies.opened(lab, "mouse-gene-1a")
    with lab.db.write() as conn:
        users.set_role(conn, other.id, user(lab, "analyst").id, "analyst")
    token = content_of(analyst.post("account/tokens", name="laptop", days="7", study=study.id), "secret")
    page = analyst.get("account")
    assert token not in page.text
    assert (reads(client, token), reads(client, token, other.name)) == (True, False)
    assert owner.post("account/tokens/revoke", token=value_of(page, "token")).status_code == 404
    if end == "revoked":
        analyst.post("account/tokens/revoke", token=value_of(page, "token"))
    elif end == "expired":
        pass_time(monkeypatch, 8 * 24 * 60)
    elif end == "disabled":
        admin.post(f"people/{user(lab, 'analyst').id}", standing="disabled")
        assert not analyst.logged_in
        assert analyst.try_login("analyst").status_code == 400
    else:
        owner.post(f"studies/tiny/team/{user(lab, 'analyst').id}", remove="")
    assert not reads(client, token)


def test_nobody_makes_a_token_for_another_teams_study_or_for_all(study, join):
    outsider = join(None, "outsider")
    for chosen in ([study.id], []):
        assert "one of your studies" in words(
            outsider.post("account/tokens", name="x", days="7", study=chosen)
        )


@both_databases
def test_commands_make_list_and_revoke_tokens(lab, client, study, causelab):
    every = causelab("token", "create", "all").stdout.splitlines()[-1]
    one = causelab("token", "create", "one", "--study", "mouse-gene-1a", "--days", "1").stdout.splitlines()[
        -1
    ]
    assert [reads(client, every), reads(client, one), reads(client, one, "mouse-gene-1a")] == [
        True,
        False,
        True,
    ]
    listed = causelab("token", "list").stdout
    assert "one,command line,mouse-gene-1a" in listed
    causelab("token", "revoke", re.search(r"(\d+),all,", listed)[1])
    assert not reads(client, every)
    assert "1 to 730" in causelab("token", "create", "x", "--days", "0", fails=True).stderr


def test_the_database_holds_no_password_link_or_token(lab, app, study, owner):
    Visitor(app).follow(invitation(owner), **NEW)
    Visitor(app).try_login("typed-in-the-wrong-box")
    with lab.db.write() as conn:
        token = tokens.create(conn, "script", None, [])
    secrets = [NEW["password"], "typed-in-the-wrong-box", token, invitation(owner).rpartition("/")[2]]
    with lab.db.read() as conn:
        everything = str([conn.execute(select(table)).all() for table in metadata.tables.values()])
    assert not [secret for secret in secrets if secret in everything]
    assert user(lab, "new").password_hash.startswith("scrypt:")


def test_participants_get_no_cookie(app, study):
    reply = app.test_client().get("/s/tiny", query_string=people.prolific_ids())
    assert (reply.status_code, "Set-Cookie" in reply.headers) == (200, False)


class TestUnderASubPath:
    @pytest.fixture
    def environment(self, environment):
        return environment | {"CAUSELAB_PUBLIC_URL": "https://lab.example.org/causal"}

    def test_the_cookie_is_secure_and_kept_to_the_dashboard(self, lab, app):
        account(lab, "owner")
        cookie = Visitor(app, "/causal/admin/").get("login").headers["Set-Cookie"]
        assert set(cookie.split("; ")[1:]) == {"Secure", "HttpOnly", "Path=/causal/admin", "SameSite=Lax"}

    def test_every_address_on_every_tab_stays_below_it(self, lab, app, study):
        run = people.complete(lab, study)
        account(lab, "owner", study, "owner")
        owner = Visitor(app, "/causal/admin/").log_in("owner")
        for tab in ["", "edit", "versions", "monitor", "runs", f"runs/{run.participant}", "export", "team"]:
            page = owner.get(f"studies/tiny/{tab}").text
            assert not re.findall(r'(?:href|src|action|data-check)="(?!/causal/|#)[^"]*', page)
            assert page.count('aria-current="page"') == 1
        link = content_of(owner.get("studies/tiny/"), "entry-link")
        assert link.startswith("https://lab.example.org/causal/s/tiny?PROLIFIC_PID={{%PROLIFIC_PID%}}")
        assert invitation(owner).startswith("https://lab.example.org/causal/admin/link/")
