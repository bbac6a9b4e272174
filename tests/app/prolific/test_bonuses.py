import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import client
from causelab.prolific.pay import bonuses, owed, settling
from causelab.prolific.pay.accounts import Books
from tests.support import both_databases
from tests.support.clock import pass_time
from tests.support.prolific import flat_error
from tests.support.server import CAUSELAB, process_environment


@pytest.fixture
def approved(prolific, listing, synced):
    """The submissions of three people, who took 8, 10 and 30 minutes."""
    everyone = [prolific.submit(listing, "APPROVED", seconds=60 * minutes) for minutes in (8, 10, 30)]
    prolific.submit(listing, "RETURNED")
    synced()
    return [prolific.of(ids) for ids in everyone]


def paid(approved):
    return [each["bonuses"] for each in approved]


def quote(lab, study, label="bonus"):
    lines = owed.for_everyone(Books.read(lab, study), 150, label)
    return bonuses.quote(lab, study.id, lines).key


def states(lab, study):
    with lab.db.read() as conn:
        return [payment.state for payment in bonuses.made(conn, study.id)]


def test_a_bonus_shows_its_total_needs_a_yes_and_is_paid_once_under_a_name(causelab, approved):
    command = ("prolific", "bonus", "tiny", "--amount", "1.50")
    assert "£4.50. With fees and VAT: £6.30" in causelab(*command, input="n\n", fails=True).stderr
    assert paid(approved) == [[]] * 3
    causelab(*command, "--yes")
    assert "sent this bonus before (3)" in causelab(*command, "--name", " Bonus", "--yes", fails=True).stderr
    assert paid(approved) == [[150]] * 3
    causelab(*command, "--name", "accuracy", "--yes")
    assert paid(approved) == [[150, 150]] * 3


@both_databases
def test_double_clicks_on_two_servers_pay_once(lab, environment, study, approved, monkeypatch):
    monkeypatch.setattr(bonuses, "LINES_A_PAYMENT", 2)
    keys, start = [quote(lab, study), quote(lab, study)], threading.Barrier(8)

    def click(server, key):
        start.wait(20)
        with suppress(UserError):
            bonuses.pay(server, study.id, key, "test")

    with closing(Lab(environment)) as other, ThreadPoolExecutor(8) as pool:
        list(pool.map(click, [lab] * 4 + [other] * 4, keys * 4))
    assert paid(approved) == [[150]] * 3


@pytest.mark.parametrize("fault", ["error", "timeout"])
def test_a_payment_whose_answer_is_lost_is_not_sent_again(
    lab, study, prolific, approved, synced, monkeypatch, fault
):
    key, over = quote(lab, study), threading.Event()
    prolific.after["pay"] = [("Oops", 500) if fault == "error" else lambda: over.wait(20) and None]
    prolific.slow = True
    with monkeypatch.context() as patch:
        patch.setattr(client, "TIMEOUT", httpx.Timeout(10, read=0.5 if fault == "timeout" else 10))
        with pytest.raises(UserError, match="may have paid"):
            bonuses.pay(lab, study.id, key, "test")
    over.set()
    for again in (lambda: bonuses.pay(lab, study.id, key, "test"), lambda: quote(lab, study)):
        with pytest.raises(UserError):
            again()
    assert states(lab, study) == ["sent"]
    prolific.catch_up()
    synced()
    assert (states(lab, study), paid(approved)) == (["paid"], [[150]] * 3)


def test_a_process_killed_in_mid_payment_leaves_it_on_record(lab, environment, study, prolific, approved):
    command = [CAUSELAB, "prolific", "bonus", "tiny", "--amount", "1.50", "--yes"]
    prolific.before["pay"] = [lambda: process.kill() or ("Lost", 502)]
    with subprocess.Popen(
        command, env=process_environment(environment), stderr=subprocess.DEVNULL
    ) as process:
        assert process.wait(90) == -9
    with pytest.raises(UserError, match="sent this bonus before"):
        quote(lab, study)


def test_a_lost_payment_can_be_given_up_only_once_prolific_has_had_time(
    lab, study, prolific, approved, monkeypatch
):
    prolific.before["pay"] = [("Oops", 502)]
    with pytest.raises(UserError, match="may have paid"):
        bonuses.pay(lab, study.id, quote(lab, study), "test")
    (batch,) = prolific.batches
    with pytest.raises(UserError, match="Wait until"):
        settling.give_up(lab, study.id, batch, "test")
    pass_time(monkeypatch, 61)
    approved[1]["bonuses"].append(150)
    assert settling.give_up(lab, study.id, batch, "test") == 2
    bonuses.pay(lab, study.id, quote(lab, study), "test")
    assert (states(lab, study), paid(approved)) == (["part paid", "accepted"], [[150]] * 3)


def test_a_payment_that_shows_although_its_answer_is_lost_is_done(command, prolific, approved, log):
    prolific.after["pay"] = [("Lost", 504)]
    assert "Bonuses sent: 3" in command("bonus", "--amount", "1.50", "--yes")
    assert log() == [
        "asked Prolific to pay bonuses: 3 for £4.50, as “bonus”; outcome unknown",
        "paid bonuses on Prolific: 3 for £4.50, as “bonus”",
    ]


@pytest.mark.parametrize("status", [400, 429])
def test_a_refused_payment_is_not_retried_but_can_be_entered_again(lab, study, prolific, approved, status):
    prolific.before["pay"] = [flat_error(status, "Not now.")]
    with pytest.raises(UserError, match="Not now"):
        bonuses.pay(lab, study.id, quote(lab, study), "test")
    assert prolific.calls.count("pay") == 1
    bonuses.pay(lab, study.id, quote(lab, study), "test")
    assert (states(lab, study), paid(approved)) == (["unpaid", "accepted"], [[150]] * 3)


def test_a_bonus_that_only_prolific_remembers_is_left_out(lab, study, approved):
    approved[0]["bonuses"].append(150)
    assert bonuses.pay(lab, study.id, quote(lab, study), "test") == 2
    assert paid(approved) == [[150]] * 3


def test_a_quote_from_before_a_restore_is_not_paid_again(lab, study, approved):
    key = quote(lab, study)
    for each in approved:
        each["bonuses"].append(150)
    with pytest.raises(UserError, match="out of date"):
        bonuses.pay(lab, study.id, key, "test")
    assert paid(approved) == [[150]] * 3


def test_nothing_is_paid_if_prolific_reads_the_amounts_otherwise(lab, study, prolific, approved):
    prolific.after["set_up"] = [({"id": "b", "amount": 45_000, "total_amount": 63_000}, 201)]
    with pytest.raises(UserError, match=r"as 450\.00, not 4\.50"):
        quote(lab, study)


def test_the_top_up_lifts_the_median_to_the_rate_and_counts_earlier_ones(causelab, approved):
    # At the median of 10 minutes, 6.00 an hour is 1.00 and 9.00 is 1.50. The reward was 0.80.
    causelab("prolific", "top-up", "tiny", "--yes")
    assert "No top-up is owed" in causelab("prolific", "top-up", "tiny", "--yes", fails=True).stderr
    causelab("prolific", "top-up", "tiny", "--hourly", "9", "--yes")
    assert paid(approved) == [[20, 50]] * 3


def test_a_list_names_people_by_any_id_and_its_mistakes_by_line(books, approved, finish, synced):
    ids, run = finish()
    synced()
    one, two = approved[0], approved[1]
    text = f'id;amount\r\n{one["person"].upper()};0,5\r\n\r\n"{two["id"]}","£2"\n{run.participant}\t1.25,\n'
    found = {line.submission: line.amount for line in owed.from_list(books(), text, "").lines}
    assert found == {one["id"]: 50, two["id"]: 200, ids["SESSION_ID"]: 125}
    for bad in (f"{one['id']},2", "stranger,1", f"{two['id']},1.005", two["id"]):
        with pytest.raises(UserError, match="Line 2"):
            owed.from_list(books(), f"{one['person']},1\n{bad}", "")
