import io
import zipfile

import pytest

from causelab.errors import UserError
from causelab.lab.unpacking import unpack
from causelab.study.attachments import Folder, examine
from tests.support import clips, own_study
from tests.support.studies import DOT

PLAYLIST = b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n#EXT-X-ENDLIST\n"


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "media_type"),
    [
        ("a.mp4", lambda: clips.video(2), 'video/mp4; codecs="avc1.4D401F"'),
        (
            "a.WEBM",
            lambda: clips.video(2, container="webm", codec="libvpx-vp9", deadline="realtime"),
            'video/webm; codecs="vp9"',
        ),
        ("a.wav", lambda: clips.audio(2), "audio/wav"),
        ("a.mp3", lambda: clips.audio(2, "mp3", "libmp3lame"), "audio/mpeg"),
        ("a.m4a", lambda: clips.audio(2, "mp4", "aac"), 'audio/mp4; codecs="mp4a.40.2"'),
        ("a.ogg", lambda: clips.audio(2, "ogg", "libopus"), 'audio/ogg; codecs="opus"'),
    ],
)
def test_a_clip_gives_its_type_and_length(name, make, media_type):
    facts = examine(name, make())
    assert (facts.media_type, facts.seconds) == (media_type, pytest.approx(2, abs=0.1))


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("a.mp4", lambda: clips.video(codec="mpeg4"), "uses mpeg4.*ffmpeg -i a.mp4"),
        ("a.mp4", lambda: clips.video(colours="yuv444p"), "colour format yuv444p"),
        ("a.mp4", lambda: clips.video()[:-900], "damaged"),
        (
            "a.webm",
            lambda: clips.video(3, container="webm", codec="libvpx-vp9", deadline="realtime")[:20_000],
            "incomplete",
        ),
        ("a.mp4", lambda: PLAYLIST, "not what its name says"),
        ("a.mp3", lambda: b"", "damaged"),
        ("a.avi", lambda: clips.video(container="avi"), "A clip's name ends in .mp4"),
        ("my clip.mp4", clips.video, "Rename"),
    ],
)
def test_a_clip_that_some_browser_could_not_play_is_refused_with_the_reason(name, make, said):
    with pytest.raises(UserError, match=said):
        examine(name, make())


def test_a_clip_that_is_named_as_a_picture_fails_the_check():
    steps = {"look": {"type": "page", "text": "![a push](push.mp4)"}}
    assert own_study.problems({"push.mp4": clips.video()}, steps=steps) == [
        "`push.mp4` is a clip, not a picture. Play it with `clip: NAME`."
    ]


def test_an_archive_gives_its_usable_files_without_their_folders_and_names_the_others():
    members = {
        "clips/a.mp4": clips.video(),
        "../../dot.svg": DOT,
        "__MACOSX/clips/._a.mp4": b"x",
        "notes.doc": b"x",
    }
    twins = {"one/b.svg": DOT, "two/b.svg": b"<svg />"}
    uploads, refusals = unpack([("all.zip", zipped(members | twins)), ("bad.zip", b"PK")])
    assert [each.name for each in uploads] == ["a.mp4", "dot.svg"]
    assert [text.split(" is ")[0][:19] for text in refusals] == [
        "notes.doc",
        "Two different files",
        "bad.zip",
    ]


def test_an_archive_that_unpacks_to_too_much_is_refused_unread(monkeypatch):
    monkeypatch.setattr("causelab.lab.unpacking.MOST_UNPACKED_BYTES", 1000)
    uploads, (refusal,) = unpack([("bomb.zip", zipped({"a.wav": bytes(1001)}))])
    assert (uploads, "holds more than" in refusal) == ([], True)


def test_files_may_lie_in_folders_beside_the_study_unless_two_have_one_name(tmp_path):
    for path in ("clips/a.svg", "clips/b.svg", "old/b.svg"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(DOT)
    assert Folder(tmp_path).content("a.svg") == DOT
    with pytest.raises(UserError, match="in both clips and old"):
        Folder(tmp_path).facts("b.svg")
