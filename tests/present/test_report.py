"""The report as the page saves it."""

import re
from dataclasses import replace
from html import unescape

import pytest

from scorer import score_game
from scorer.common.messages import Message
from scorer.game.results import Notice
from scorer.inputs.rounds import read_schedule
from scorer.present.report import report_parts
from scorer.tournament.folder import tournament_of
from webapp.language.catalogues import _translations

NAMES = ["Ana", "Maximiliane Oberhuber-Weißenbach", "Chloé"]
GRIDS = ["C M3 W0", "C W1 F0", "C+queen T0+statue+safe T0"]


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    """Six rounds, with a kingdom in doubt."""
    folder = tmp_path_factory.mktemp("cup")
    for number in range(6):
        (folder / f"R{number}").mkdir()
        for name, grid in zip(NAMES, GRIDS, strict=True):
            (folder / f"R{number}/{name}.txt").write_text(grid + " W0 W0" * (number % 2))
    schedule = read_schedule(str(folder))
    games = [score_game(table.folder) for table in schedule.tables]
    notice = Notice(Message("Nothing is in doubt."))
    return replace(tournament_of(schedule, games, "places"), notices=(notice,))


def in_language(cup, language):
    def translate(text):
        return text.render(_translations(language)) if isinstance(text, Message) else text

    return "".join(report_parts(cup, "Cup", language=language, translate=translate))


def words_of(report):
    text = unescape(re.sub("<[^>]*>", " ", report.partition("</style>")[2]))
    return set(re.findall(r"[^\W\d_]{3,}", text))


def test_only_a_report_of_files_gives_advice_for_the_command_line(cup):
    page, files = ("".join(report_parts(cup, of_files=on)) for on in (False, True))
    assert {"annotate", "command", "size"} <= words_of(files) - words_of(page)
    assert "Queendomino · 5×5" in page


def test_every_word_but_the_names_is_translated(cup):
    english, italian = in_language(cup, "en"), in_language(cup, "it")
    names = set(re.findall(r"\w+", " ".join(NAMES)))
    assert words_of(english) & words_of(italian) == {*names, "Cup", "Queendomino"}
    assert '<html lang="it">' in italian


@pytest.mark.slow
def test_on_a_phone_every_total_is_on_the_screen(cup, browser):
    page = browser.new_page(viewport={"width": 390, "height": 664})
    page.set_content(in_language(cup, "fr"))
    boxes = [one.bounding_box() for one in page.locator(".figures b, h3 b").all()]
    page.close()
    assert len(boxes) == 3 + 2 * 18
    assert all(box["x"] + box["width"] < 390 and box["height"] < 30 for box in boxes)
