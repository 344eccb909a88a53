"""Puts the app, its runtime and its host together as a folder of static files."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from phone.site.icons import installing_files
from phone.site.packs import Files, archive, files_in, write_files, write_pack
from phone.site.runtime import Runtime, prepared_runtime
from phone.site.tools import HERE, CannotBuild, run_on_pyodide
from webapp.language.catalogues import LANGUAGES, catalogue_files, compiled_catalogue

_PHONE = HERE.parent
_ROOT = _PHONE.parent
_WEIGHTS = _ROOT / "models/weights"
_WORKER = "service-worker.js"
_SHIPPED = ("scorer", "webapp", "phone/host", "phone/templates")
_NOT_SHIPPED = shutil.ignore_patterns(
    "__pycache__", "cli", "measure", "static", "translations", ".*"
)


def build_site(out: Path) -> int:
    """Build the site in `out`, replacing an earlier one. Return how many bytes a phone fetches."""
    if out.exists() and not (out.is_dir() and (_is_a_site(out) or not any(out.iterdir()))):
        raise CannotBuild(f"{out} already holds something else. Choose a new or empty folder.")
    runtime = prepared_runtime()
    with tempfile.TemporaryDirectory() as work:
        site = Path(work, "site")
        packs = runtime.copy_to(site)
        app, drawn = _compiled_app(runtime, Path(work))
        routes = json.loads(drawn.pop("routes.json"))
        page = _page_files(routes["static"])
        networks = sorted(_WEIGHTS.glob("*.onnx"))
        weights = {f"runtime/{path.name}": path.read_bytes() for path in networks}
        release = {
            "languages": LANGUAGES,
            "networks": [path.stem for path in networks],
            # A first visit runs the loose scripts, and reloads if the packs hold other ones.
            "version": _fingerprint(*page.values()),
            # A snapshot of Python's memory fits only the build that made it.
            "build": _fingerprint(runtime.folder.name.encode(), *app.values(), *weights.values()),
        }
        page |= drawn | {"phone/release.js": _script(release)}
        weights["runtime/sample.jpg"] = (_ROOT / "samples/kingdom.jpg").read_bytes()
        packs.append(write_pack(site, "networks", weights))
        packs.append(write_pack(site, "app", page | {"runtime/app.archive": archive(app)}))
        worker = _script(release | {"packs": packs, "paths": routes["paths"]})
        worker += runtime.decompressor.read_bytes() + b"\n"
        # A first visit has no service worker yet, so the page's files also lie loose.
        loose = page | {_WORKER: worker + (_PHONE / "static" / _WORKER).read_bytes()}
        write_files(site, loose | {".nojekyll": b"", "404.html": (HERE / "404.html").read_bytes()})
        for folder in ("packs", "phone", "static"):
            shutil.rmtree(out / folder, ignore_errors=True)
        shutil.copytree(site, out, dirs_exist_ok=True)
    return sum(pack["length"] for pack in packs) + sum(map(len, loose.values()))


def _is_a_site(folder: Path) -> bool:
    return (folder / _WORKER).exists() and any(folder.glob("packs/app-*.pack"))


def _fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def _script(release: dict[str, Any]) -> bytes:
    return f"self.RELEASE = {json.dumps(release)};\n".encode()


def _compiled_app(runtime: Runtime, work: Path) -> tuple[Files, Files]:
    """Compile the app on Pyodide. Return its files, and the pages rendered in advance."""
    app, drawn = work / "app", work / "drawn"
    for folder in _SHIPPED:
        shutil.copytree(_ROOT / folder, app / folder, ignore=_NOT_SHIPPED)
    others = shutil.ignore_patterns("__pycache__", "*.onnx")
    shutil.copytree(_WEIGHTS, app / "scorer/weights", ignore=others)
    write_files(app, {"phone/__init__.py": b"", **_catalogues()})
    drawn.mkdir()
    run_on_pyodide(runtime.pyodide, "compile.py", app=app)
    run_on_pyodide(runtime.pyodide, "prerender.py", app=app, libraries=runtime.libraries, out=drawn)
    return files_in(app), files_in(drawn)


def _page_files(static_folders: dict[str, str]) -> Files:
    page = files_in(_PHONE / "static", "phone/") | installing_files()
    del page[f"phone/{_WORKER}"]
    for url, folder in static_folders.items():
        if (source := _ROOT / folder.removeprefix("/app/")).is_dir():
            page |= files_in(source, f"{url}/")
    return page


def _catalogues() -> Files:
    """Compile one catalogue a language. The phone's own messages replace the server's."""
    return {
        f"phone/compiled/{language}/LC_MESSAGES/messages.mo": compiled_catalogue(
            [*catalogue_files(language), *_PHONE.glob(f"translations/{language}.po")]
        )
        for language in LANGUAGES
    }
