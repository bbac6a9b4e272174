"""A lab, its participants and Prolific, who act and fail at random. The truth is read from the stand-in."""

import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from random import Random

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import approval, client, drafting, recruiting, review, sync
from causelab.prolific.pay import bonuses, owed, settling
from causelab.prolific.pay.accounts import Books
from tests.support import people, studies
from tests.support.dashboard import logged
from tests.support.prolific import PUBLIC_URL, flat_error

REWARD = 80
NAMED = {"accuracy": REWARD, "speed": 50, "thanks": 50}
# Everyone takes 10 minutes, so the minimum is £1.00 or $1.34, and 7.50 an hour is 1.25.
LEAST_TOP_UP, GENEROUS_TOP_UP = {"GBP": 20, "USD": 54}, 45
WRITES = ("create", "change", "transition", "bulk_approve", "decide", "request_return", "pay")
READS = ("study", "listed", "detail", "studies_of", "set_up")
LOGGED = {
    "published on Prolific": "PUBLISH",
    "added places on Prolific": "places",
    "approved on Prolific": "approve",
    "asked people to return on Prolific": "return",
    "paid bonuses on Prolific": "bonus",
    "drafted on Prolific": "draft",
    "paused on Prolific": "PAUSE",
    "resumed on Prolific": "START",
    "stopped on Prolific": "STOP",
}


class Crash(BaseException):
    """The process dies, so nothing that would follow happens."""


class World:
    def __init__(self, environment, prolific, monkeypatch, seed):
        self.environment, self.prolific, self.rng = environment, prolific, Random(seed)
        self.lab, self.ahead, self.crash_in = Lab(environment), 0, None
        self.study = studies.opened(self.lab, minutes=6, target=400)
        self.finished, self.quotes, self.drafts = set(), [], 0
        self.confirmed, self.promised = defaultdict(set), defaultdict(set)
        prolific.add_workspace("Grant", "USD")
        clock, request = time.time, client.Client._request

        def mortal(*arguments, **options):
            self._maybe_crash()
            try:
                return request(*arguments, **options)
            finally:
                self._maybe_crash()

        monkeypatch.setattr(time, "time", lambda: clock() + self.ahead)
        monkeypatch.setattr(client.Client, "_request", mortal)
        monkeypatch.setattr(bonuses, "LINES_A_PAYMENT", 3)

    def _maybe_crash(self):
        if self.crash_in is not None:
            self.crash_in -= 1
            if self.crash_in < 0:
                raise Crash

    def books(self):
        return Books.read(self.lab, self.study)

    def some(self, *statuses):
        found = [each for each in self.prolific.submissions.values() if each["status"] in statuses]
        return self.rng.choice(found) if found else {}

    # What people and Prolific do.

    def arrive(self):
        rng, codes = self.rng, self.study.codes
        for key in [key for key, each in self.prolific.studies.items() if each["status"] == "ACTIVE"]:
            elsewhere = [e["person"] for e in self.prolific.submissions.values() if e["study"] != key]
            here = {e["person"] for e in self.prolific.submissions.values() if e["study"] == key}
            if (again := [person for person in elsewhere if person not in here]) and rng.random() < 0.3:
                self.prolific.submit(
                    key, code=codes["completed"], seconds=600, ids={"PROLIFIC_PID": again[0]}
                )
            elif rng.random() < 0.2:
                self.prolific.submit(key, code=codes["wrong_device"], seconds=600)
            else:
                status = rng.choice(["AWAITING REVIEW", "AWAITING REVIEW", "TIMED-OUT"])
                ids = self.prolific.submit(key, status, codes["completed"], 600)
                run = people.consent(self.lab, self.study, ids)
                self.ahead += 600
                people.send(self.lab, run.token, people.script(self.lab, run.token))
                self.finished.add(ids["PROLIFIC_PID"])

    def submit_late(self):
        self.some("TIMED-OUT")["status"] = "AWAITING REVIEW"

    def give_back(self):
        self.some("AWAITING REVIEW")["status"] = "RETURNED"

    def work(self):
        """Of what is accepted, most is applied, some is still waiting, and some never will be."""
        waiting, self.prolific.queue = self.prolific.queue, []
        for job in waiting:
            self.rng.choices([job, partial(self.prolific.queue.append, job), dict], [6, 2, 2])[0]()

    def wait(self):
        """Prolific pays within minutes, or never."""
        self.work()
        self.prolific.queue.clear()
        self.ahead += 3700

    # What the lab does.

    def sync(self):
        sync.sync_study(self.lab, self.study.id)

    def draft(self):
        self.drafts += 1
        wishes = drafting.Wishes(REWARD, 5, f"Draft {self.drafts}", self.rng.choice(["p1", "p2"]))
        drafting.draft(self.lab, self.study, PUBLIC_URL, wishes, "test")

    def publish(self, more=None):
        stamp = recruiting.order(self.lab, self.study, more).stamp
        for _ in range(self.rng.choice([1, 2])):
            with suppress(UserError):
                recruiting.buy(self.lab, self.study, more, stamp, "test")

    def add_places(self):
        self.publish(self.rng.choice([1, 2]))

    def move(self):
        recruiting.move(self.lab, self.study, self.rng.choice(["pause", "resume", "resume", "stop"]), "test")

    def approve(self, decision="approve", named=()):
        chosen = approval.choose(self.lab, self.study, decision, named)
        approval.act(self.lab, self.study, decision, chosen.ids, "test")

    def approve_anyone(self):
        self.approve(named=[self.some("AWAITING REVIEW", "TIMED-OUT").get("id", "nobody")])

    def ask_to_return(self):
        self.approve("return")

    def quote(self, wanted):
        self.quotes.append(bonuses.quote(self.lab, self.study.id, wanted))

    def confirm(self, place=None):
        """By default any earlier confirmation page, perhaps for the second time."""
        if not self.quotes:
            return
        quote, calls = (
            self.rng.choice(self.quotes[-3:]) if place is None else self.quotes[place],
            self.prolific.calls,
        )
        before = calls.count("pay")
        try:
            bonuses.pay(self.lab, self.study.id, quote.key, "test")
        finally:
            for line in quote.lines:
                self.confirmed[line.person] |= {line.purpose} & NAMED.keys()
                if calls.count("pay") > before:
                    self.promised[line.person] |= {line.purpose} & NAMED.keys()

    def pay(self, wanted):
        self.quote(wanted)
        if self.rng.random() < 0.8:
            self.confirm(-1)

    def bonus(self):
        name = self.rng.choice(list(NAMED))
        self.pay(owed.for_everyone(self.books(), NAMED[name], name))

    def listed_bonus(self):
        name, to = (
            self.rng.choice(list(NAMED)),
            self.some("AWAITING REVIEW", "TIMED-OUT", "APPROVED", "RETURNED"),
        )
        self.pay(owed.from_list(self.books(), f"{to.get('id')},{NAMED[name] / 100}", name))

    def top_up(self):
        self.pay(owed.top_up(self.books(), self.rng.choice([None, 750])))

    def pay_owed(self):
        self.pay(owed.still_owed(self.books()))

    def give_up(self):
        with self.lab.db.read() as conn:
            made = bonuses.made(conn, self.study.id)
        for payment in made:
            with suppress(UserError):
                settling.give_up(self.lab, self.study.id, payment.id, "test")

    def step(self):
        rng, prolific = self.rng, self.prolific
        outside = {self.arrive: 14, self.submit_late: 2, self.give_back: 1, self.work: 4, self.wait: 3}
        actions = {self.sync: 8, self.draft: 4, self.publish: 5, self.add_places: 3, self.move: 3}
        actions |= {self.approve: 7, self.approve_anyone: 3, self.ask_to_return: 2, self.confirm: 3}
        actions |= {self.bonus: 5, self.listed_bonus: 3, self.top_up: 3, self.pay_owed: 5, self.give_up: 2}
        (action,) = rng.choices([*outside, *actions], [*outside.values(), *actions.values()])
        prolific.slow, fault = (
            rng.random() < 0.4,
            rng.choice([*[None] * 5, "refuse", "before", "after", "crash"]),
        )
        if fault == "crash":
            self.crash_in = rng.randrange(14)
        elif fault:
            answer = flat_error(400, "No.") if fault == "refuse" else ("Lost", 504)

            def fail():
                # Often whatever would read it back fails too.
                prolific.before |= {view: [("Down", 503)] * 9 for view in READS if rng.random() < 0.5}
                return answer

            script = prolific.after if fault == "after" else prolific.before
            script |= {view: [*[None] * rng.choice([0, 0, 1]), fail] for view in WRITES}
        self.attempt(action)
        if fault and action in actions and rng.random() < 0.6:
            self.attempt(action if rng.random() < 0.6 else self.pay_owed)

    def attempt(self, action):
        try:
            with suppress(UserError):
                action()
        except Crash:
            self.lab.close()
            self.lab = Lab(self.environment)
        self.prolific.before, self.prolific.after, self.crash_in = {}, {}, None

    def heal(self):
        """Prolific works, second submissions are returned, and the lab follows the review's advice."""
        firsts = {}
        for each in self.prolific.submissions.values():
            if firsts.setdefault(each["person"], each) is not each and each["status"] == "AWAITING REVIEW":
                each["status"] = "RETURNED"
        self.prolific.slow = False
        actions = [self.wait, self.sync, self.give_up, self.approve]
        for wanted in (owed.still_owed, owed.top_up):
            actions += [lambda wanted=wanted: (self.quote(wanted(self.books())), self.confirm(-1)), self.sync]
        for action in actions * 2:
            with suppress(UserError):
                action()

    # What must hold.

    def received(self, person):
        """How often they got each fixed amount, with an approval as one of the reward, and their top-ups."""
        own = [each for each in self.prolific.submissions.values() if each["person"] == person]
        amounts = [amount for each in own for amount in each["bonuses"]]
        fixed = Counter(amount for amount in amounts if amount in NAMED.values())
        fixed[REWARD] += sum(each["status"] == "APPROVED" for each in own)
        return fixed, sum(amount for amount in amounts if amount not in NAMED.values()), own

    def check_nobody_is_paid_twice(self):
        for person in {each["person"] for each in self.prolific.submissions.values()}:
            fixed, top_up, _ = self.received(person)
            assert fixed <= Counter([REWARD, *map(NAMED.get, self.confirmed[person])])
            assert top_up <= max(*LEAST_TOP_UP.values(), GENEROUS_TOP_UP)

    def is_owed(self, person):
        fixed, top_up, own = self.received(person)
        due = Counter(map(NAMED.get, self.promised[person]))
        if own[0]["status"] == "RETURNED":
            return not due <= fixed
        least = min(LEAST_TOP_UP[self.prolific.study(each["study"])["currency_code"]] for each in own)
        return not due + Counter([REWARD]) <= fixed or top_up < least

    def check_nobody_owed_is_settled(self):
        accounts = self.books().accounts
        for person in filter(self.is_owed, self.finished):
            assert review.standing(accounts[person]) != "settled"
            assert {entry.proposal for entry in review.entries_of(accounts[person])} != {"settled"}

    def claimed(self):
        found = Counter()
        for _, action, detail in logged(self.lab, self.study):
            if effect := LOGGED.get(action):
                counted = effect in ("places", "approve", "return", "bonus")
                found[effect] += int(re.match(r"\d+", detail)[0]) if counted else 1
        return found
