import time


def test_the_time_spent_on_the_records_lasts_through_a_reload_until_next_is_pressed(site, begin):
    pairs = {"pair": dict.fromkeys("BCDEFGHIJKLMNOPQR")}
    study = site.open_part(
        "timed-tables", within=pairs, order=[{"repeat": True, "steps": ["records", "rating"]}]
    )
    person = begin(study)
    person.see(".next:enabled")
    time.sleep(1.5)
    person.page.reload()
    assert person.see(".next:enabled")["step"] == "0"
    person.next()
    assert person.finish() == "completed"
    (trial,) = site.rows(study, "trials")
    assert trial["spent_ms"] >= 1500
