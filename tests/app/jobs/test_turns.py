from hypothesis import given, settings
from hypothesis import strategies as st

from causelab.jobs.turns import Claim, Turns

CLAIMS = st.lists(st.builds(Claim, st.sampled_from("abcd"), st.booleans()), max_size=12)


def test_users_take_turns_however_many_jobs_one_has_queued():
    turns, waiting, served = Turns(2), [Claim(user, False) for user in "aaaabbc"], ""
    while waiting:
        served += waiting.pop(turns.next(waiting, [])).user
    assert served == "abcabaa"


@settings(derandomize=True, deadline=None)
@given(CLAIMS, st.integers(2, 5))
def test_neither_one_user_nor_long_jobs_can_fill_the_pool(waiting, processes):
    turns, running, only_long = Turns(processes), [], not any(claim.quick for claim in waiting)
    while (place := turns.next(waiting, running)) is not None:
        running.append(waiting.pop(place))
    assert len(set(running)) == len(running) <= processes
    if only_long or (processes > 2 and len({claim.user for claim in running}) == 1):
        assert turns.next([Claim("newcomer", True)], running) == 0
