"""What is installed, and which way imports run."""

import ast
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import scorer

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("scorer", "webapp", "phone", "models")
INSTALLED = {"scorer": "scorer", "webapp": "webapp", "models/weights": "scorer/weights"}
NOT_INSTALLED = (".pyc", ".mo", ".pot", ".cfg", ".md")


@pytest.mark.slow
def test_the_wheel_holds_exactly_the_installed_folders(tmp_path):
    expected = set()
    for folder, place in INSTALLED.items():
        for path in (ROOT / folder).rglob("*.*"):
            if path.suffix not in NOT_INSTALLED and not path.name.startswith("."):
                expected.add(f"{place}/{path.relative_to(ROOT / folder).as_posix()}")
    # Building from a copy keeps stale build folders out of the wheel, and new ones out of the tree.
    ignored = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, tmp_path / "tree", ignore=ignored)
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path]
    subprocess.run(command, cwd=tmp_path / "tree", check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == expected
    assert any(name.endswith(".onnx") for name in packed)


def test_a_clone_finds_its_weights_without_being_installed():
    command = [sys.executable, "-S", "-c", "import scorer.weights as w; print(w.__path__[0])"]
    found = subprocess.check_output(command, cwd=ROOT, text=True)
    assert Path(found.strip()).resolve() == ROOT / "models/weights"


def test_the_weights_stay_under_two_mb():
    assert sum(path.stat().st_size for path in (ROOT / "models/weights").glob("*.*")) < 2_000_000


@pytest.mark.slow
def test_the_import_contracts_catch_rules_importing_vision(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "scorer/rules/wrong.py").write_text("from scorer.vision import reading\n")
    lint = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    run = subprocess.run([sys.executable, "-c", lint], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1
    assert "scorer.rules.wrong -> scorer.vision.reading" in run.stdout


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_link_in_the_docs_leads_to_a_file():
    for page in [ROOT / "README.md", *ROOT.glob("[!.]*/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_changelog_starts_with_this_version():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (\S+)", changelog, re.MULTILINE)[0] == scorer.__version__
