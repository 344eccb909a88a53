// Keeps the display on while a page is only looked at.

/** Until `signal` is aborted. */
export function keepAwake(signal) {
  if (navigator.wakeLock) holdLock(signal);
  else playUnseenVideo(signal);
}

// The browser drops the lock whenever the page is hidden, and Safari gives it only after a tap.
function holdLock(signal) {
  let held = Promise.resolve(null);
  const ask = () => navigator.wakeLock.request("screen").catch(() => null);
  const hold = () => (held = held.then((lock) => (lock?.released === false ? lock : ask())));
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, hold, { signal });
  signal.addEventListener("abort", () => held.then((lock) => lock?.release()));
  hold();
}

// Over plain HTTP there is no lock, but a display stays on for a live video, as it does in a call.
function playUnseenVideo(signal) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const context = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, srcObject: canvas.captureStream() });
  video.setAttribute("aria-hidden", "true");
  video.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; opacity: 0; pointer-events: none";
  document.body.append(video);
  const play = () => {
    context.fillRect(0, 0, 2, 2);
    video.play().catch(() => {});
  };
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, play, { signal });
  signal.addEventListener("abort", () => {
    video.srcObject = null;
    video.remove();
  });
  play();
}
