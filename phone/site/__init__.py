"""Builds the static site: `python run.py site OUT`.

In the site, packs/ holds everything, compressed with xz. service-worker.js lists and caches the
packs by checksum, so an update downloads only those that changed. The first visit uses index.html,
index.fr.html or index.it.html, which the build draws, and loose copies in static/, phone/ and each
game's folder. 404.html leads a forced reload of a game back to the app. licences.txt covers
Pyodide, Python, onnxruntime and the wheels.

Dependencies are pinned with checksums in this folder, and compiled into build/, which may be
deleted. To change one:

- For Pyodide, onnxruntime-web and xz-decompress, edit package.json, and renew package-lock.json by
  running `npm install --package-lock-only --omit-lockfile-registry-resolved` here.
- For NumPy, Flask and its libraries, edit the version and hash in requirements.txt. NumPy's wheel
  must match the platform that runtime.py names.

Then run `python run.py test tests/phone`, since the host calls private functions of Pyodide,
onnxruntime-web and Werkzeug, and runtime.py patches a line in each of the first two. Try a new
Pyodide on an iPhone too, where its releases have broken before.
"""
