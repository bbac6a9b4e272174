import pytest

from tests.support import people
from tests.support.clock import pass_time
from tests.support.dashboard import value_of
from tests.support.prolific import PUBLIC_URL, new_key

URL = f"{PUBLIC_URL}/s/tiny?PROLIFIC_PID=filled"


@pytest.fixture(scope="module")
def keys():
    return new_key(), new_key()


@pytest.fixture
def signed(prolific, keys, publish):
    prolific.keys["one"] = keys[0]
    return publish(signed=True)


def arrive(client, ids, token):
    return client.get("/s/tiny", query_string=ids | {"prolific_token": token})


def test_a_signed_link_admits_and_its_person_can_come_back_later(client, prolific, keys, signed, synced):
    synced()
    ids, calls = people.prolific_ids(), len(prolific.calls)
    page = arrive(client, ids, prolific.sign(ids, URL, keys[0], age=600))
    form = ids | {"decision": "agree"}
    assert client.post("/s/tiny", data=form).status_code == 403
    begun = client.post("/s/tiny", data=form | {"prolific_token": value_of(page, "prolific_token")})
    assert begun.location.startswith("/r/")
    assert arrive(client, ids, "").location == begun.location
    assert len(prolific.calls) == calls


def test_a_token_that_is_not_for_this_arrival_is_refused(client, prolific, keys, signed, synced):
    synced()
    ids, (key, other) = people.prolific_ids(), keys
    wrong = {
        "missing": "",
        "garbled": "a.b.c",
        "another key": prolific.sign(ids, URL, other),
        "an unknown key": prolific.sign(ids, URL, other, kid="two"),
        "expired": prolific.sign(ids, URL, key, age=3600),
        "another site": prolific.sign(ids, "http://localhost.invalid/s/tiny", key),
        "another study": prolific.sign(ids, f"{PUBLIC_URL}/s/tiny-2", key),
        "another workspace": prolific.sign(ids, URL, key, workspace="ws2"),
        "another issuer": prolific.sign(ids, URL, key, iss="someone"),
        "another session": prolific.sign(ids, URL, key, sub="other"),
        "another person": prolific.sign(ids | {"PROLIFIC_PID": "other"}, URL, key),
    }
    assert {name: arrive(client, ids, token).status_code for name, token in wrong.items()} == dict.fromkeys(
        wrong, 403
    )


def test_an_outage_of_the_keys_turns_nobody_away(client, prolific, keys, signed, synced, monkeypatch):
    ids = people.prolific_ids()
    prolific.before["jwks"] = [("Down", 503), None, ("Down", 503)]
    synced()
    assert arrive(client, ids, prolific.sign(ids, URL, keys[0])).status_code == 200
    synced()
    pass_time(monkeypatch, 5)
    synced()
    tokens = [
        prolific.sign(ids, URL, key, kid)
        for key, kid in zip([*keys, keys[1]], ["one", "new", "one"], strict=True)
    ]
    assert [arrive(client, ids, token).status_code for token in tokens] == [200, 200, 403]


def test_the_workspace_of_signed_links_is_that_of_the_project(client, prolific, keys, publish, synced):
    prolific.keys["one"] = keys[0]
    prolific.add_workspace("Grant", "USD")
    publish(project="p2", signed=True)
    synced()
    ids = people.prolific_ids()
    tokens = [prolific.sign(ids, URL, keys[0], workspace=space) for space in ("ws2", "ws1")]
    assert [arrive(client, ids, token).status_code for token in tokens] == [200, 403]


@pytest.mark.parametrize("keys_known", [True, False])
def test_a_link_that_could_not_be_checked_counts_once_prolific_lists_it(
    lab, client, prolific, keys, signed, synced, keys_known
):
    prolific.before["jwks"] = [] if keys_known else [("Down", 503)]
    synced()
    ids = people.prolific_ids()
    form = ids | {"decision": "agree", "prolific_token": prolific.sign(ids, URL, keys[0])}
    token = client.post("/s/tiny", data=form).location.removeprefix("/r/")
    assert people.send(lab, token, people.script(lab, token)).counts == keys_known
    prolific.submit(signed, ids=ids)
    synced()
    assert people.stored_run(lab, token).counted
