import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import webapp
from scorer.vision.review.causes import Cause
from webapp.language.catalogues import LANGUAGES, catalogue_files
from webapp.language.words import cause_text


@pytest.fixture(scope="module")
def messages():
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    options = {"**.html": {"trimmed": "true", "silent": "false"}}
    return {found[2] for found in extract_from_dir(Path(webapp.__file__).parent, methods, options)}


def placeholders(texts):
    return set(re.findall(r"%\(\w+\)\w|%%?", "".join(texts)))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_catalogues_hold_each_message_with_its_placeholders_and_no_other(messages, language):
    translated = set()
    for path in catalogue_files(language)[1:]:
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id and not message.fuzzy and message.string and all(message.string):
                    assert placeholders(message.string) == placeholders(message.id), message.id
                    translated.add(message.id)
    assert messages - translated == set()
    assert translated - messages == set()


@pytest.mark.parametrize(
    ("header", "language", "words"),
    [
        ("", "en", "Take a photo"),
        ("*", "en", "Take a photo"),
        ("de-DE,de;q=0.9", "en", "Take a photo"),
        ("fr-CA,en;q=0.8", "fr", "Prendre une photo"),
        ("de,it-CH;q=0.8,en;q=0.5", "it", "Scatta una foto"),
        ("fr;q=0,IT", "it", "Scatta una foto"),
    ],
)
def test_the_page_follows_the_browsers_language(client, header, language, words):
    page = client.get("/", headers={"Accept-Language": header}).text
    assert f'<html lang="{language}">' in page
    assert words in page


def test_each_cause_has_words_of_its_own(app):
    with app.test_request_context(headers={"Accept-Language": "fr"}):
        assert len({cause_text(cause) for cause in Cause}) == len(Cause)
