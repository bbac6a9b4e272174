"""Real video and audio files, made on the spot."""

import io
from functools import cache

import av
import numpy as np
from PIL import Image

RATE = 25


def encoded(frames, container="mp4", codec="libx264", colours="yuv420p", **options):
    """`frames` are pictures of one size."""
    frames, file = list(frames), io.BytesIO()
    with av.open(file, "w", format=container) as clip:
        stream = clip.add_stream(codec, rate=RATE, options=options)
        (stream.cctx.width, stream.cctx.height), stream.cctx.pix_fmt = frames[0].size, colours
        for frame in (*map(av.VideoFrame.from_image, frames), None):
            clip.mux(stream.encode(frame))
    return file.getvalue()


@cache
def video(seconds=1, seed=0, side=64, **options):
    """Noise, which does not compress."""
    rng = np.random.default_rng(seed)
    noise = (rng.integers(256, size=(side, side, 3), dtype=np.uint8) for _ in range(round(seconds * RATE)))
    return encoded(map(Image.fromarray, noise), **options)


@cache
def audio(seconds=1, container="wav", codec="pcm_s16le"):
    file, rate = io.BytesIO(), 48_000
    tone = (8000 * np.sin(np.arange(round(seconds * rate)) * 0.05)).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(tone[None], format="s16", layout="mono")
    frame.sample_rate = rate
    with av.open(file, "w", format=container) as clip:
        stream = clip.add_stream(codec, rate=rate, layout="mono")
        for each in (frame, None):
            clip.mux(stream.encode(each))
    return file.getvalue()
