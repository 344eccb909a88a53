import mimetypes
import re

import pytest

from tests.webapp.readings import seen
from webapp.app import create_app


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "http://localhost.elsewhere.test"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {"Referer": "http://elsewhere.test/localhost"},
    ],
)
def test_another_site_cannot_reach_any_form(app, client, new_game, headers):
    game = new_game(seen("C F1 W0"))
    before = game.store.all_games()
    posts = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    forms = [rule for rule in posts if not rule.rule.startswith("/api/")]
    assert len(forms) > 15
    for rule in forms:
        path = re.sub("<[^>]*>", "1", rule.rule.replace("<game_id>", game.id))
        assert client.post(path, headers=headers).status_code == 403, path
    assert game.store.all_games() == before


def test_the_pages_own_forms_pass(client):
    response = client.post("/kingdomino/by-hand", headers={"Origin": "http://localhost"})
    assert response.status_code == 303


@pytest.mark.parametrize("path", ["/", "/history", "/g/unknown", "/static/page.js"])
def test_every_answer_carries_the_policy(client, path):
    with client.get(path) as response:
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert response.headers["Referrer-Policy"] == "same-origin"


def test_scripts_keep_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(tmp_path)
    with app.test_client().get("/static/page.js") as response:
        assert response.mimetype == "text/javascript"
    app.extensions["store"].close()


def test_the_cookie_works_on_plain_http_and_is_hidden_from_scripts(client):
    cookie = client.get("/").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Secure" not in cookie


def test_a_photo_is_reached_only_through_its_own_game(client, new_game):
    mine, theirs = new_game(seen("C F1 W0")), new_game(seen("C L1 W0"))
    photo = theirs.player().board.seen.picture.photo
    assert len(theirs.id) == 22
    assert client.get(f"/g/{mine.id}/photos/{photo}.jpg").status_code == 404


def test_the_secret_is_made_at_first_start_and_the_debugger_stays_off(app, tmp_path, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    restarted, other = create_app(tmp_path / "data"), create_app(tmp_path / "other")
    assert app.secret_key == restarted.secret_key != other.secret_key
    assert not other.debug
    for opened in (restarted, other):
        opened.extensions["store"].close()


def test_a_fault_in_the_program_shows_no_details(app, client):
    app.testing = False
    app.add_url_rule("/fault", "fault", lambda: 1 / 0)
    response = client.get("/fault")
    assert response.status_code == 500
    assert "Something went wrong" in response.text and "ZeroDivision" not in response.text
