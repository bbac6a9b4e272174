import pytest

from tests.browser.support.participant import HIDE

ONE_MACHINE = {"order": [{"repeat": True, "steps": ["operate", "rating"]}]}
FRAME = 1000 / 60


@pytest.mark.parametrize("way", ["mouse", "keyboard"])
def test_a_press_moves_the_flash_and_the_rating_is_scored_on_what_was_met(site, begin, way):
    study = site.open_part("free-operant", within={"idle_s": [4], "pressed_s": [1]}, **ONE_MACHINE)
    person = begin(study)
    person.pause_at(".flashing")
    person.next()
    person.see(".flashing")
    if way == "mouse":
        person.click(".cap")
    else:
        person.page.keyboard.press("Space")
    person.resume()
    assert person.finish() == "completed"

    (trial,) = site.rows(study, "trials")
    (press,), effects = (list(map(int, trial[name].split())) for name in ("presses_ms", "effects_ms"))
    assert [effects[0], effects[1] - press, effects[2] - effects[1]] == pytest.approx(
        [4000, 1000, 4000], abs=FRAME / 2 + 1
    )
    (rating,) = site.rows(study, "ratings")
    assert (rating["rate_power"], rating["rate_contrast"]) == pytest.approx((0.75, 0.6), abs=0.005)


def one_machine(site, begin):
    """Left alone, it flashes every 4 s. The screen stands still at the first flash."""
    study = site.open_part("free-operant", within={"idle_s": [4], "pressed_s": [1]}, **ONE_MACHINE)
    person = begin(study)
    person.pause_at(".flashing")
    person.next()
    person.see(".flashing")
    return study, person


def stall_after(person, wait_ms, stall_ms):
    """The screen draws nothing for `stall_ms`, from `wait_ms` after now."""
    script = """([wait, stall]) => {
      const when = fakeScreen.now + wait;
      const watch = (now) => now < when ? requestAnimationFrame(watch) : fakeScreen.resume({stall});
      requestAnimationFrame(watch);
      fakeScreen.resume();
    }"""
    person.tab.evaluate(script, [wait_ms, stall_ms])
    person.see(".next:enabled")


@pytest.mark.parametrize(
    ("wait", "stall", "tries"),
    [(3900, 1300, 2), (1000, 1300, 1), (35_950, 1200, 1), (20_000, 30_000, 2)],
    ids=["a late flash", "between flashes", "the last frame", "frozen to the end"],
)
def test_a_stutter_starts_a_machine_again_only_if_something_was_missed(site, begin, wait, stall, tries):
    study, person = one_machine(site, begin)
    stall_after(person, wait, stall)
    assert person.finish() == "completed"
    (trial,) = site.rows(study, "trials")
    assert (trial["tries"], trial["cut"]) == (tries, False)
    assert site.interruptions(study) == ["stall"] * (tries - 1)
    assert person.run.counts


def test_a_machine_that_is_interrupted_every_time_is_given_up_and_its_rating_marked(site, begin):
    study, person = one_machine(site, begin)
    for _ in range(2):
        person.page.reload()
        assert person.see()["button"] == person.texts["trial_start"]
        person.pause_at(".flashing")
        person.next()
        person.see(".flashing")
    person.page.reload()
    assert person.finish() == "completed"
    (rating,) = site.rows(study, "ratings")
    assert (rating["scene_missed"], rating["score"], rating["analysed"]) == (True, None, False)
    assert study.codes["completed"] in person.text("[data-ending]")


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("how", ["hidden", "withdrawal cancelled"])
def test_an_interrupted_machine_no_longer_asks_to_be_pressed(site, begin, how, late):
    study, person = one_machine(site, begin)
    asking = person.text(".hint")
    if late:
        person.tab.evaluate(
            """() => new Promise((resolve) => {
              const when = fakeScreen.now + 33_000;
              const stop = () => resolve(fakeScreen.pauseAt = "body");
              const watch = (now) => (now < when ? requestAnimationFrame(watch) : stop());
              requestAnimationFrame(watch);
              fakeScreen.resume();
            })"""
        )
    if how == "hidden":
        person.tab.evaluate(HIDE, True)
        person.tab.evaluate(HIDE, False)
    else:
        person.click("#withdraw")
        person.click("dialog .primary")

    person.see(".next:enabled")
    assert asking != person.text(".hint") == person.texts["trial_cut" if late else "trial_interrupted"]
    assert person.page.locator(".scene [role=button], .flashing").count() == 0
    person.resume()
    assert person.finish() == "completed"
    assert [(row["tries"], row["cut"]) for row in site.rows(study, "trials")] == [(2 - late, late)]


def test_the_space_bar_works_after_a_click_beside_the_button(site, begin):
    study, person = one_machine(site, begin)
    person.click(".scene", along=0.1)
    person.page.keyboard.press("Space")
    person.resume()
    person.finish()
    assert len(site.rows(study, "trials")[0]["presses_ms"].split()) == 1
