import cv2
import numpy as np
import pytest

from tests.webapp.browser.steps import tap
from tests.webapp.readings import seen
from webapp.games.views import shared_link


def test_the_revision_rises_with_each_change_and_only_then(client, new_game):
    game = new_game(seen("C F1 W0"))

    def revision():
        return int(client.get(f"/g/{game.id}/revision").text)

    first = revision()
    game.switch("harmony", "off")
    assert revision() == first
    game.switch("harmony", "on")
    assert revision() == first + 1
    assert f'data-revision="{first + 1}"' in game.page().text


def test_a_missing_icon_does_not_use_up_a_notice(client, new_game):
    game = new_game(seen("C F1 W0"))
    game.photograph(seen("C F1 W0"))
    assert client.get("/apple-touch-icon.png").status_code == 404
    assert "already has this kingdom" in game.text()


@pytest.mark.parametrize(
    ("opened_at", "shared"),
    [
        ("http://localhost:8000", "http://192.168.1.5:8000"),
        ("http://127.0.0.1:8000", "http://192.168.1.5:8000"),
        ("http://[::1]:8000", "http://192.168.1.5:8000"),
        ("http://table.test:8000", "http://table.test:8000"),
    ],
)
def test_the_shared_link_works_from_another_phone(app, opened_at, shared):
    app.config["NETWORK_URL"] = "http://192.168.1.5:8000"
    with app.test_request_context(base_url=opened_at):
        assert shared_link("abc") == f"{shared}/g/abc"


@pytest.mark.slow
def test_the_qr_code_scans_to_the_games_link(phone, server):
    page = phone()
    tap(page, "Invite the other players")
    code = page.get_by_role("img", name="QR code")
    code.evaluate("(image) => image.decode()")
    shown = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    scanned = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(shown, None, fx=3, fy=3))[0]
    assert scanned == page.url.partition("?")[0]
    assert scanned.startswith(f"{server.url}/g/")
