import numpy as np
import pytest

from causelab.analysis.models.marble_physics import RADIUS, WALLS, Stage, film, legs, outcomes
from causelab.analysis.models.omission import OFF_COURSE, ON_COURSE, velocity


def random_shots(count, seed=1):
    rng = np.random.default_rng(seed)
    return rng.uniform(0, 2, count), velocity(rng.uniform(100, 260, count), rng.uniform(200, 580, count))


def stepped(stage, delays, shots, seconds, step):
    """The runner's place after small steps in which whatever overlaps bounces. Points are complex numbers."""
    place = np.array([[complex(*stage.start)], [complex(*stage.striker)]]).repeat(delays.size, 1)
    speed = np.array([[complex(*stage.velocity)], [0]]).repeat(delays.size, 1)
    for tick in range(round(seconds / step)):
        speed[1] += (np.round(delays / step) == tick) * (shots[0] + 1j * shots[1])
        place += speed * step
        for left, bottom, right, top in WALLS:
            away = place - place.real.clip(left, right) - 1j * place.imag.clip(bottom, top)
            speed -= 2 * away * np.minimum((speed / away).real, 0) * (abs(away) < RADIUS)
        away = place[0] - place[1]
        push = away * np.minimum(((speed[0] - speed[1]) / away).real, 0) * (abs(away) < 2 * RADIUS)
        speed += [-push, push]
    return place[0]


def test_the_two_courses_end_as_their_geometry_says():
    through, missed = film(ON_COURSE), film(OFF_COURSE)
    assert (through.through, through.hit_at, through.outcome_at) == (True, None, (750 + 30) / 200)
    assert (missed.through, missed.hit_at, missed.outcome_at) == (False, None, (750 - 50) / 200)
    assert np.array(missed.frames)[:, :3] == pytest.approx(
        np.array([[0, 750, 500], [3.5, 50, 150], [4.5, 250, 50]])
    )


def test_a_head_on_hit_swaps_the_velocities_and_sends_the_runner_off_the_open_side():
    clip = film(Stage((700, 300), (-100, 0), striker=(240, 300)), 1, (200, 0))
    assert clip.hit_at == pytest.approx(2)
    assert clip.outcome_at == pytest.approx(2 + (830 - 500) / 200)
    assert clip.frames[-1][1:] == pytest.approx((1030, 300, 440 - 265, 300))
    assert not clip.through


def test_a_marble_that_meets_a_gatepost_at_45_degrees_turns_by_a_right_angle():
    offset = RADIUS / np.sqrt(2)
    clip = film(Stage((500, 200 + offset), (-100, 0), striker=None))
    assert clip.frames[1][1:3] == pytest.approx((20 + offset, 200 + offset))
    assert clip.frames[2][1:3] == pytest.approx((20 + offset, 300 + offset))


@pytest.mark.parametrize("stage", [ON_COURSE, OFF_COURSE])
def test_marbles_never_overlap_each_other_or_a_wall_and_keep_their_energy(stage):
    delays, shots = random_shots(2000)
    before = np.zeros(delays.size)
    for leg in legs(stage, delays, shots):
        assert np.hypot(*(leg.end[0] - leg.end[1])).min() > 2 * RADIUS - 1e-6
        for points in (leg.end, (leg.start + leg.end) / 2):
            x, y = points.swapaxes(0, 1)
            for left, bottom, right, top in WALLS:
                assert np.hypot(x - x.clip(left, right), y - y.clip(bottom, top)).min() > RADIUS - 1e-6
        span, was_shot = leg.time - before[leg.worlds], leg.time > delays[leg.worlds] + 1e-9
        energy = np.sum(np.square(stage.velocity)) + was_shot * np.square(shots[:, leg.worlds]).sum(0)
        assert np.allclose(np.square(leg.end - leg.start).sum((0, 1)), energy * span**2)
        before[leg.worlds] = leg.time
    assert before == pytest.approx(15)


def test_exact_paths_are_the_limit_of_stepped_ones():
    delays, shots = random_shots(300)
    hit = outcomes(OFF_COURSE, delays, shots).hit
    delays, shots = delays[hit].round(2), shots[:, hit]
    exact = np.zeros(delays.size, complex)
    before = np.zeros(delays.size)
    for leg in legs(OFF_COURSE, delays, shots):
        for at in np.flatnonzero((before[leg.worlds] < 4) & (leg.time >= 4)):
            ends = [complex(*points[0, :, at]) for points in (leg.start, leg.end)]
            exact[leg.worlds[at]] = np.interp(4, [before[leg.worlds[at]], leg.time[at]], ends)
        before[leg.worlds] = leg.time

    coarse, fine = (abs(stepped(OFF_COURSE, delays, shots, 4, step) - exact) for step in (0.01, 0.001))
    # A few paths meet a gatepost, whose corner magnifies any error.
    assert np.quantile(fine, 0.9) < 10
    assert np.median(fine) < np.median(coarse) / 5


def test_a_film_shows_the_outcome_that_the_model_counts():
    delays, shots = random_shots(25, seed=2)
    counted = outcomes(ON_COURSE, delays, shots)
    clips = [film(ON_COURSE, delay, tuple(shot)) for delay, shot in zip(delays, shots.T, strict=True)]
    assert {clip.through for clip in clips} == {True, False}
    assert [clip.frames[-1][1] < -RADIUS for clip in clips] == counted.through.tolist()
    assert [clip.hit_at is not None for clip in clips] == counted.hit.tolist()


def test_the_least_distance_from_the_gate_may_lie_between_two_events():
    beside = Stage((750, 340), (-200, 0))
    assert outcomes(beside, np.zeros(1), np.zeros((2, 1))).nearest == pytest.approx([40])
