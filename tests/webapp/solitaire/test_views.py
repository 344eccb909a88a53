import pytest

from scorer.errors import ScorerError
from scorer.solitaire.notation import write_eras
from scorer.vision.reading import Cause
from tests.eras import reading_of, sample_game, turned
from tests.webapp.playing import SOME_PHOTO, files, text_of
from webapp.solitaire import stored
from webapp.solitaire.views import eras as views

EXAMPLE = "era 1\nC W1 F0\n. W0 F1\nera 2\nC W1@2 L0@2\n. W0 F1"
FIRST, SECOND, THIRD, FOURTH = sample_game()


class Solitaire:
    """A game played through the page's forms, with a camera that sees what it is told to."""

    def __init__(self, client, store, monkeypatch):
        self.client, self.store, self.id, self.upcoming = client, store, None, []
        monkeypatch.setattr(views, "read_era", self._read)

    def _read(self, photo):
        if reading := self.upcoming.pop(0):
            return reading
        raise ScorerError("no_kingdom", "No kingdom.")

    def post(self, action, **form):
        if self.id:
            form.setdefault("revision", self.store.revision(self.id))
        response = self.client.post(
            "/".join(filter(None, ["/solitaire", self.id, action])), data=form
        )
        if response.status_code == 303:
            self.id = response.location.split("?")[0].rpartition("/")[2]
        return response

    def photograph(self, era, *tables, causes=(), **form):
        self.upcoming = [table and reading_of(table, causes) for table in tables]
        return self.post("photos", era=era, photo=files(*[SOME_PHOTO] * len(tables)), **form)

    def page(self, **query):
        response = self.client.get(f"/g/{self.id}", query_string=query)
        assert response.status_code == 200
        return text_of(response)

    @property
    def eras(self):
        return stored.eras_of(self.store.get(self.id))

    @property
    def result(self):
        return stored.result_of(self.eras)


@pytest.fixture
def game(client, store, monkeypatch):
    return Solitaire(client, store, monkeypatch)


def test_a_typed_game_shows_its_running_total_and_is_mended_by_a_tap(game):
    game.post("typed", text=EXAMPLE)
    assert "Running total Four-era solitaire 6 Era 1 4 Era 2 2" in game.page()
    game.post("square", era=2, row=1, col=2, square="F1@2")
    assert game.result.points == [4, 3]
    assert "cannot be paired into dominoes that lie level" in game.page()


def test_a_square_can_be_added_at_the_edge_and_removed_again(game):
    game.post("typed", text=EXAMPLE)
    game.post("square", era=1, row=-1, col=1, square="W0")
    assert game.result.eras[0].seen.table.lines() == [". W0 .", "C W1 F0", ". W0 F1"]
    game.post("square", era=1, row=0, col=1, square=".")
    assert game.result.points == [4, 2]


def test_a_game_survives_losing_every_square_and_every_era(game):
    game.post("typed", text="era 1\nC")
    game.post("square", era=1, row=0, col=0, square=".")
    assert "No crown is on layer 1." in game.page(row=0, col=0)
    game.post("remove")
    assert "Photograph era 1" in game.page(sheet="remove", row=0, col=0)


def test_a_photo_an_era_with_its_questions_answered_gives_the_true_game(game):
    for era, table in enumerate(sample_game(), start=1):
        truth = turned(table, era)
        game.photograph(era, truth)
        for _ in range(4):
            if questions := game.result.eras[-1].seen.questions:
                assert "Which layer is this square on?" in game.page(era=era)
                row, col = next(iter(questions))
                game.post("square", era=era, row=row, col=col, square=str(truth.at((row, col))))
    assert any(era["answers"] for era in game.eras)
    assert (game.result.points, game.result.needs_review) == ([27, 44, 50, 26], False)
    assert "On track A new personal best! 147" in game.page()


def test_an_answer_is_kept_apart_from_the_reading_and_can_be_taken_back(game):
    game.photograph(1, FIRST)
    before = game.eras
    game.post("square", era=1, row=0, col=3, square="S2")
    assert (game.result.points, game.eras[0]["sighting"]) == ([28], before[0]["sighting"])
    assert "Take back my answer" in game.page(row=0, col=3)
    game.post("square", era=1, row=0, col=3, square="")
    assert game.eras == before


def test_photos_can_follow_a_typed_era(game):
    game.post("typed", text=write_eras([FIRST]))
    game.photograph(2, turned(SECOND, 3))
    row, col = next(p for p, square in turned(SECOND, 3).squares() if str(square) == "M3@2")
    assert str(game.result.eras[1].seen.table.at((row, col))) == "M3@2"
    assert (game.result.points[0], game.result.eras[1].warnings) == (27, [])


def test_a_warning_about_the_photo_stays_until_it_is_confirmed(game):
    game.photograph(1, FIRST, causes=[Cause.BLURRED])
    assert "Provisional" in game.page()
    assert "The photo is blurred" in game.page()
    game.post("confirm", era=1)
    assert "Provisional" not in game.page()


def test_a_retaken_or_removed_era_takes_its_photo_along(game, client):
    def photo(era):
        return f"/g/{game.id}/photos/{game.eras[era]['sighting']['picture']['photo']}.jpg"

    game.photograph(1, FIRST, FIRST)
    assert "does not clearly show this era's 12 new dominoes" in game.page(era=2)
    kept, retaken = photo(0), photo(1)
    game.photograph(2, SECOND)
    removed = photo(1)
    assert (game.result.eras[1].warnings, client.get(removed).status_code) == ([], 200)
    game.post("remove")
    assert [client.get(url).status_code for url in (kept, retaken, removed)] == [200, 404, 404]


def test_the_personal_best_is_this_browsers_best_finished_game(game, client, app):
    for text in (write_eras(sample_game()), write_eras([FIRST] * 4), "era 1\n" + "M3 " * 10):
        game.id = None
        game.post("typed", text=text)
        page = game.page()
    assert "Running total Provisional Personal best: 147 300" in page
    assert "Personal best: 147" in text_of(client.get("/solitaire"))
    assert "Personal best" not in text_of(app.test_client().get("/solitaire"))
    assert "Four eras,,147,27 + 44 + 50 + 26," in client.get("/history.csv").text.replace('"', "")


@pytest.mark.parametrize(
    ("action", "form", "status", "words"),
    [
        ("typed", {"text": "era 1\nC <b>"}, 422, "Line 2: '<b>' is not a square"),
        ("typed", {"text": "era 1\n" + "W0 " * 51}, 413, "50 rows or columns at most"),
        ("typed", {"text": EXAMPLE, "revision": 0}, 409, "Someone else changed this"),
        ("remove", {"revision": 0}, 409, "Someone else changed this"),
        ("square", {"era": 3, "row": 0, "col": 0, "square": "W0"}, 400, "incomplete"),
        ("square", {"era": 1, "row": 9, "col": 0, "square": "W0"}, 400, "incomplete"),
        ("square", {"era": 1, "row": 0, "col": 0, "square": "X"}, 422, "not a square"),
    ],
)
def test_a_bad_form_is_refused_and_changes_nothing(game, action, form, status, words):
    game.post("typed", text=EXAMPLE)
    before = game.eras
    response = game.post(action, **form)
    assert (response.status_code, game.eras) == (status, before)
    assert words in text_of(response)


def test_a_refused_photo_stores_nothing(game, store):
    assert "No kingdom was found" in text_of(game.photograph(1, FIRST, None))
    assert "more photos than eras" in text_of(game.photograph(1, *[FIRST] * 5))
    assert store.all_games() == []


def test_a_change_made_while_the_layers_were_inferred_is_not_overwritten(game, monkeypatch):
    def meanwhile(eras):
        with game.store.editing(game.id) as latest:
            latest.state["eras"].pop()

    game.post("typed", text=EXAMPLE)
    monkeypatch.setattr(views, "_settle", meanwhile)
    assert game.post("square", era=1, row=0, col=0, square="W0").status_code == 409
    assert game.result.points == [4]


def test_a_fault_is_told_in_the_readers_language(game, client):
    game.post("typed", text="era 1\nC W1@2 F0@2")
    assert "so its crowns do not count" in game.page()
    italian = text_of(client.get(f"/g/{game.id}", headers={"Accept-Language": "it"}))
    assert "sue corone non contano" in italian
