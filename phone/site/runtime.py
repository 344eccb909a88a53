"""Fetches and trims what the site runs on: Python, its libraries and onnxruntime.

That takes a minute, so the result is kept in build/ until a pinned version or this code changes.
"""

import hashlib
import io
import json
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from phone.site import licences
from phone.site.packs import Files, archive, files_in, write_files, write_pack
from phone.site.tools import HERE, CannotBuild, node_program, run, run_on_pyodide
from webapp.language.catalogues import LANGUAGES

_CACHE = HERE.parents[1] / "build"
_RECIPE = (
    *("package-lock.json", "requirements.txt", "pyodide.mjs", "on_pyodide/compile.py"),
    *("runtime.py", "licences.py", "packs.py"),
)
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_PYTHON = "3.14"
_OFFLINE = "The first build needs a connection to the internet."

_PATCHES = {
    # onnxruntime-web reserves 4 GB, which iOS 16 and 17 may refuse, and uses 20 MB. This is 256 MB.
    "ort-wasm-simd-threaded.mjs": (b"maximum:65536,shared", b"maximum:4096,shared"),
    # Pyodide does not make room for a snapshot that is larger than its first memory.
    "pyodide.asm.mjs": (
        b"return Module.HEAP8.set(t),",
        b"return t.length>HEAP8.length&&growMemory(t.length),Module.HEAP8.set(t),",
    ),
}

# Files that the app never imports. The browser tests open every page, which checks these lists.
_UNUSED_STANDARD = """
    _pyrepl/* _pydatetime.py _pyio.py bdb.py cProfile.py cmd.py dbm/* doctest.py ftplib.py
    imaplib.py mailbox.py multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py poplib.py
    profile.py pstats.py pydoc.py smtplib.py unittest/* wsgiref/* xml/* xmlrpc/*
    compileall.py configparser.py filecmp.py fileinput.py modulefinder.py pyclbr.py symtable.py
    tabnanny.py timeit.py tomllib/* trace.py wave.py zipapp.py concurrent/interpreters/*
    concurrent/futures/interpreter.py concurrent/futures/process.py email/mime/* logging/config.py
    logging/handlers.py ctypes/macholib/* asyncio/windows_* asyncio/proactor_events.py
    encodings/mac_* encodings/iso8859_* encodings/cp[35-9]* encodings/cp1[01]* encodings/cp0*
    */__main__.py argparse.py getopt.py runpy.py tarfile.py asyncio/tools.py json/tool.py
    ctypes/_aix.py ctypes/util.py ctypes/wintypes.py html/parser.py _markupbase.py http/cookiejar.py
    urllib/request.py urllib/robotparser.py pyodide/console.py pyodide/http/*
    email/_header_value_parser.py email/contentmanager.py email/headerregistry.py email/policy.py
"""
_UNUSED_LIBRARIES = """
    *.dist-info/* */tests/* *.pyi *.pxd *.h *.c *.a *.pc *.ini *.typed *-x86_64-* *_tests.cpython*
    numpy/f2py/* numpy/fft/* numpy/random/* numpy/testing/* numpy/polynomial/* numpy/conftest.py
    numpy/_core/include/* numpy/_core/lib/* pytz/zoneinfo/* werkzeug/debug/*
    numpy/linalg/lapack_lite* numpy/core/* numpy/ctypeslib/* numpy/_pyinstaller/*
    werkzeug/middleware/* werkzeug/_reloader.py click/_termui_impl.py click/shell_completion.py
    babel/messages/* babel/locale-data/* bs4/* click/testing.py click/_winconsole.py
    flask/testing.py jinja2/sandbox.py werkzeug/testapp.py numpy/lib/recfunctions.py
    numpy/ma/mrecords.py numpy/ma/testutils.py *.rst
"""
# Of Beautiful Soup only the decoding is used, which works without the package's __init__.py.
_USED_AFTER_ALL = (
    *("bs4/dammit.py", "bs4/_typing.py"),
    *(f"babel/locale-data/{name}.dat" for name in ("root", *LANGUAGES)),
)


@dataclass(frozen=True)
class Runtime:
    folder: Path

    @property
    def pyodide(self) -> Path:
        return self.folder / "pyodide"

    @property
    def libraries(self) -> Path:
        return self.folder / "libraries"

    @property
    def decompressor(self) -> Path:
        """The script that the service worker opens packs with."""
        return self.folder / "xz-decompress.js"

    def copy_to(self, site: Path) -> list[dict[str, Any]]:
        """Copy the runtime's packs into the site, and return their entries."""
        shutil.copytree(self.folder / "site", site, dirs_exist_ok=True)
        return list(json.loads((self.folder / "packs.json").read_text()))


def prepared_runtime() -> Runtime:
    recipe = b"".join((HERE / name).read_bytes() for name in _RECIPE) + str(LANGUAGES).encode()
    runtime = Runtime(_CACHE / f"site-runtime-{hashlib.sha256(recipe).hexdigest()[:16]}")
    if not runtime.folder.exists():
        print("Fetching and compiling Python for the browser. This happens once.", file=sys.stderr)
        _CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_CACHE) as work:
            _prepare(Runtime(Path(work, "runtime")), Path(work))
            try:
                Path(work, "runtime").rename(runtime.folder)
            except OSError:
                if not runtime.folder.exists():  # Otherwise another build was first.
                    raise
    return runtime


def _prepare(runtime: Runtime, work: Path) -> None:
    modules, wheels = _npm_packages(work), _wheels(work)
    shutil.copytree(modules / "pyodide", runtime.pyodide)
    shutil.copy(modules / "xz-decompress/dist/package/xz-decompress.min.js", runtime.decompressor)
    standard = _unzipped([runtime.pyodide / "python_stdlib.zip"])
    write_files(work / "standard", _without(standard, _UNUSED_STANDARD))
    libraries = _unzipped(wheels)
    write_files(runtime.libraries, _without(libraries, _UNUSED_LIBRARIES))
    write_files(runtime.libraries, {name: libraries[name] for name in _USED_AFTER_ALL})
    folders = {"standard": work / "standard", "libraries": runtime.libraries}
    run_on_pyodide(runtime.pyodide, "compile.py", **folders)
    (runtime.pyodide / "python_stdlib.zip").write_bytes(_stored_zip(files_in(work / "standard")))

    def taken(folder: Path, *names: str) -> Files:
        return {f"runtime/{name}": _patched(folder / name) for name in names}

    # Pyodide wants the list of its packages, of which the site has none.
    lock = json.loads((runtime.pyodide / "pyodide-lock.json").read_text()) | {"packages": {}}
    ort = "ort-wasm-simd-threaded"
    packs = {
        "python": taken(runtime.pyodide, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
        "standard": taken(runtime.pyodide, "python_stdlib.zip")
        | {"runtime/pyodide-lock.json": json.dumps(lock).encode()},
        "libraries": {"runtime/libraries.archive": archive(files_in(runtime.libraries))},
        "onnxruntime": taken(modules / "onnxruntime-web/dist", f"{ort}.mjs", f"{ort}.wasm"),
    }
    site = runtime.folder / "site"
    entries = [write_pack(site, name, files) for name, files in packs.items()]
    (runtime.folder / "packs.json").write_text(json.dumps(entries))
    write_files(site, {"licences.txt": licences.gathered(modules, libraries)})


def _patched(path: Path) -> bytes:
    content, patch = path.read_bytes(), _PATCHES.get(path.name)
    if patch and content.count(patch[0]) != 1:
        raise CannotBuild(f"The patch in phone/site/runtime.py does not fit this {path.name}.")
    return content.replace(*patch) if patch else content


def _npm_packages(work: Path) -> Path:
    for name in ("package.json", "package-lock.json"):
        shutil.copy(HERE / name, work)
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    run(_OFFLINE, node_program("npm"), "ci", *options, "--cache", work / "npm", folder=work)
    return work / "node_modules"


def _wheels(work: Path) -> list[Path]:
    pip = [sys.executable, "-m", "pip", "download", "--no-cache-dir", "--disable-pip-version-check"]
    pip += ["--no-deps", "--require-hashes", "--only-binary", ":all:", "--python-version", _PYTHON]
    pip += [f"--platform={platform}" for platform in _PLATFORMS]
    run(_OFFLINE, *pip, "-r", HERE / "requirements.txt", "-d", work / "wheels")
    return sorted((work / "wheels").iterdir())


def _unzipped(paths: Iterable[Path]) -> Files:
    files: Files = {}
    for path in paths:
        with zipfile.ZipFile(path) as packed:
            files |= {name: packed.read(name) for name in packed.namelist() if name[-1] != "/"}
    return files


def _without(files: Files, patterns: str) -> Files:
    return {
        name: content
        for name, content in files.items()
        if not any(fnmatchcase(name, pattern) for pattern in patterns.split())
    }


def _stored_zip(files: Files) -> bytes:
    """Zip the files without compression, so that importing them is quick."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as packed:
        for name, content in files.items():
            packed.writestr(zipfile.ZipInfo(name), content)
    return zipped.getvalue()
