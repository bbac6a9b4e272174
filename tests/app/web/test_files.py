import re

import pytest

from causelab.store.files import PART_BYTES
from tests.support import both_databases, clips
from tests.support.own_study import RATE, looping, opened
from tests.support.people import consent

CLIP = clips.video(2, side=128, crf="5")


@pytest.fixture
def address(lab, client):
    keys = looping("s.csv", {"rate": RATE | {"clip": "a.mp4"}})
    study = opened(lab, {"a.mp4": CLIP, "s.csv": b"item,story\na,One\n"}, **keys)
    return re.search(r'\.\.(/pictures/[^"]*a\.mp4)', client.get(f"/r/{consent(lab, study).token}").text)[1]


@both_databases
def test_a_clip_is_served_whole_and_by_any_range(client, address):
    assert len(CLIP) > 2 * PART_BYTES
    whole = client.get(address)
    assert (whole.data, whole.mimetype, whole.headers["Accept-Ranges"]) == (CLIP, "video/mp4", "bytes")
    ends = {"0-1": (0, 2), f"{PART_BYTES - 3}-{2 * PART_BYTES + 5}": (PART_BYTES - 3, 2 * PART_BYTES + 6)}
    for asked, (start, end) in (
        ends | {"-10": (len(CLIP) - 10, len(CLIP)), "100-": (100, len(CLIP))}
    ).items():
        part = client.get(address, headers={"Range": f"bytes={asked}"})
        assert (part.status_code, part.data) == (206, CLIP[start:end])
        assert part.headers["Content-Range"] == f"bytes {start}-{end - 1}/{len(CLIP)}"
    assert client.get(address, headers={"Range": f"bytes={len(CLIP)}-"}).status_code == 416


def test_participants_cannot_fetch_the_table_of_items(client, address):
    assert client.get(address.replace("a.mp4", "s.csv")).status_code == 404
