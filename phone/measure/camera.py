"""Gives Chromium a file to play as its camera."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from scorer.vision.reading import Pixels

_FRAMES_A_SECOND = 30


def camera_flags(frames: Sequence[Pixels], seconds: float, folder: Path) -> list[str]:
    """Write the frames as a video of this length. Returns the flags that play it in a loop."""
    video = folder / "camera.mjpeg"
    with video.open("wb") as file:
        for pixels in frames:
            Image.fromarray(pixels).save(jpeg := io.BytesIO(), "JPEG", quality=90)
            file.write(jpeg.getvalue() * round(seconds * _FRAMES_A_SECOND / len(frames)))
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
    ]
