"""Playing on the installed site, with the host stopped."""

import csv
import io
import zipfile

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.phone.visits import past_games, start_game, status
from tests.photo_forms import FORMS, oriented, saved
from tests.webapp.browser.steps import choose, expect_total, mend, settle, start_by_hand, tap
from webapp.app import create_app

pytestmark = pytest.mark.slow

LOADED_PHOTO = """async () => {
  const address = document.querySelector("main image").getAttribute("href");
  const picture = Object.assign(new Image(), { src: address });
  await picture.decode();
  return picture.naturalWidth;
}"""


def as_upload(data, name="photo.jpg"):
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}


def downloaded(page, name):
    with page.expect_download() as download:
        tap(page, name)
    return download.value.path().read_bytes()


def test_a_real_photo_is_scored_offline_and_found_again(handset, shared_data, check_screen):
    page = handset.install()
    expect(status(page)).to_have_text("Works offline", use_inner_text=True)
    check_screen(page)
    choose(page, shared_data / "photos/table/mat-05.jpg")
    expect_total(page, 24)
    assert page.get_by_role("link", name="Invite").count() == 0
    tap(page, "That's everyone")
    tap(page, "We have finished")
    assert downloaded(page, "Share the result").startswith(b"\x89PNG")
    mend(page, 1, 1, "Mine, 3 crowns")
    tap(page, "Report a misreading")
    report = zipfile.ZipFile(io.BytesIO(downloaded(page, "These are right. Save the file")))
    assert report.namelist() == ["photo-1.jpg", "truth.jsonl"]
    tap(page, "Close")
    tap(page, "Undo")
    expect_total(page, 24)
    link = page.url
    page.close()

    page = handset.open()
    past_games(page).get_by_role("link").first.click()
    expect_total(page, 24)
    assert page.evaluate(LOADED_PHOTO) == 2016
    page.close()
    expect_total(handset.open(link), 24)


def test_mending_and_the_other_games_work(handset, samples):
    page = handset.install()
    start_by_hand(page, "W1 W0 C")
    mend(page, 1, 2, "Wheat, 1 crown")
    expect_total(page, 4)
    tap(page, "Undo")
    expect_total(page, 2)

    tap(page, "Kingdomino")
    tap(page, "Four-era solitaire")
    expect(page.get_by_role("heading", name="Four-era solitaire")).to_be_visible()
    for era in (1, 2):
        choose(page, samples / f"solitaire/era{era}.jpg")
        expect(page.locator("#era-title")).to_contain_text(f"Era {era}")

    tap(page, "Kingdomino")
    tap(page, "La Guerre des Moutons")
    tap(page, "Lay out the cards")
    expect(page.get_by_role("link", name="Card (1 0):")).to_be_visible()
    expect(past_games(page)).to_have_count(3)
    rows = csv.DictReader(io.StringIO(downloaded(page, "Export as CSV").decode("utf-8-sig")))
    assert "2" in [row["total"] for row in rows]


def test_photos_are_read_in_every_form_that_the_browser_knows(handset, samples):
    picture = Image.open(samples / "kingdom.jpg")
    whole = saved(picture)
    huge = picture.resize((8160, 6120), Image.Resampling.NEAREST)
    on_grey = saved(ImageOps.expand(picture, 64, (128, 128, 128)))
    clear = FORMS["png-transparent"](picture)
    page = handset.install()
    for data in (oriented(picture, 6), clear, whole[:-2], on_grey, saved(huge)):
        start_game(page, as_upload(data))
        expect_total(page, 21)
    cut = whole[: len(whole) * 3 // 4]
    for data in (FORMS["heic"](picture), cut, cut + b"\xff\xd9"):
        start_game(page, as_upload(data))
        settle(page)
        expect(page.locator("#notices")).to_contain_text("This browser cannot open the picture.")


def test_a_stored_photo_is_read_again_after_a_restart(handset, samples):
    page = handset.install()
    choose(page, samples / "kingdom.jpg")
    expect_total(page, 21)
    page.reload()
    tap(page, "Mark its four corners")
    tap(page, "Read between the corners")
    settle(page)
    expect(page.locator("#total")).to_be_visible()


def test_games_move_to_a_computer_and_back(handset, samples, tmp_path):
    page = handset.install()
    choose(page, samples / "kingdom.jpg")
    expect_total(page, 21)
    past_games(page)
    backup = downloaded(page, "Back up")
    assert zipfile.is_zipfile(io.BytesIO(backup))

    computer = create_app(tmp_path).test_client()
    computer.get("/")
    computer.post("/restore", data={"backup": (io.BytesIO(backup), "games.zip")})
    with (samples / "whole-table.jpg").open("rb") as photo:
        computer.post("/kingdomino/photos", data={"photo": photo}, follow_redirects=True)
    both = computer.get("/backup").data

    tap(page, "Restore")
    for data, outcome in ((both[: len(both) // 2], "damaged"), (both, "1 game was restored")):
        page.get_by_label("Choose a backup").set_input_files(as_upload(data, "games.zip"))
        expect(page.locator("#notices")).to_contain_text(outcome, ignore_case=True)
    expect(past_games(handset.open())).to_have_count(2)


@pytest.mark.parametrize(
    ("locale", "offline", "history"),
    [("fr-CA", "Fonctionne hors ligne", "Historique"), ("it", "Funziona offline", "Storico")],
)
def test_the_first_visit_and_the_later_ones_follow_the_language(handset, locale, offline, history):
    handset.unbox(locale)
    page = handset.install()
    expect(status(page)).to_contain_text(offline)
    assert page.url == handset.host.url
    page.reload()
    expect(status(page)).to_contain_text(offline)
    tap(page, history)
    expect(page.get_by_role("heading", name=history)).to_be_visible()
