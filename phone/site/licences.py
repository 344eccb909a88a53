"""The licences of everything that the site carries, as one text."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path

from phone.site.packs import Files

# Pyodide's package has no licence file. It is CPython, built with Emscripten and these libraries.
# The last entry is the service worker's, whose package has no licence file either.
_WITHOUT_A_FILE = {
    "Pyodide (its source is at https://github.com/pyodide/pyodide)": "MPL-2.0",
    "CPython, © Python Software Foundation": "Python-2.0.1",
    "Emscripten, musl, Expat, libffi and HACL*, © their authors": "MIT",
    "LLVM's libc++": "Apache-2.0",
    "mpdecimal, © Stefan Krah": "BSD-2-Clause",
    "Zstandard, © Meta Platforms": "BSD-3-Clause",
    "zlib, © Jean-loup Gailly and Mark Adler": "Zlib",
    "bzip2": "bzip2-1.0.6",
    "SQLite": "blessing",
    "xz-decompress, with xzwasm © Steve Sanderson and walloc © Igalia, S.L.": "MIT",
}


def gathered(npm_packages: Path, wheels: Files) -> bytes:
    texts = {}
    for part, licence in _WITHOUT_A_FILE.items():
        listed = npm_packages / f"spdx-license-list/licenses/{licence}.json"
        texts[f"{part}: {licence}"] = json.loads(listed.read_bytes())["licenseText"]
    # Nor has onnxruntime-web's, but the same project's Python package is installed.
    for name in ("LICENSE", "ThirdPartyNotices.txt"):
        path = Path(str(distribution("onnxruntime").locate_file(f"onnxruntime/{name}")))
        texts[f"onnxruntime: {name}"] = path.read_text(encoding="utf-8")
    for name, content in wheels.items():
        if re.search(r"/licenses/|/(LICEN[CS]E|COPYING)[^/]*$", name):
            texts[name.replace(".dist-info/", ": ")] = content.decode(errors="replace")
    rule = "=" * 79
    parts = [f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in texts.items()]
    return "\n".join(parts).encode("utf-8-sig")
