"""Video and audio: the formats that current browsers share, and reading a clip through to its end."""

import io
from pathlib import PurePath
from typing import Any, NamedTuple

from causelab.errors import UserError

MOST_PIXELS = 4096 * 2304
MISSING_SECONDS = 0.5
"""A clip whose data end this much before the length that it states has been cut off."""


class Container(NamedTuple):
    demuxer: str
    subtype: str
    codecs: dict[str, str]
    """By FFmpeg's name for each, the one that a browser knows. Empty where the container implies it."""


_MP4 = Container("mp4", "mp4", {"h264": "avc1.4D401F", "aac": "mp4a.40.2"})
_XIPH = {"opus": "opus", "vorbis": "vorbis"}
CONTAINERS = {
    ".mp4": _MP4,
    ".m4v": _MP4,
    ".mov": _MP4,
    ".m4a": _MP4,
    ".webm": Container("webm", "webm", {"vp8": "vp8", "vp9": "vp9", **_XIPH}),
    ".mp3": Container("mp3", "mpeg", {"mp3": ""}),
    ".wav": Container("wav", "wav", dict.fromkeys(("pcm_u8", "pcm_s16le", "pcm_s24le", "pcm_f32le"), "")),
    ".ogg": Container("ogg", "ogg", _XIPH),
}
COLOURS = ("yuv420p", "yuvj420p")


def is_clip(name: str) -> bool:
    return PurePath(name).suffix.lower() in CONTAINERS


def probe(name: str, content: bytes) -> tuple[str, float]:
    """The media type with its codecs, and the length in seconds. Raises UserError."""
    import av

    container = CONTAINERS[PurePath(name).suffix.lower()]
    try:
        # Left to guess the format, FFmpeg would also read playlists, which name other files and hosts.
        with av.open(io.BytesIO(content), "r", format=container.demuxer) as clip:
            videos = [v for v in clip.streams.video if not v.disposition & v.disposition.attached_pic]
            streams = [*videos[:1], *clip.streams.audio[:1]]
            codecs = ", ".join(filter(None, [_codec(name, stream, container) for stream in streams]))
            seconds = _read_through(clip, streams) if streams else 0
            # An MP3's length is only guessed from its size.
            stated = 0 if container.demuxer == "mp3" else max(map(_stated, streams), default=0)
    except av.FFmpegError:
        seconds = stated = 0
    if seconds <= 0 or seconds < stated - MISSING_SECONDS:
        raise UserError(f"{name} is damaged or incomplete, or is not what its name says. Export it again.")
    media_type = f"{'video' if videos else 'audio'}/{container.subtype}"
    return f'{media_type}; codecs="{codecs}"' if codecs else media_type, round(seconds, 3)


def _codec(name: str, stream: Any, container: Container) -> str:
    coding = stream.cctx
    codec = coding.codec.canonical_name if coding else "an unknown codec"
    is_video, stem = stream.type == "video", PurePath(name).stem
    if codec not in container.codecs:
        fault = codec
    elif is_video and coding.width * coding.height > MOST_PIXELS:
        raise UserError(f"{name} is larger than 4K. Scale it down.")
    elif is_video and coding.pix_fmt and coding.pix_fmt not in COLOURS:
        fault = f"the colour format {coding.pix_fmt}"
    else:
        return container.codecs[codec]
    wanted = "-c:v libx264 -pix_fmt yuv420p -c:a aac" if stream.container.streams.video else "-c:a aac"
    raise UserError(
        f"{name} uses {fault}, which some browsers cannot play. "
        f"Convert it, as with `ffmpeg -i {name} {wanted} {stem}-web.mp4`."
    )


def _stated(stream: Any) -> float:
    if stream.duration:
        return float(stream.duration * stream.time_base)
    return float(stream.container.duration or 0) / 1_000_000


def _read_through(clip: Any, streams: list[Any]) -> float:
    """When its data end, or 0 if they are damaged. Only each stream's first frame is decoded."""
    undecoded, end = {stream.index for stream in streams}, 0.0
    for packet in clip.demux(streams):
        if packet.is_corrupt and packet.stream.type == "video":
            return 0
        if packet.stream.index in undecoded and packet.decode():
            undecoded.remove(packet.stream.index)
        if packet.pts is not None:
            end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
    return 0 if undecoded else end
