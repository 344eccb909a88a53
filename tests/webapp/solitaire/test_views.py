import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorer.common.errors import ScorerError
from scorer.solitaire.notation import write_eras
from scorer.vision.review.causes import Cause
from tests.eras import reading_of, sample_game, turned
from tests.webapp.playing import SOME_PHOTO, files, text_of
from webapp.solitaire import stored
from webapp.solitaire.views import eras as views

pytestmark = pytest.mark.slow

EXAMPLE = "era 1\nC W1 F0\n. W0 F1\nera 2\nC W1@2 L0@2\n. W0 F1"
FIRST, SECOND, THIRD, FOURTH = sample_game()


class Solitaire:
    """A game played through the page's forms, with a camera that sees what it is told to."""

    def __init__(self, client, store, monkeypatch):
        self.client, self.store, self.id, self.upcoming = client, store, None, []
        monkeypatch.setattr(views, "read_era", self._read)

    def _read(self, photo, box=None):
        if reading := self.upcoming.pop(0):
            return reading
        raise ScorerError("no_kingdom", "No kingdom.")

    def post(self, action, **form):
        if self.id and action != "photos":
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

    def answer(self, era, position, square):
        """`position` is in the grid on show."""
        row, col = stored.to_reading(self.eras[era - 1], position)
        return self.post("square", era=era, row=row, col=col, square=square)

    def undo(self):
        return self.client.post(f"/g/{self.id}/undo")

    def html(self, **query):
        return self.client.get(f"/g/{self.id}", query_string=query).text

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
    client.get("/")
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
    game.post("square", era=1, row=-1, col=1, square=".")  # The same link as before it grew.
    assert game.result.points == [4, 2]


def test_a_game_survives_losing_every_square_and_every_era(game):
    game.post("typed", text="era 1\nC")
    game.post("square", era=1, row=0, col=0, square=".")
    assert "No crown is on layer 1." in game.page(row=0, col=0)
    assert game.post("typed", text=stored.text_of(game.eras)).status_code == 303
    game.post("remove", era=1)
    assert "Photograph era 1" in game.page(sheet="remove", row=0, col=0)


def test_a_photo_an_era_with_its_questions_answered_gives_the_true_game(game):
    for era, table in enumerate(sample_game(), start=1):
        truth = turned(table, era)
        game.photograph(era, truth)
        for _ in range(4):
            if questions := game.result.eras[-1].seen.questions:
                assert "Which layer is this square on?" in game.page(era=era)
                position = next(iter(questions))
                game.answer(era, position, str(truth.at(position)))
    assert any(era["answers"] for era in game.eras)
    assert (game.result.points, game.result.needs_review) == ([27, 44, 50, 26], False)
    assert "On track A new personal best! 147" in game.page()


def test_an_answer_is_kept_apart_from_the_reading_and_can_be_taken_back(game):
    game.photograph(1, FIRST)
    before = game.eras
    game.answer(1, (0, 3), "S2")
    assert (game.result.points, game.eras[0]["sighting"]) == ([28], before[0]["sighting"])
    assert "Take back my answer" in game.page(row=1, col=4)
    game.answer(1, (0, 3), "")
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


def test_undo_brings_back_a_retaken_or_removed_era_with_its_photo(game, client):
    def shown_photo():
        return client.get(re.search(r'"(/g/[^"]+\.jpg)"', game.html())[1]).status_code

    game.photograph(1, FIRST)
    game.answer(1, (0, 3), "S2")
    answered = game.eras
    game.photograph(1, turned(FIRST, 1), was=stored.identity(answered[0]))
    retaken = game.eras
    assert (game.result.points, retaken[0]["answers"]) == ([27], {})
    game.post("remove", era=1)
    game.undo()
    assert (game.eras, shown_photo()) == (retaken, 200)
    assert game.undo().location.endswith("?era=1")
    assert (game.eras, shown_photo()) == (answered, 200)


def test_a_photo_that_waited_goes_in_unless_its_era_was_taken_meanwhile(game):
    game.photograph(1, FIRST)
    game.answer(1, (0, 3), "S2")
    assert game.photograph(1, FIRST).status_code == 409
    assert game.photograph(1, FIRST, was="an older photo").status_code == 409
    assert game.photograph(2, FIRST).status_code == 303
    assert "does not clearly show this era's 12 new dominoes" in game.page(era=2)


def test_one_bad_file_is_named_and_its_era_can_be_put_in_later(game):
    game.photograph(1, FIRST, None, THIRD)
    page = game.page(era=2)
    assert "photo-2.jpg: No kingdom was found" in page
    assert "an era may be missing" in page and "Add the missing photo" in page
    third = stored.identity(game.eras[1])
    game.photograph(2, SECOND, was=third, insert=1)
    assert stored.identity(game.eras[2]) == third
    assert [era.seen.warnings for era in game.result.eras] == [[], [], []]


def test_a_stray_file_among_the_photos_takes_one_tap(game):
    game.photograph(1, None, FIRST)
    assert (game.result.points, game.result.needs_review) == ([27], True)
    game.post("confirm", era=1)
    assert not game.result.needs_review


def test_only_layers_that_can_exist_are_offered(game):
    def layers(**query):
        return re.findall(r'aria-label="Layer (\d)"', game.html(**query))

    game.photograph(1, FIRST, SECOND)
    assert layers(era=2) == ["1", "2"]
    game.post("typed", text=write_eras([FIRST]))
    assert layers(era=1, row=1, col=4) == []
    game.id = None
    game.post("typed", text=write_eras([FIRST, SECOND, THIRD]))
    assert layers(era=3, row=3, col=3) == ["1", "2", "3"]


def test_a_wrong_answer_is_questioned_and_redraws_no_clear_square(game):
    game.photograph(1, FIRST)
    game.answer(1, (2, 6), "M3")  # No domino has that beside its crowned lake.
    table = game.result.eras[0].seen.table
    assert [p for p, square in table.squares() if square != FIRST.at(p)] == [(2, 6)]
    assert "An answer does not fit what the photo clearly shows" in game.page()
    assert "place doubtful" in game.html()
    game.undo()
    assert not game.result.needs_review


def test_text_saved_unchanged_changes_nothing(game, store):
    game.photograph(1, FIRST, SECOND)
    assert game.result.eras[1].seen.is_guessed
    before = store.all_games()
    shown = re.search(r"<textarea.*?>(.*?)</", game.html(sheet="typed"), re.DOTALL)[1]
    for text in (shown.replace("\n", "\r\n"), "A title\n" + re.sub(" +", " ", shown.lower())):
        assert game.post("typed", text=text).status_code == 303
        assert store.all_games() == before


def test_a_square_changed_in_the_text_is_an_answer_and_the_photo_stays(game, store):
    game.photograph(1, FIRST)
    photo = stored.identity(game.eras[0])
    game.post("typed", text=write_eras([FIRST]).replace("S1", "S2"))
    (era,) = game.eras
    assert (stored.identity(era), era["answers"], game.result.total) == (photo, {"1,4": "S2"}, 28)
    game.post("typed", text=EXAMPLE)
    assert (game.result.points, len(store.all_games())) == ([4, 2], 1)
    game.undo()
    assert game.eras == [era]


def test_a_sheet_about_an_era_that_is_gone_is_not_drawn(game):
    sheets = [{"sheet": "retake"}, {"sheet": "remove", "last": 2}, {"row": 0, "col": 1}]
    game.post("typed", text=EXAMPLE)
    assert all("sheet-title" in game.html(era=2, **sheet) for sheet in sheets)
    game.post("remove", era=2)
    assert not any("sheet-title" in game.html(era=2, **sheet) for sheet in sheets)


def test_an_impossible_game_has_no_verdict_and_is_no_personal_best(game, client):
    game.post("typed", text="".join(f"era {n}\nC {f'M3@{n} ' * 6}\n" for n in range(1, 5)))
    assert "Running total Provisional No verdict while a rule is broken 432" in game.page()
    assert "Personal best" not in text_of(client.get("/solitaire"))
    assert "Average" not in text_of(client.get("/history"))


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
        ("remove", {"era": 2, "revision": 0}, 409, "Someone else changed this"),
        ("remove", {"era": 3}, 409, "Someone else changed this"),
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
    assert "No kingdom was found" in text_of(game.photograph(1, None))
    assert "more photos than eras" in text_of(game.photograph(1, *[FIRST] * 5))
    assert store.all_games() == []


def test_a_change_made_while_the_layers_were_inferred_is_not_overwritten(game, monkeypatch):
    def remove_an_era():
        with game.store.editing(game.id) as latest:
            latest.state["eras"].pop()

    def meanwhile(eras):
        with ThreadPoolExecutor(1) as another_request:
            another_request.submit(remove_an_era).result()

    game.post("typed", text=EXAMPLE)
    monkeypatch.setattr(views, "update_outcomes", meanwhile)
    assert game.post("square", era=1, row=0, col=0, square="W0").status_code == 409
    assert game.result.points == [4]


def test_a_fault_is_told_in_the_readers_language(game, client):
    game.post("typed", text="era 1\nC W1@2 F0@2")
    assert "so its crowns do not count" in game.page()
    italian = text_of(client.get(f"/g/{game.id}", headers={"Accept-Language": "it"}))
    assert "sue corone non contano" in italian


def test_a_face_is_saved_at_once_and_its_layer_is_asked_next(game):
    game.post("typed", text=EXAMPLE)
    assert 'name="face" value="F1@2"' in game.html(era=2, row=0, col=1)
    saved = game.post("square", era=2, row=0, col=1, face="F1@2")
    assert str(game.result.eras[1].seen.table.at((0, 1))) == "F1@2"
    assert "on which layer?" in game.client.get(saved.location).text
