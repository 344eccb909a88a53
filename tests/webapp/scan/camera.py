"""A phone's cameras, which show the samples, and a record of its display's wake locks."""

import base64
import json
from pathlib import Path

SAMPLES = Path(__file__).parents[3] / "samples"

# A test may change `cameras[n].shows` at any time. A camera that shows nothing never plays.
_CAMERAS = """(cameras, files) => {
  if (!navigator.mediaDevices) return;
  Object.assign(window, { cameras, tracks: [] });
  const pictures = {};
  for (const [name, src] of Object.entries(files)) {
    pictures[name] = Object.assign(new Image(), { src });
  }
  navigator.mediaDevices.enumerateDevices = async () =>
    cameras.map(({ label }) => ({ kind: "videoinput", deviceId: label, label }));
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const camera = cameras.find(({ label }) => label === (video.deviceId?.exact ?? label));
    if (!camera) throw new DOMException("No such camera.", "OverconstrainedError");
    if (tracks.some((track) => track.readyState === "live")) {
      throw new DOMException("In use.", "NotReadableError");
    }
    const canvas = document.createElement("canvas");
    const stream = canvas.captureStream();
    const [track] = stream.getTracks();
    tracks.push(Object.assign(track, { getSettings: () => ({ deviceId: camera.label }) }));
    const timer = setInterval(() => {
      if (track.readyState !== "live") return clearInterval(timer);
      const picture = pictures[camera.shows];
      if (!picture) return;
      Object.assign(canvas, { width: picture.width, height: picture.height });
      const filter = camera.isBlurred ? "blur(30px)" : "none";
      Object.assign(canvas.getContext("2d"), { filter }).drawImage(picture, 0, 0);
    }, 200);
    return stream;
  };
}"""

WAKE_LOCKS = """
window.locks = [];
window.isAwake = () => locks.some((lock) => !lock.released);
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  locks.push({ released: false, release() { this.released = true; } });
  return locks.at(-1);
};
"""


def camera(shows, label="Back Camera", *, is_blurred=False):
    """`shows` names a sample, or is None."""
    return {"label": label, "shows": shows, "isBlurred": is_blurred}


def fit_cameras(context, *cameras):
    """The first is the one that the browser takes for its rear camera."""
    files = {
        name: "data:image/jpeg;base64," + base64.b64encode((SAMPLES / name).read_bytes()).decode()
        for name in ("kingdom.jpg", "whole-table.jpg")
    }
    context.add_init_script(f"({_CAMERAS})({json.dumps(cameras)}, {json.dumps(files)})")
    context.add_init_script(WAKE_LOCKS)
