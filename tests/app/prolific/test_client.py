import logging
from decimal import Decimal

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.errors import UserError
from causelab.prolific import api, client, money
from tests.support import offline
from tests.support.prolific import TOKEN, Prolific, flat_error, nested_error
from tests.support.server import process_environment


@pytest.fixture
def calls(lab):
    with api.connect(lab) as connected:
        yield connected


def test_a_request_for_another_host_is_stopped_before_it_is_sent():
    sent = []
    guarded = offline.local_only(lambda _transport, request: sent.append(request.url.host))
    guarded(None, httpx.Request("GET", "http://127.0.0.1/"))
    with pytest.raises(SystemExit):
        guarded(None, httpx.Request("GET", "https://elsewhere.invalid/"))
    assert sent == ["127.0.0.1"]
    assert httpx.HTTPTransport.handle_request.local_only
    with pytest.raises(SystemExit):
        process_environment({"PROLIFIC_TOKEN": TOKEN})


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (nested_error(400, "No funds."), "No funds."),
        (nested_error(400, ["One.", "Two."]), "One. Two."),
        (nested_error(400, {"reward": ["Too low."]}), "reward: Too low."),
        (flat_error(403, f"Not for {TOKEN}."), "Refused. Not for"),
        (("<h1>Bad gateway</h1>", 502), "failed (502)"),
        (nested_error(401, TOKEN), "Check PROLIFIC_TOKEN"),
        (("<h1>Maintenance</h1>", 200), "not as expected"),
    ],
)
def test_an_error_of_any_shape_is_explained_without_the_token(prolific, calls, caplog, answer, said):
    caplog.set_level(logging.DEBUG)
    prolific.before["cost"] = [answer]
    with pytest.raises(client.ProlificError) as error:
        calls.cost(80, 1)
    assert said in str(error.value)
    assert TOKEN not in str(error.value) + caplog.text


def test_a_rate_limit_is_waited_out_but_not_for_ever(prolific, calls):
    prolific.before["cost"] = [flat_error(429, "Slow down.")] * 9
    with pytest.raises(client.RefusedError, match="Slow down"):
        calls.cost(100, 1)
    assert calls.cost(100, 1) == 140
    assert len(prolific.calls) == 10


@pytest.mark.parametrize("count", [0, 40, 45])
def test_every_page_is_read_and_no_link_or_redirect_is_followed(prolific, calls, count):
    wanted = [prolific.submit("ours")["SESSION_ID"] for _ in range(count)]
    prolific.submit("theirs")
    assert [each.id for each in calls.submissions("ours")] == wanted
    with Prolific() as other:
        prolific.next_link = f"{other.url}/submissions/?page=2"
        assert [each.id for each in calls.submissions("ours")] == wanted
        prolific.before["listed"] = [("", 307, {"Location": prolific.next_link})]
        with pytest.raises(client.ProlificError):
            calls.submissions("ours")
    assert other.calls == []


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"PROLIFIC_TOKEN": ""}, "Set PROLIFIC_TOKEN"),
        ({"PROLIFIC_TOKEN": "se\ncret"}, "Copy it from Prolific"),
        ({"PROLIFIC_API_URL": "http://elsewhere.invalid"}, "https://"),
    ],
)
def test_a_setting_that_would_leak_or_fail_is_refused_unsent(prolific, changed, said):
    with pytest.raises(UserError, match=said), client.connect(prolific.environment | changed):
        pass


@given(st.integers(1, 50_000))
def test_an_amount_is_read_and_written_to_the_penny(pence):
    text = str(Decimal(pence).scaleb(-2))
    assert money.plain(pence) == text
    assert {money.parse(each, "It") for each in (text, f"£{text}", text.replace(".", ","))} == {pence}


@pytest.mark.parametrize("text", ["", "0", "-1", "0.805", "1,000", "1e2", "nan", "80p", "501"])
def test_an_amount_that_is_unclear_or_absurd_is_refused(text):
    with pytest.raises(UserError, match="The reward must"):
        money.parse(text, "The reward")
