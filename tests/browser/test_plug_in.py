"""The manual's example paradigm, built and installed as a lab would."""

import csv
import subprocess

from tests.support.manual import install_example
from tests.support.people import prolific_ids
from tests.support.server import CAUSELAB, Server, process_environment


def test_a_paradigm_from_another_package_runs_from_link_to_export(environment, tmp_path, new_browser):
    package, installed = install_example("paradigms.md", tmp_path)
    environment |= {"PYTHONPATH": str(installed)}

    def causelab(*arguments):
        options = {"env": process_environment(environment), "cwd": package, "text": True}
        return subprocess.check_output([CAUSELAB, *arguments], **options).splitlines()

    causelab("open", "lamp.yaml", "--lab", "A lab", "--contact", "lab@example.org", "--ethics", "Approved.")
    with Server(environment) as server:
        page = new_browser(fake_screen=False).new_page()
        page.goto(f"{server.url}/s/lamp?" + "&".join(map("=".join, prolific_ids().items())))
        page.click("#agree")
        page.get_by_role("button", name="Show the scene").click()
        seen = []
        for number in range(1, 5):
            page.get_by_text(f"{number} of 4").wait_for()
            seen.append(page.locator(".scene text").text_content().strip())
            page.get_by_role("button", name="Next").click()
        page.get_by_role("slider").press("End")
        page.get_by_role("button", name="Next").click()
        page.locator(".code").wait_for()

    (rating,) = csv.DictReader(causelab("export", "lamp", "ratings"))
    assert float(rating["score"]) == 1
    assert float(rating["strength"]) == seen.count("The lamp is on.") / 4
