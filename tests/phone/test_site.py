"""What the build writes, and what it refuses."""

import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from babel.support import Translations
from flask_babel import get_domain

from phone.site import builder, runtime
from phone.site.builder import build_site
from phone.site.tools import CannotBuild
from webapp.app import create_app
from webapp.language.catalogues import LANGUAGES, catalogue_files

PHONE = Path(__file__).parents[2] / "phone"


def messages_in(*paths):
    catalogues = [read_po(path.read_bytes().splitlines()) for path in paths]
    return {one.id for catalogue in catalogues for one in catalogue if one.id and one.string}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_hosts_messages_are_translated_and_replace_only_real_ones(language):
    found = extract_from_dir(PHONE, [("**.html", "jinja2.ext:babel_extract")])
    replaced = messages_in(PHONE / "translations/en.po")
    assert replaced <= messages_in(*catalogue_files(language))
    assert messages_in(PHONE / f"translations/{language}.po") == {m[2] for m in found} | replaced


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_site_says_what_the_server_says(language, tmp_path):
    compiled = builder._catalogues()[f"phone/compiled/{language}/LC_MESSAGES/messages.mo"]
    site = Translations(io.BytesIO(compiled))
    shared = messages_in(*catalogue_files(language)) - messages_in(PHONE / "translations/en.po")
    with create_app(tmp_path).test_request_context(headers={"Accept-Language": language}):
        server = get_domain().get_translations()
    for message in shared:
        if isinstance(message, str):
            assert site.gettext(message) == server.gettext(message)
        else:
            for count in (0, 1, 2, 19):
                assert site.ngettext(*message, count) == server.ngettext(*message, count)
    crowns = site.ngettext("{count} crown", "{count} crowns", 19)
    assert crowns == {"fr": "{count} couronnes", "it": "{count} corone"}[language]


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CannotBuild, match="already holds something else"):
        build_site(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "_CACHE", tmp_path / "build")
    with pytest.raises(CannotBuild, match=r"needs Node\.js"):
        build_site(tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_packs_are_under_13_mb_with_a_licence_for_every_package(site):
    assert sum(path.stat().st_size for path in site.glob("packs/*")) < 13_000_000
    titles = re.findall(r"^=+\n(.*)\n=+$", (site / "licences.txt").read_text("utf-8-sig"), re.M)
    wheels = re.findall(r"^([\w-]+)==", (PHONE / "site/requirements.txt").read_text(), re.M)
    for package in [*wheels, "pyodide", "cpython", "onnxruntime"]:
        assert any(title.lower().startswith(package.replace("-", "_")) for title in titles), package


@pytest.mark.slow
def test_the_pages_own_notices_speak_of_tabs_and_not_of_other_phones(site):
    page = (site / "index.html").read_text("utf-8")
    assert "changed or removed in another tab" in page
    assert not re.search("other phone|Wi-Fi", page)
