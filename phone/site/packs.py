"""The few compressed files that a phone downloads, and the archives inside them."""

import hashlib
import json
import lzma
from pathlib import Path
from typing import Any

Files = dict[str, bytes]

_XZ_LEVEL = 6
"""xz makes the site a quarter smaller than gzip does. Higher levels gain under 1% more."""


def files_in(folder: Path, prefix: str = "") -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def archive(files: Files) -> bytes:
    """Join the files for static/python.js. Unpacking a tar file would take a phone a second."""
    index = json.dumps(_index(files)).encode()
    return len(index).to_bytes(4) + index + b"".join(files.values())


def write_pack(site: Path, name: str, files: Files) -> dict[str, Any]:
    """Write the files as one compressed pack, and return its entry for the service worker.

    A static host may not compress, so the build does. The pack's name changes with its content.
    """
    packed = lzma.compress(b"".join(files.values()), check=lzma.CHECK_NONE, preset=_XZ_LEVEL)
    checksum = hashlib.sha256(packed).hexdigest()
    path = f"packs/{name}-{checksum[:16]}.pack"
    write_files(site, {path: packed})
    return {"path": path, "length": len(packed), "sha256": checksum, "files": _index(files)}


def _index(files: Files) -> list[tuple[str, int]]:
    return [(name, len(content)) for name, content in files.items()]
